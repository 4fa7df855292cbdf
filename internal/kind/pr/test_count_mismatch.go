package pr

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

var testCountMismatchRule = &rule.Rule{
	Code:     "PR_TEST_COUNT_MISMATCH",
	Severity: rule.Warn,
	Group:    rule.AccuracyGroup,
	Summary:  "The body claims another number of new tests than the diff adds.",
	Doc: `Test functions are counted in Go, Python, JavaScript, TypeScript, Java, C# and Rust. The count of one file will do. The rule
is silent when tests are table-driven or in another form. In the example the branch adds two.`,
	Bad:  "Adds 12 tests.",
	Good: "Adds two tests.",
	Skips: func(s *rule.Subject) string {
		if reason := withoutDiff(s); reason != "" {
			return reason
		}
		_, countable := Request.Of(s).CountTests()
		return unless(countable, "the tests are table-driven, or cannot be counted")
	},
	Run: testCountMismatch,
}

var (
	smallNumbers = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	testNumber   = `(\d+|` + strings.Join(smallNumbers, "|") + `)`
	testKinds    = `(?:(?:unit|integration|regression|e2e|end-to-end|automated|focused) )*`
	testClaim    = lazy.Regexp(`(?i)(?:\b(?:add(?:s|ed|ing)?|introduces) ` + testNumber + ` (?:new |more )?|(?:^|[ (])` + testNumber + ` new )` +
		testKinds + `(?:tests?(?: (?:case|function|method)s?)?)\b(?:$|[ ,.;:)])(\w*)`)
)

func testCountMismatch(pass *rule.Pass) {
	type claim struct {
		source.Span
		number int
	}
	doc := pass.Doc
	var claims []claim
	finder, done, sum := markdown.Claims{Doc: doc}, 0, 0
	for _, word := range doc.Words() {
		if text := word.In(doc.Text); word.Span().Start < done || !strings.EqualFold(text, "tests") && !strings.EqualFold(text, "test") || !doc.Runs[word.Run].IsProse() {
			continue
		}
		sentence := finder.Around(word.Span().Start)
		passage := doc.Passage(sentence)
		done = sentence.End
		for _, match := range testClaim().FindAllStringSubmatchIndex(passage.Text, -1) {
			// "3 test files" counts something else.
			next := strings.TrimSuffix(strings.ToLower(passage.Text[match[6]:match[7]]), "s")
			if slices.Contains([]string{"file", "suite", "fixture", "helper", "script", "module", "classe", "class", "scenario", "vector", "project"}, next) {
				continue
			}
			start, end := max(match[2], match[4]), max(match[3], match[5])
			number, err := strconv.Atoi(passage.Text[start:end])
			if err != nil {
				number = slices.Index(smallNumbers, strings.ToLower(passage.Text[start:end]))
			}
			claims, sum = append(claims, claim{passage.Origin(start, len(strings.TrimRight(passage.Text[:match[6]], " ,.;:)"))), number}), sum+number
		}
	}
	count, _ := Request.Of(pass).CountTests()
	isTotal := func(n int) bool { return n == count.Added || n == count.Net }
	hasTotal := isTotal(sum) || slices.ContainsFunc(claims, func(c claim) bool { return isTotal(c.number) })
	for _, each := range claims {
		// Beside a true total, a smaller number is some part of it.
		if isPart := hasTotal && each.number <= count.Added; !isPart && !slices.Contains(count.PerFile, each.number) {
			pass.Report(each.Span, fmt.Sprintf("The diff adds %s, not %d.", rule.Count(max(count.Net, 0), "test function"), each.number))
		}
	}
}
