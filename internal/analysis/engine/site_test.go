package engine_test

import (
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/proofmark/proofmark/internal/analysis/engine"
	"github.com/proofmark/proofmark/internal/dev/testenv"
	"github.com/proofmark/proofmark/internal/kind/general"
	"github.com/proofmark/proofmark/internal/kind/section"
	"github.com/proofmark/proofmark/internal/text/source"
)

// The fragments have § where a name goes. The last ones of each list are of no known generator.
var (
	blockFragments = []string{
		"import § from './§.js';", "import {\n  §,\n  §\n} from \"x\";", "export const § = {\n  a: §,\n\n  b: §\n};",
		"<Card §={§} onClick={() => §}\n  b=\"§\" />", "<Code code={`\nCall § here.\n\nThen § too.\n`} />",
		"<CodeBlock>\n\nCall § here.\n\n</CodeBlock>", "<rules §=\"1\">\nCall § here [a.go:L7].\n</rules>", "<div>\n\nCall § here.\n\n</div>",
		"{/* Call § here.\n\nThen § too. */}", "::: §\n    options:\n      members:\n        - §", ":::mermaid\nCall § here.\n:::",
		":::custom{§=1}\n\nCall § here.\n\n:::", "--8<-- \"§.py\"", "--8<--\n§.md\n§.md\n--8<--", "<<< @/§.js", "*[§]: The § of it.",
		"(§)=", "% Call § here.", "```{figure} §.png\n:name: §\n```", ":::{toctree}\n§\n§\n:::", "$$\n§\n\n§\n$$", "\\[\n§\n\\]",
		"{{< highlight go >}}\nCall § here.\n\n[^src-9]: §\n{{< /highlight >}}", "{{< custom §=\"§\" >}}\n\nCall § here.\n\n{{< /custom >}}",
		"{% capture § %}\n\nCall § here.\n\n[^src-8]: §\n\n{% endcapture %}", "%%\nCall § here.\n\nThen § too.\n%%", "$ § --flag §",
		"<!-- BEGIN § -->\n\nCall § here.\n\n<!-- END § -->", "## The § heading", "#The § heading",
		"@include § here.", "!embed § now.", ".. custom:: §", "=> Call § here.", "@@start\nCall § here.\n@@end", "§ = §", "§ §",
		"Run git checkout\n§ to switch.", "- migrator upgrade §", "- SELECT § FROM §", "Restart with workerctl restart §.", "See @ref § there.",
	}
	inlineFragments = []string{
		"{§}", "{a + §}", "{{ § }}", "{{#include §.rs:2:10}}", "{{< ref \"§\" >}}", "{% include §.html a=§ %}", "<Badge a={§} b=\"§\" />",
		"[text][a.§]", "[§][]", "[text]({{ base }}/§)", "[[§]]", "[[Page#^§|see § here]]", "![[§.png]]", "#a/§", "^§", "@./§.md", ":§:",
		"$§$", "\\(§\\)", "\\\\[ a § b \\\\]", "{ref}`§`", "{ .§ }", "{: #§}", "%% a § b %%", "==a § b==", "++ctrl+§++", "<%= § %>",
		"https://a.example/§", "a.example/b?c=§", "§=1", "git checkout §", "./run §", "§ --flag", `"add § here"`,
		"<<a § b>>", "@@ a § b @@", "((a § b)){c}", "^^ a § b ^^", "call(a, §)", "[: a § b :]", "|| a § b ||",
	}
	fragmentNames = []string{"max_items", "MAX_ITEMS", "WS-TOTAL", "cart.total_weight"}
)

const plainSentence = "Raise order_limit and WS-LIMIT."

// splicedPage returns a page of plain sentences and fragments, and where the fragments are.
func splicedPage(t *rapid.T) (text string, fragments []source.Span) {
	add := func(shapes []string) {
		fragment := strings.ReplaceAll(rapid.SampledFrom(shapes).Draw(t, "fragment"), "§", rapid.SampledFrom(fragmentNames).Draw(t, "name"))
		fragments = append(fragments, source.Span{Start: len(text), End: len(text) + len(fragment)})
		text += fragment
	}
	text = plainSentence + "\n\n"
	for range rapid.IntRange(1, 6).Draw(t, "blocks") {
		switch rapid.IntRange(0, 3).Draw(t, "block") {
		case 0:
			text += plainSentence
		case 1:
			add(blockFragments)
		default:
			text += rapid.SampledFrom([]string{"", "- ", "> [!NOTE]\n> ", "!!! note\n\n    ", "Term\n:   "}).Draw(t, "container") + "See "
			for range rapid.IntRange(1, 3).Draw(t, "fragments") {
				add(inlineFragments)
				text += rapid.SampledFrom([]string{" and ", " or order_limit, ", ". Then "}).Draw(t, "between")
			}
			text += "the rest."
		}
		text += "\n\n"
	}
	return text, fragments
}

func TestNoSafeFixTouchesSiteSyntax(t *testing.T) {
	dir := t.TempDir()
	testenv.Property(t, func(t *rapid.T) {
		for range 10 {
			text, fragments := splicedPage(t)
			in := engine.Input{
				Text: text,
				Path: filepath.Join(dir, rapid.SampledFrom([]string{"a.md", "a.mdx", "a.mdc"}).Draw(t, "file")),
				Kind: rapid.SampledFrom([]string{general.Name, section.Name}).Draw(t, "kind"),
			}
			fixed := fixAll(t, in)
			for _, edit := range fixed.Edits {
				for _, fragment := range fragments {
					if edit.Start < fragment.End && fragment.Start < edit.End {
						t.Fatalf("a fix changed %q:\n%s", fragment.In(text), fixed.Doc.Text)
					}
				}
			}
			if first, _, _ := strings.Cut(fixed.Doc.Text, "\n"); !strings.Contains(first, "`") {
				t.Fatalf("the plain sentence was not fixed:\n%s", fixed.Doc.Text)
			}
		}
	})
}

func TestAQuickFixKeepsTheWholeTogether(t *testing.T) {
	for text, want := range map[string]string{
		"Set CART_HOME=/srv/cart first.":            "Set `CART_HOME=/srv/cart` first.",
		"See (price_list.go#L3).":                   "See (`price_list.go#L3`).",
		"Filter by status=in_progress, too.":        "Filter by `status=in_progress`, too.",
		"Call total_weight(cart) once.":             "Call `total_weight(cart)` once.",
		"Then npm run build_all --watch builds it.": "Then `npm run build_all --watch` builds it.",
		"Use make build_all for that.":              "Use make `build_all` for that.",
		"<div>\nSet max_items.\n</div>":             "<div>\nSet <code>max_items</code>.\n</div>",
	} {
		in := engine.Input{Text: text}
		result := check(t, in)
		if len(result.Findings) != 1 || result.Findings[0].SafeFix() != nil {
			t.Fatalf("%q: want one finding with no safe fix, got %+v", text, result.Findings)
		}
		if got := apply(t, in, result.Actions(result.Findings[0].Span)[0].Edits()).Text; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// An HTML comment would stop an MDX page from compiling.
func TestMDXGetsItsOwnComments(t *testing.T) {
	for text, want := range map[string]string{
		"Set max_items.\n":         "{/* proofmark-disable-next-line IDENTIFIER_NOT_BACKTICKED */}\nSet max_items.\n",
		"Do it.\nSet max_items.\n": "Do it.\nSet max_items. {/* proofmark-disable-line IDENTIFIER_NOT_BACKTICKED */}\n",
	} {
		in := engine.Input{Path: filepath.Join(t.TempDir(), "a.mdx"), Text: text}
		actions := check(t, in).Actions(source.Span{End: len(text)})
		silenced := apply(t, in, actions[len(actions)-1].Edits())
		if found := check(t, silenced).Findings; silenced.Text != want || len(found) > 0 {
			t.Errorf("got %q with %d findings, want %q", silenced.Text, len(found), want)
		}
	}
}

func TestPlainSentencesAreFixed(t *testing.T) {
	for _, text := range []string{
		"You can find § in the config.", "We just set § here.", "Enter your § here.", "The source field § is required.", "Then run §.",
		"Raise\n§ first (see **§**).", "- §", "- **§**: the limit", "- Default: §", "| a |\n|---|\n| § |", "Over 50% of #12 uses C++ and §[^a].",
		"!!! note\n\n    Raise §.", ":::tip\nRaise §.\n:::", "Term\n: Raise §.", "§を上げる。",
	} {
		got := fixAll(t, engine.Input{Text: strings.ReplaceAll(text, "§", "max_items")}).Doc.Text
		if want := strings.ReplaceAll(text, "§", "`max_items`"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
