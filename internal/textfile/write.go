package textfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// ErrChanged says that a file was left alone because it is no longer what was read.
var ErrChanged = errors.New("changed while it was being fixed, and was left as it is")

// Rewrite atomically replaces the file's text, in its own encoding, unless it changed since it was read.
func (f *File) Rewrite(text string) error {
	data, err := f.Encoding.Encode(text)
	if err != nil {
		return Failure(f.Path, err)
	}
	return publish(f.Path, data, (*os.File).Sync, func(temporary, target string) error {
		current, err := os.ReadFile(target)
		if err != nil {
			return err
		}
		if !bytes.Equal(current, f.Bytes) {
			return ErrChanged
		}
		return os.Rename(temporary, target)
	})
}

// Write atomically creates or replaces a file. An existing one keeps its mode, owner and symlink.
func Write(path string, data []byte) error { return publish(path, data, (*os.File).Sync, os.Rename) }

// WriteDerived is [Write] for a file that can be made again. It does not wait for the disk, so a
// power cut, though not a killed process, may lose the content.
func WriteDerived(path string, data []byte) error {
	return publish(path, data, func(*os.File) error { return nil }, os.Rename)
}

// Create atomically writes a new file. When the name is taken, its error is [fs.ErrExist].
func Create(path string, data []byte) error {
	if _, err := os.Lstat(path); err == nil {
		return Failure(path, fs.ErrExist)
	}
	return publish(path, data, (*os.File).Sync, func(temporary, target string) error {
		// Unlike a rename, a link fails if the name was taken meanwhile; but FAT and some shares have none.
		err := os.Link(temporary, target)
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return os.Rename(temporary, target)
		}
		return err
	})
}

// publish writes data beside the file that path leads to, and has commit put it in place.
func publish(path string, data []byte, flush func(*os.File) error, commit func(temporary, target string) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	existing, err := writableFile(target)
	if err != nil {
		return Failure(path, err)
	}
	temporary := filepath.Join(filepath.Dir(target), ".proofmark-"+rand.Text()[:10]+".tmp")
	defer os.Remove(temporary)
	if err := writeNew(temporary, data, existing, flush); err != nil {
		return Failure(path, err)
	}
	if err := commit(temporary, target); err != nil {
		return Failure(path, err)
	}
	return nil
}

// writableFile returns nil for an absent file. It is needed because a rename would replace even a
// read-only file or a device.
func writableFile(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("is not a regular file")
	}
	handle, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, handle.Close()
}

func writeNew(path string, data []byte, replaced fs.FileInfo, flush func(*os.File) error) (err error) {
	handle, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, handle.Close()) }()
	if replaced != nil {
		copyOwner(handle, replaced)
		if err := handle.Chmod(replaced.Mode()); err != nil {
			return err
		}
	}
	if _, err := handle.Write(data); err != nil {
		return err
	}
	return flush(handle)
}
