package mermaid

import (
	"slices"
	"strings"

	"github.com/proofmark/proofmark/internal/text/lazy"
)

var (
	sequenceArrow = lazy.Regexp(`<<--?>>|--?(?:>>?|[xX)])`)
	// rareArrow finds half arrows and central connections.
	rareArrow = lazy.Regexp(`-[|/\\]|[|/\\]-|\(\)`)

	sequenceKeywords = []string{
		"end", "loop", "alt", "else", "opt", "par", "and", "rect", "box", "break", "critical", "option", "note",
		"actor", "participant", "activate", "deactivate", "create", "destroy",
	}
)

func (q *sequence) checkMessage(statement string) {
	head, _, hasText := strings.Cut(statement, ":")
	if rareArrow().MatchString(head) || !hasText && q.peek() == '#' || strings.Contains(head, "%%") {
		q.giveUp()
		return
	}
	arrow := sequenceArrow().FindStringIndex(head)
	if arrow == nil {
		q.reject("This is no sequence statement; write a message as `A->>B: text`, on one line.")
		return
	}
	from, to := strings.TrimSpace(head[:arrow[0]]), strings.TrimSpace(head[arrow[1]:])
	activates, deactivates := strings.HasPrefix(to, "+"), strings.HasPrefix(to, "-")
	if activates || deactivates {
		to = strings.TrimSpace(to[1:])
	}
	switch keyword := strings.ToLower(to); {
	case !hasText:
		q.reject("This message has no colon; write `A->>B: text`.")
	case from == "" || to == "":
		q.reject("A message needs a sender and a receiver; write `A->>B: text`.")
	case strings.ContainsAny(from+to, "<>") || strings.HasSuffix(head[:arrow[0]], "-"):
		q.reject("A message takes one arrow; write `->>`, `-->>`, `->`, `-x`, `-)` or `<<->>`.")
	case strings.Contains(from+to, ","):
		q.reject("A message has one sender and one receiver; write a message for each.")
	case slices.Contains(sequenceKeywords, keyword):
		q.reject("`" + keyword + "` is a keyword in any letter case; give the participant another ID.")
	case (activates || deactivates) && '0' <= from[0] && from[0] <= '9':
		q.giveUp()
	case activates:
		q.setActive(to, true)
	case deactivates:
		q.setActive(from, false)
	}
}
