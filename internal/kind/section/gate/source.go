package gate

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/kind/section/pipeline"
	"github.com/proofmark/proofmark/internal/text/jsonfile"
	"github.com/proofmark/proofmark/internal/text/textfile"
	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

const sourcesFile, defaultSourceRoot = "config/sources.yaml", "samples"

// Source is a source file that the pipeline has split into chunks.
type Source struct {
	Path string
	// Location has neither a language nor a stem.
	Location pipeline.Location
}

// Chunk is an entry of a source's index.
type Chunk struct {
	ID   string `json:"id"`
	File string `json:"file"`
}

// Stem is the name that the chunk's documents and bundle share.
func (c Chunk) Stem() string { return stemOf(c.File) }

func stemOf(file string) string {
	name := path.Base(forward(file))
	return strings.TrimSuffix(name, path.Ext(name))
}

func forward(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// FindSource looks for a file from the pipeline's root, and then from the root of the sources.
func (g *Gate) FindSource(typed string) (Source, error) {
	name := filepath.FromSlash(forward(typed))
	found := g.Dir.Abs(name)
	if !IsFile(found) {
		folder, err := g.sourceFolder()
		if err != nil {
			return Source{}, exit.With(exit.Usage, err)
		}
		found = filepath.Join(folder, name)
		if !IsFile(found) {
			return Source{}, Invalid(g.Dir.Abs(name), "no such source file, here or in %s", g.Dir.Show(folder))
		}
	}
	return Source{found, pipeline.Location{Root: g.Dir.Path, Source: filepath.Base(found)}}, nil
}

// IsFile reports whether path leads to a regular file.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func (g *Gate) sourceFolder() (string, error) {
	settings := struct {
		SourceRoot string `yaml:"source_root"`
	}{g.sourceRoot}
	if g.sourceRoot == "" {
		err := yamlfile.Format{IgnoreUnknown: true}.Read(g.Dir.Abs(sourcesFile), &settings)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return g.Dir.Abs(forward(cmp.Or(settings.SourceRoot, defaultSourceRoot))), nil
}

// CheckManifest fails unless the chunks were made from the source as it is now.
func (s Source) CheckManifest() error {
	path := s.Location.Absolute(s.Location.SharedDir() + "/chunk-manifest.json")
	var manifest struct {
		SHA string `json:"sha256"`
	}
	if err := jsonfile.Read(path, &manifest); err != nil {
		return exit.With(exit.Input, err)
	}
	if manifest.SHA == "" {
		return Invalid(path, "lacks sha256")
	}
	sum, err := hashFile(s.Path)
	if err != nil {
		return exit.With(exit.Input, textfile.Failure(s.Path, err))
	}
	if !strings.EqualFold(manifest.SHA, sum) {
		return exit.With(exit.Stale, &textfile.Error{Path: path, Err: fmt.Errorf("is stale: sha256 is not that of %s; chunk the source again", s.Location.Source)})
	}
	return nil
}

// hashFile goes by the bytes, which may be EBCDIC.
func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hex.EncodeToString(hash.Sum(nil)), err
}

// IndexPath is the file that lists the source's chunks.
func (s Source) IndexPath() string {
	return s.Location.Absolute(s.Location.SharedDir() + "/chunks/index.json")
}

// Chunks reads the index. It returns the entries that can be used, and an error for each other.
func (s Source) Chunks() (chunks []Chunk, problems []error) {
	var index struct {
		Chunks []Chunk `json:"chunks"`
	}
	if err := jsonfile.Read(s.IndexPath(), &index); err != nil {
		return nil, []error{exit.With(exit.Input, err)}
	}
	if len(index.Chunks) == 0 {
		return nil, []error{Invalid(s.IndexPath(), "lists no chunks")}
	}
	ids, stems := map[string]bool{}, map[string]bool{}
	for i, chunk := range index.Chunks {
		stem := strings.ToLower(chunk.Stem()) // many file systems ignore case
		switch {
		case chunk.ID == "" || strings.Trim(stem, "./") == "":
			problems = append(problems, Invalid(s.IndexPath(), `chunk %d needs an "id" and a "file"`, i+1))
		case ids[chunk.ID]:
			problems = append(problems, Invalid(s.IndexPath(), "chunk %d repeats the id %q", i+1, chunk.ID))
		case stems[stem]:
			problems = append(problems, Invalid(s.IndexPath(), "chunk %d repeats the stem %q", i+1, chunk.Stem()))
		default:
			chunks = append(chunks, chunk)
		}
		ids[chunk.ID], stems[stem] = true, true
	}
	return chunks, problems
}

// Target returns a chunk's document in one language.
func (s Source) Target(chunk Chunk, language string) Target {
	at := s.Location
	at.Language, at.Stem = language, chunk.Stem()
	return Target{Document: at.Absolute(at.DocumentPath()), Language: language, Source: s.Path, ChunkID: chunk.ID, Location: at}
}
