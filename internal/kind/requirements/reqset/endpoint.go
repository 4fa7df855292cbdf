package reqset

import (
	"slices"
	"strings"
	"unicode"

	"github.com/proofmark/proofmark/internal/markdown"
	"github.com/proofmark/proofmark/internal/text/lazy"
	"github.com/proofmark/proofmark/internal/text/source"
)

// Endpoint is an HTTP operation, as a spec defines it or another artifact names it.
type Endpoint struct {
	source.Span
	Methods []string // several in "GET/POST /path"
	Path    string   // without host, base and query; each parameter is "{}"
	Host    string   // of a use that is a full URL
	// IsPage says that a use is the route of a page, which no API spec need define.
	IsPage bool
	// Statuses are the success codes that are given with it.
	Statuses []Named
}

var (
	methods      = []string{"GET", "POST", "PUT", "PATCH", "DELETE"}
	endpointText = lazy.Regexp("^((?:GET|POST|PUT|PATCH|DELETE)(?: ?/ ?(?:GET|POST|PUT|PATCH|DELETE))*)[`*]*[ \u00a0]+[`*]*((?:https?://[^/\\s]+)?/[\\w/{}:<>.~%-]*[\\w}>])")
	basePath     = lazy.Regexp(`^(?:https?://[^/]+)?(?:/api)?(?:/v\d+)?(/|$)`)
	parameter    = lazy.Regexp(`/(?:[{<][^/]*|:[^/]+|\d+\b)`)
	// otherSystem matches "to the Acme API (endpoint: ", which introduces an endpoint that the set need not define.
	otherSystem  = lazy.Regexp(`\pL [A-Z][\w-]*[a-z] API\b(?:\r\n|[^.|]){0,16}$`)
	declaredBase = lazy.Regexp(`(?i)base (?:url|path)\W+?((?:https?://[^/\s]+)?/[\w/.-]*\w)`)
)

func normalisePath(typed, base string) string {
	typed, _, _ = strings.Cut(strings.ToLower(typed), "?")
	if rest, ok := strings.CutPrefix(typed, base+"/"); ok {
		typed = "/" + rest
	}
	return strings.TrimSuffix(parameter().ReplaceAllString(basePath().ReplaceAllString(typed, "$1"), "/{}"), "/")
}

// Base returns the base URL that an API spec declares, in lower case, or "".
func (a *Artifact) Base() string {
	if match := declaredBase().FindStringSubmatch(a.after(0, 600, a.whole())); a.Type == API && match != nil {
		return strings.ToLower(match[1])
	}
	return ""
}

func (r *reader) readEndpoints() {
	doc, base, consumed := r.Doc, "", 0
	if r.Type == API {
		base = r.Base()
		r.readEndpointTables(base)
	}
	for _, word := range doc.Words() {
		start := word.Span().Start
		if word.Shape != markdown.HasUpper|markdown.HasInnerUpper || start < consumed || !slices.Contains(methods, word.In(doc.Text)) {
			continue
		}
		block := doc.Blocks[doc.Runs[word.Run].Block]
		match := endpointText().FindStringSubmatch(doc.Text[start:min(block.End, start+300)])
		if match == nil {
			continue
		}
		consumed = start + len(match[0])
		endpoint := Endpoint{Span: source.Span{Start: start, End: consumed}, Methods: strings.Split(strings.ReplaceAll(match[1], " ", ""), "/"), Path: normalisePath(match[2], base)}
		if _, rest, ok := strings.Cut(match[2], "://"); ok {
			endpoint.Host, _, _ = strings.Cut(rest, "/")
		}
		scope := r.claims.Around(start)
		if block.Kind == markdown.HeadingBlock && block.Parent < 0 {
			scope = doc.HeadingAbove(start).Body
		}
		endpoint.Statuses = r.statusesIn(scope)
		if r.Type == API {
			r.Endpoints = append(r.Endpoints, endpoint)
			continue
		}
		if strings.HasPrefix(doc.Text[consumed:], "/*") || otherSystem().MatchString(r.before(start, 48, block.Span)) {
			continue
		}
		endpoint.IsPage = r.isPage(endpoint, match[2])
		// With two endpoints in one sentence or row, the status could belong to either, so neither gets it.
		if n := len(r.EndpointUses); n > 0 && scope.Contains(r.EndpointUses[n-1].Start) {
			r.EndpointUses[n-1].Statuses, endpoint.Statuses = nil, nil
		}
		r.EndpointUses = append(r.EndpointUses, endpoint)
	}
	if r.Type == API {
		r.readLabelledEndpoints(base)
		r.readFencedEndpoints(base)
	}
}

var (
	labelledEndpoint = lazy.Regexp(`(?i)method(?:\r\n|\W){1,8}(GET|POST|PUT|PATCH|DELETE)(?:\r\n|\W){1,16}(?:path|url|endpoint|route|uri)(?:\r\n|[^\w/]){1,8}((?:https?://[^/\s]+)?/[\w/{}:.~%-]*[\w}])|` +
		`(?:path|url|endpoint|route|uri)(?:\r\n|[^\w/]){1,8}((?:https?://[^/\s]+)?/[\w/{}:.~%-]*[\w}])(?:\r\n|\W){1,16}method(?:\r\n|\W){1,8}(GET|POST|PUT|PATCH|DELETE)`)
	requestLine = lazy.Regexp(`^\s*(?:(?:\$ )?curl .*?(?:-X ?|--request ))?(GET|POST|PUT|PATCH|DELETE) +["']?((?:https?://[^/\s]+)?/[\w/{}:<>.~%-]*[\w}>])`)
)

// readLabelledEndpoints reads "Method: GET" beside "Path: /orders", in either order.
func (r *reader) readLabelledEndpoints(base string) {
	text := r.Doc.Text
	if !strings.Contains(text, "Method") {
		return
	}
	for _, match := range labelledEndpoint().FindAllStringSubmatchIndex(text, -1) {
		method, path := text[max(match[2], match[8]):max(match[3], match[9])], source.Span{Start: max(match[4], match[6]), End: max(match[5], match[7])}
		r.Endpoints = append(r.Endpoints, Endpoint{Span: path, Methods: []string{strings.ToUpper(method)}, Path: normalisePath(path.In(text), base)})
	}
}

// readFencedEndpoints reads the requests in code blocks, except examples of endpoints that are already defined.
func (r *reader) readFencedEndpoints(base string) {
	for _, block := range r.Doc.Blocks {
		for _, line := range block.Lines {
			match := requestLine().FindStringSubmatch(line.In(r.Doc.Text))
			if match == nil {
				continue
			}
			path := normalisePath(match[2], base)
			segments := strings.Split(path, "/")
			if !slices.ContainsFunc(r.Endpoints, func(known Endpoint) bool {
				return slices.Contains(known.Methods, match[1]) && (known.Path == path || strings.Contains(known.Path, "{}") &&
					slices.EqualFunc(strings.Split(known.Path, "/"), segments, fillsSegment))
			}) {
				r.Endpoints = append(r.Endpoints, Endpoint{Span: line, Methods: []string{match[1]}, Path: path})
			}
		}
	}
}

// fillsSegment reports whether a segment of a path is the defined one, or a value for its parameter.
func fillsSegment(defined, named string) bool {
	return defined == named || defined == "{}" && strings.ContainsAny(named, "0123456789")
}

func (r *reader) readEndpointTables(base string) {
	for _, grid := range r.Grids {
		method, path := grid.Column("method", "verb", "phương thức"), grid.Column("path", "endpoint", "url", "route", "uri")
		for _, row := range grid.Rows {
			if typed := r.Doc.Plain(row.Cell(path)); method >= 0 && strings.Contains(typed, "/") {
				verbs := strings.FieldsFunc(strings.ToUpper(r.Doc.Plain(row.Cell(method))), func(c rune) bool { return !unicode.IsLetter(c) })
				r.Endpoints = append(r.Endpoints, Endpoint{Span: row.Cell(path), Methods: verbs, Path: normalisePath(strings.Fields(typed)[0], base), Statuses: r.statusesIn(row.Span)})
			}
		}
	}
}

var (
	beforeStatus = lazy.Regexp("(?i)(?:response|returns?|responds(?: with)?|status|http|trả về|→|\\|)[\\s:`*(]*$")
	afterStatus  = lazy.Regexp("^[`*]* (?:OK|Created|Accepted|No Content)")
)

func (r *reader) statusesIn(scope source.Span) []Named {
	var found []Named
	text := r.Doc.Text
	for _, word := range r.Doc.WordsIn(source.Span{Start: scope.Start, End: scope.Start + len(r.after(scope.Start, 4096, scope))}) {
		span := word.Span()
		if !slices.Contains([]string{"200", "201", "202", "204"}, span.In(text)) {
			continue
		}
		before, after := r.before(span.Start, 24, r.whole()), text[span.End:min(span.End+16, len(text))]
		// In a table, a cell that goes on with a unit holds a quantity.
		isQuantity := strings.HasSuffix(strings.TrimRight(before, " "), "|") && strings.IndexAny(strings.TrimLeft(after, " "), "|.,") != 0
		if afterStatus().MatchString(after) || beforeStatus().MatchString(before) && !isQuantity {
			found = append(found, Named{span, span.In(text)})
		}
	}
	return found
}
