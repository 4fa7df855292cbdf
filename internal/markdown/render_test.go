package markdown_test

import (
	"strings"
	"testing"

	"github.com/proofmark/proofmark/internal/markdown"
)

func TestRenderedTextRunsNothing(t *testing.T) {
	for text, want := range map[string]string{
		"a <b onclick=x>`<i>`":              "<p>a &lt;b onclick=x&gt;<code>&lt;i&gt;</code></p>",
		"<script>\nx()\n</script>":          "<pre>&lt;script&gt;\nx()\n&lt;/script&gt;</pre>",
		"[a](java&#115;cript:x) <data:,b>":  "<p>a (javascript:x) data:,b (data:,b)</p>",
		`![a](https://e.com/"x) [b](c/d:e)`: `<p><a href="https://e.com/&#34;x" rel="noreferrer">Image: a</a> <a href="c/d:e" rel="noreferrer">b</a></p>`,
		"<!-- proofmark: kind=writeup -->":  "",
	} {
		renderer, err := markdown.NewRenderer(text)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.TrimSpace(renderer.Block(0)); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTakeLeavesTheRest(t *testing.T) {
	const text = "- **nit:** a [b]\n- c\n\n> [!NIT]\n> d\n\n[b]: e"
	renderer, err := markdown.NewRenderer(text)
	if err != nil {
		t.Fatal(err)
	}
	got := renderer.Take(1, strings.Index(text, "a [")) + renderer.Take(5, strings.Index(text, "\n> d")) + renderer.Block(0) + renderer.Block(5)
	if want := "<p>a <a href=\"e\" rel=\"noreferrer\">b</a></p>\n<p>d</p>\n<ul>\n<li>c</li>\n</ul>\n"; got != want {
		t.Errorf("got %q", got)
	}
}
