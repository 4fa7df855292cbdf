package reqset

import (
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Stories also mention tables and routes of the user interface, which no spec defines.
var (
	screenWords = lazy.Regexp(`\b(?:see|sees|shows?|shown|display\w*|appears?|visible|render\w*|click\w*|taps?|scroll\w*|hover\w*|highlight\w*|` +
		`sortable|paginat\w*|pages?|screens?|ui|dialog)\b|hiển thị|màn hình|giao diện`)
	storageWords = lazy.Regexp(`\b(?:database|db|sql|schema|stor(?:e|es|ed|ing)|sav(?:e|es|ed|ing)|kept|persist\w*|insert\w*|quer(?:y|ies|ied)|` +
		`writ(?:e|es|ten)|reads?|join\w*)\b|\bfrom (?:the )?(?:table )?$|lưu|ghi vào|từ bảng $`)

	pagePath   = lazy.Regexp(`^(?:/auth|/account)?/(?:log-?(?:in|out)|sign-?(?:in|up|out)|register|(?:forgot|reset)-password|home|about)$|\.html?$`)
	beforePage = lazy.Regexp(`(?:\b(?:visit\w*|(?:navigat|redirect|brows)\w*(?: \w+){0,2} to|(?:go|goes|taken|sent) to|lands? on|browser opens|(?:page|screen)(?: at| route)?)|` +
		`màn hình|trang)[ :(\x60]*$`)
	afterPage  = lazy.Regexp(`^[ )\x60]*(?:page|screen|(?:shows|renders|displays|serves|returns|opens)(?: [\w-]+){0,2} (?:(?:page|screen|form)(?: ?[^\w ]|$| with| to)|html))`)
	pageColumn = lazy.Regexp(`\b(?:pages?|screens?|ui)\b|màn hình`)
	apiWords   = lazy.Regexp(`\b(?:api|endpoints?|json|calls?|fetch\w*)\b`)
)

// beside returns the folded text before and after a span in its sentence or cell, and its column's header.
func (r *reader) beside(span source.Span) (before, after, header string) {
	const reach = 200
	scope := r.claims.Around(span.Start)
	if grid, row := r.rowAt(span.Start); row != nil {
		for column, name := range grid.Header {
			if row.Cell(column).Contains(span.Start) {
				scope, header = row.Cell(column), name
			}
		}
	}
	tidy := func(text string) string { return strings.Join(strings.Fields(fold(text)), " ") }
	return tidy(r.before(span.Start, reach, scope)) + " ", " " + tidy(r.after(span.End, reach, scope)), fold(header)
}

// isOnScreen recognises "the `results` table shows ten rows".
func (r *reader) isOnScreen(name source.Span) bool {
	before, after, _ := r.beside(name)
	return !strings.Contains(name.In(r.Doc.Text), "_") && screenWords().MatchString(before+after) &&
		!storageWords().MatchString(before) && !storageWords().MatchString(after)
}

// isPage recognises "the user visits GET /orders", and the usual pages such as GET /login.
func (r *reader) isPage(use Endpoint, typedPath string) bool {
	if len(use.Methods) > 1 || use.Methods[0] != "GET" || strings.Contains(typedPath, "/api/") {
		return false
	}
	before, after, header := r.beside(use.Span)
	return beforePage().MatchString(before) || afterPage().MatchString(after) ||
		(pagePath().MatchString(use.Path) || pageColumn().MatchString(header)) && !apiWords().MatchString(header+" "+before+after)
}
