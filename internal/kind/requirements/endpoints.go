package requirements

import (
	"fmt"
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
)

var endpointMissingRule = &rule.Rule{
	Code:     "REQ_ENDPOINT_MISSING",
	Severity: rule.Error,
	Summary:  "A story or the matrix names an endpoint that no API spec defines.",
	Doc: `Parameter names and the base URL do not matter. ´GET/PUT /shifts´ names a resource, so ´PUT /shifts/{id}´ will do for it.
The rule is silent on a named system's endpoint ("the Acme API"), on a host that no spec mentions, on the route of a page
("visits ´GET /orders´", or a usual one such as ´GET /login´), and in a set with no API spec.`,
	Bad:  "The app calls ´PUT /payments´.",
	Good: "The app calls ´POST /api/v1/payments´.",
	Run:  endpointMissing,
}

var statusMismatchRule = &rule.Rule{
	Code:     "REQ_STATUS_MISMATCH",
	Severity: rule.Warn,
	Summary:  "An artifact and the API spec disagree on an endpoint's success status.",
	Doc:      "The status must stand in the same sentence or row as the endpoint. Error statuses are not compared, since specs rarely list them all.",
	Bad:      "´POST /payments´ returns 200.",
	Good:     "´POST /payments´ returns 201.",
	Run:      statusMismatch,
}

func endpointMissing(pass *rule.Pass) {
	member := Membership.Of(pass)
	if a := member.Artifact; a.Type != reqset.Story && a.Type != reqset.Matrix || !member.Set.Has(reqset.API) {
		return
	}
	for _, use := range member.Artifact.EndpointUses {
		if missing := slices.DeleteFunc(slices.Clone(use.Methods), func(method string) bool { return member.Set.Operations(use, method) != nil }); len(missing) > 0 && !use.IsPage && !member.Set.IsForeign(use) {
			pass.Report(use.Span, "No API spec defines "+strings.Join(missing, "/")+" "+rule.Excerpt(use.Path)+"; add it there, or correct this.")
		}
	}
}

func statusMismatch(pass *rule.Pass) {
	member := Membership.Of(pass)
	for _, use := range slices.Concat(member.Artifact.EndpointUses, member.Artifact.Endpoints) {
		if len(use.Methods) != 1 || len(use.Statuses) != 1 {
			continue
		}
		var agreed bool
		var other string
		for _, operation := range member.Set.Operations(use, use.Methods[0]) {
			for _, status := range operation.Statuses {
				if operation.In != member.Artifact {
					agreed, other = agreed || status.Name == use.Statuses[0].Name, status.Name+" at "+operation.In.Place(status.Start)
				}
			}
		}
		if other != "" && !agreed {
			pass.Report(use.Statuses[0].Span, fmt.Sprintf("%s %s answers %s, not %s.", use.Methods[0], rule.Excerpt(use.Path), other, use.Statuses[0].Name))
		}
	}
}
