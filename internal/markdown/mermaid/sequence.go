package mermaid

import "strings"

// branchOwners gives the block that each branch belongs to.
var branchOwners = map[string]string{"else": "alt", "and": "par", "option": "critical"}

type block struct {
	keyword string
	at      int
}

type sequence struct {
	*scanner
	blocks []block
	active map[string]int
	start  int // of the statement
}

func checkSequence(s *scanner) {
	q := &sequence{scanner: s, active: map[string]int{}}
	for s.skip(" \n;"); s.more(); s.skip(" \n;") {
		q.start = s.at
		q.checkStatement()
	}
	if len(q.blocks) > 0 {
		open := q.blocks[len(q.blocks)-1]
		s.failAt(open.at, "The keyword `"+open.keyword+"` opens a block that is never closed; add a line with `end`.")
	}
}

func (q *sequence) checkStatement() {
	keyword := strings.ToLower(firstWord(q.rest()))
	switch {
	case q.seesAny("#%"):
		q.until("\n")
		return
	case q.seesAny(`()<>/\`): // Mermaid drops these before some statements
		q.giveUp()
		return
	case keyword == "acctitle", keyword == "accdescr":
		q.skipAccessibility()
		return
	case keyword == "end":
		if len(q.blocks) == 0 {
			q.reject("This `end` closes no block; remove it, or rename a participant of that name.")
			return
		}
		q.blocks = q.blocks[:len(q.blocks)-1]
		q.at += len(keyword)
		return
	}
	statement := strings.TrimSpace(q.until("\n;#"))
	argument := strings.TrimSpace(statement[len(keyword):])
	switch keyword {
	case "loop", "alt", "opt", "par", "par_over", "critical", "break", "rect", "box":
		q.blocks = append(q.blocks, block{strings.TrimSuffix(keyword, "_over"), q.start})
	case "else", "and", "option":
		if owner := branchOwners[keyword]; len(q.blocks) == 0 || q.blocks[len(q.blocks)-1].keyword != owner {
			q.reject("`" + keyword + "` belongs directly inside `" + owner + "`; open that block, or close the one in between.")
		}
	case "participant", "actor", "create", "destroy":
		if argument == "" || strings.Contains(argument, "@{") && !strings.Contains(argument, "}") {
			q.giveUp()
		}
	case "activate", "deactivate":
		if argument == "" || q.peek() == '#' {
			q.giveUp()
		}
		q.setActive(argument, keyword == "activate")
	case "note":
		q.checkNote(argument)
	case "autonumber", "title", "link", "links", "properties", "details", "sequencediagram":
		if strings.Contains(statement, "->") && keyword != "title" || argument == "" && keyword != "autonumber" {
			q.giveUp()
		}
	default:
		q.checkMessage(statement)
	}
	if q.peek() == '#' {
		q.until("\n")
	}
}

// reject reports the statement, or the semicolon that split it from the text before it.
func (q *sequence) reject(message string) {
	if strings.HasSuffix(strings.TrimRight(q.text[:q.start], " "), ";") {
		message = "A `;` ends the statement, and what follows is not one; write `#59;` for a semicolon."
	}
	q.failAt(q.start, message)
}

func (q *sequence) setActive(name string, active bool) {
	switch {
	case active:
		q.active[name]++
	case q.active[name] == 0:
		q.reject("This deactivates a participant that is not active; activate it first, or remove the deactivation.")
	default:
		q.active[name]--
	}
}

func (q *sequence) checkNote(argument string) {
	place, _, hasText := strings.Cut(strings.ToLower(argument), ":")
	commas := strings.Count(place, ",")
	switch {
	case !hasText && (q.peek() == '#' || len(strings.Fields(place)) < 2 || strings.HasSuffix(place, " of")):
		q.giveUp()
	case !hasText || !hasPrefix(place, "over", "left of", "right of"):
		q.reject("This is no valid note; write `Note over A: text` or `Note right of A: text`, on one line.")
	case commas > 1, commas == 1 && !hasPrefix(place, "over"):
		q.reject("This note names too many participants; name one, or the outer two after `over`.")
	}
}
