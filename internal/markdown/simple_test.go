package markdown

import (
	"reflect"
	"testing"
	"unicode/utf8"

	"github.com/yuin/goldmark/v2/ast"
)

func FuzzSimpleParagraphs(f *testing.F) {
	for _, seed := range []string{
		"- **a b:** c `d` e!\n- **a**, **b**) `c``d`\n\n**a **\n\n**a**b\n\n**a***", "a #\u00a0\r\n\r\n> b \t\r\n\r\n1. `c`\t`d", "a\n===\nb\n| c |\n|-|\n\n[d]: e\nf",
		"https://a.b/**c** **d.e@f.gh** {{i}} www.j.k\n\n<pre>\n\n**l** `m`\n\n</pre>", "[^a]: **b** ]\n\n!!! note\n\n\tc\n\n- [x] d\n-\n\t\te",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		quick, quickErr := parse(text, Common, nil)
		full, fullErr := parse(text, Common, new([]ast.Node))
		if !reflect.DeepEqual(quick, full) || (quickErr == nil) != (fullErr == nil) {
			t.Errorf("%q:\n%+v, %v\n%+v, %v", text, quick, quickErr, full, fullErr)
		}
	})
}
