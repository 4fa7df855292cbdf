// Package textfile reads text files as people save them, and writes them back the same way.
package textfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Encoding is how a file stores its text.
type Encoding uint8

// The encodings that are read. UTF-16 is recognised by its byte order mark only.
const (
	UTF8 Encoding = iota
	UTF8BOM
	UTF16LE
	UTF16BE
	Windows1252
)

// ErrBinary says that a file does not hold text.
var ErrBinary = errors.New("is a binary file, not text (UTF-16 needs a byte order mark)")

// Guessed follows the name of a document that was read as [Windows1252], in a notice.
const Guessed = "is not UTF-8, and was read as Windows-1252"

const bom = "\uFEFF"

// sniffSize is how many bytes decide whether a file is binary.
const sniffSize = 8 << 10

// Decode returns the text of a file's bytes as UTF-8 without a byte order mark.
// Encoding the result gives the same bytes again.
func Decode(data []byte) (string, Encoding, error) {
	switch {
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE, 0, 0}), bytes.HasPrefix(data, []byte{0, 0, 0xFE, 0xFF}):
		return "", UTF8, errors.New("is UTF-32; save it as UTF-8")
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}):
		return decodeUTF16(data, UTF16LE)
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}):
		return decodeUTF16(data, UTF16BE)
	}
	body, marked := bytes.CutPrefix(data, []byte(bom))
	valid := utf8.Valid(body)
	switch {
	case looksBinary(body, valid):
		return "", UTF8, ErrBinary
	case valid && marked:
		return string(body), UTF8BOM, nil
	case valid:
		return string(body), UTF8, nil
	case marked:
		return "", UTF8, fmt.Errorf("is marked as UTF-8, but line %d is not; save it again as UTF-8", firstInvalidLine(body))
	}
	return decodeWindows1252(body), Windows1252, nil
}

// Encode returns the bytes that store text in this encoding.
func (e Encoding) Encode(text string) ([]byte, error) {
	switch e {
	case UTF8BOM:
		return []byte(bom + text), nil
	case UTF16LE, UTF16BE:
		return binary.Append(nil, e.byteOrder(), utf16.Encode([]rune(bom+text)))
	case Windows1252:
		return encodeWindows1252(text)
	}
	return []byte(text), nil
}

func (e Encoding) byteOrder() binary.ByteOrder {
	if e == UTF16BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// looksBinary tolerates a few NULs in valid UTF-8: PowerShell writes one for "`0", and that is a
// finding in a document, not a reason to refuse it.
func looksBinary(data []byte, validUTF8 bool) bool {
	head := data[:min(len(data), sniffSize)]
	if validUTF8 && bytes.IndexByte(head, 0) < 0 {
		return false
	}
	nuls, controls := 0, 0
	for _, c := range head {
		if c == 0 {
			nuls++
		}
		if c < '\a' || c > '\r' && c < ' ' && c != 0x1B {
			controls++
		}
	}
	return nuls > 0 && !validUTF8 || controls > 2 && controls*20 > len(head)
}

func decodeUTF16(data []byte, encoding Encoding) (string, Encoding, error) {
	order := encoding.byteOrder()
	units := make([]uint16, len(data)/2-1)
	for i := range units {
		units[i] = order.Uint16(data[2+2*i:])
	}
	text := string(utf16.Decode(units))
	// An odd length or half a surrogate pair would be lost by a fix.
	if again, err := encoding.Encode(text); err != nil || !bytes.Equal(again, data) {
		return "", encoding, errors.New("is marked as UTF-16, but is damaged or cut short")
	}
	if looksBinary([]byte(text[:min(len(text), sniffSize)]), true) {
		return "", encoding, ErrBinary
	}
	return text, encoding, nil
}

// The five bytes that Windows-1252 leaves out stand for themselves, as they do in browsers.
func decodeWindows1252(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for _, c := range data {
		r := charmap.Windows1252.DecodeByte(c)
		if r == utf8.RuneError {
			r = rune(c)
		}
		text.WriteRune(r)
	}
	return text.String()
}

func encodeWindows1252(text string) ([]byte, error) {
	data := make([]byte, 0, len(text))
	for _, r := range text {
		c, ok := charmap.Windows1252.EncodeRune(r)
		if !ok {
			if r > 0x9F {
				return nil, fmt.Errorf("cannot hold %q in Windows-1252; save it as UTF-8", r)
			}
			c = byte(r)
		}
		data = append(data, c)
	}
	return data, nil
}

func firstInvalidLine(data []byte) int {
	number := 1
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			break
		}
		number++
	}
	return number
}
