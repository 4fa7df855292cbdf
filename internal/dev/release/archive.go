package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// modified is every entry's date, so that the same source gives the same bytes.
var modified = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// contents reads the binary and the manual.
func contents(binary string) ([]entry, error) {
	data, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	files := []entry{{filepath.Base(binary), 0o755, data}}
	var manual []string // with what its pages link to
	for _, pattern := range []string{"README.md", "docs/*.md", "docs/images/*", "schema/*.json"} {
		paths, _ := filepath.Glob(pattern) // only a bad pattern fails
		manual = append(manual, paths...)
	}
	for _, path := range manual {
		data, err = os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, entry{filepath.ToSlash(path), 0o644, data})
	}
	return files, nil
}

func tarGz(files []entry) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressor)
	for _, file := range files {
		if err := archive.WriteHeader(&tar.Header{Name: file.name, Mode: int64(file.mode), Size: int64(len(file.data)), ModTime: modified}); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressor.Close())
	return out.Bytes(), err
}

func zipped(files []entry) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, file := range files {
		header := &zip.FileHeader{Name: file.name, Method: zip.Deflate, Modified: modified}
		header.SetMode(file.mode)
		writer, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := writer.Write(file.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}
