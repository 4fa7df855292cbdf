package config

import (
	"fmt"
	"maps"
	"path/filepath"
	"reflect"

	"github.com/proofmark/proofmark/internal/text/yamlfile"
)

// Block is a key of the config that belongs to one kind of document. T is a struct with the tags of [yamlfile].
type Block[T any] struct {
	Key, Doc     string
	Vocabularies map[string][]string
	// Tidy, if set, puts what was read into the form that the rules compare with.
	Tidy func(*T)

	zero T
}

// Of returns the block's settings in a config. The caller must not change them.
func (b *Block[T]) Of(c *Config) *T {
	if settings, ok := c.blocks[b].(*T); ok {
		return settings
	}
	return &b.zero
}

// AnyBlock is a [Block] of any type.
type AnyBlock interface {
	field() reflect.StructField
	vocabularies() map[string][]string
	tidy(settings any)
}

func (b *Block[T]) field() reflect.StructField {
	return reflect.StructField{Name: "Block_" + b.Key, Type: reflect.TypeFor[T](), Tag: reflect.StructTag(fmt.Sprintf("yaml:%q doc:%q", b.Key, b.Doc))}
}

func (b *Block[T]) vocabularies() map[string][]string { return b.Vocabularies }

func (b *Block[T]) tidy(settings any) {
	if b.Tidy != nil {
		b.Tidy(settings.(*T))
	}
}

// Format is what a config may name: the kinds, the rules' codes, and the kinds' own blocks.
type Format struct {
	Kinds, Codes []string
	Blocks       []AnyBlock
}

// file returns the format of the YAML, and a struct with the keys of [Config] and then those of the blocks.
func (f Format) file() (yamlfile.Format, reflect.Value) {
	vocabularies := map[string][]string{"kind": f.Kinds, "rule code": f.Codes, "level": {Off, "info", "warn", "error"}}
	fields := []reflect.StructField{{Name: "Keys", Type: reflect.TypeFor[Keys](), Anonymous: true}}
	for _, block := range f.Blocks {
		fields = append(fields, block.field())
		maps.Copy(vocabularies, block.vocabularies())
	}
	return yamlfile.Format{Version: 1, Vocabularies: vocabularies}, reflect.New(reflect.StructOf(fields)).Elem()
}

// Read reads the config at an absolute path. Its error is a [*textfile.Error], or joins one
// [*yamlfile.Error] per mistake.
func (f Format) Read(path string) (*Config, error) {
	format, content := f.file()
	if err := format.Read(path, content.Addr().Interface()); err != nil {
		return nil, err
	}
	c := &Config{Keys: content.Field(0).Interface().(Keys), Path: path, Dir: filepath.Dir(path), kinds: f.Kinds, blocks: map[AnyBlock]any{}}
	c.Identifiers.addSpellings()
	for i, block := range f.Blocks {
		c.blocks[block] = content.Field(1 + i).Addr().Interface()
		block.tidy(c.blocks[block])
	}
	return c, nil
}

// Schema returns the config's JSON Schema.
func (f Format) Schema() ([]byte, error) {
	format, content := f.file()
	return format.Schema("Proofmark config", content.Interface())
}
