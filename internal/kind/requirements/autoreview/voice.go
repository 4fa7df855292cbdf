package autoreview

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/proofmark/proofmark/internal/analysis/config"
	"github.com/proofmark/proofmark/internal/analysis/rule"
	"github.com/proofmark/proofmark/internal/cli/exit"
	"github.com/proofmark/proofmark/internal/kind/requirements"
	"github.com/proofmark/proofmark/internal/kind/requirements/reqset"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

const (
	agreed    = "agreed"
	disagreed = "disagreed"
	failed    = "failed"

	longestAnswer = 1 << 20
)

// Opinion is what the two voices said of a phase. If the second failed, its notes say how.
type Opinion struct {
	Outcome string  `json:"outcome"`
	First   Verdict `json:"first_verdict"`
	Verdict Verdict `json:"verdict"`
	Notes   string  `json:"notes"`
}

// voice is the user's own command.
type voice struct {
	command, dir string
	timeout      time.Duration
}

func newVoice(options Options, settings *config.Config) (*voice, error) {
	v := &voice{options.SecondOpinion, options.WorkDir, options.Timeout}
	if v.command == "" {
		v.command, v.dir = requirements.Settings.Of(settings).SecondOpinion, settings.Dir
	}
	if strings.TrimSpace(v.command) == "" {
		return nil, exit.With(exit.Usage, errors.New("--dual-voice needs a command: give --second-opinion CMD, or requirements.second_opinion in the config"))
	}
	return v, nil
}

type question struct {
	Version  int              `json:"version"`
	Project  string           `json:"project"`
	Phase    string           `json:"phase"`
	Verdict  Verdict          `json:"verdict"`
	Reason   string           `json:"reason"`
	Inputs   []input          `json:"inputs"`
	Findings []Finding        `json:"findings"`
	Scores   []Score          `json:"scores,omitempty"`
	Coverage *reqset.Coverage `json:"coverage,omitempty"`
	Phases   []Phase          `json:"phases,omitempty"`
	Actions  []Action         `json:"actions,omitempty"`
}

type input struct {
	Path string      `json:"path"`
	Type reqset.Type `json:"type"`
	Text string      `json:"text"`
}

func (r *review) question(phase Phase, findings []Finding) question {
	q := question{Version: formatVersion, Project: r.Project, Phase: phase.Name, Verdict: phase.Verdict, Reason: phase.Reason, Findings: findings}
	for _, doc := range r.documents {
		q.Inputs = append(q.Inputs, input{doc.name, doc.Type, doc.Doc.Text})
	}
	switch phase.Name {
	case qualityGate:
		q.Scores = r.Scores
	case traceability:
		q.Coverage = r.Coverage
	case auditor:
		q.Findings, q.Phases, q.Actions = r.Findings, r.Phases, r.Actions
	}
	return q
}

func (v *voice) ask(ctx context.Context, q question) *Opinion {
	opinion := &Opinion{Outcome: agreed, First: q.Verdict}
	answer, err := v.run(ctx, q)
	if err == nil {
		opinion.Verdict, opinion.Notes, err = readAnswer(answer)
	}
	if err != nil {
		opinion.Outcome, opinion.Verdict, opinion.Notes = failed, NeedsHuman, err.Error()
	} else if opinion.Verdict != q.Verdict {
		opinion.Outcome = disagreed
	}
	return opinion
}

func (v *voice) run(ctx context.Context, q question) ([]byte, error) {
	data, err := json.Marshal(q)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, v.timeout)
	defer cancel()
	stdout, stderr := &cappedBuffer{onFull: cancel}, &cappedBuffer{onFull: func() {}}
	cmd := shellCommand(ctx, v.command)
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = v.dir, bytes.NewReader(append(data, '\n')), stdout, stderr
	cmd.WaitDelay = time.Second // a child may keep the pipes open
	switch err := cmd.Run(); {
	case len(stdout.data) > longestAnswer:
		return nil, errors.New("its answer is over 1 MiB")
	case err == nil:
		return stdout.data, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("it gave no answer within %v", v.timeout)
	default:
		complaint := strings.TrimSpace(string(stderr.data))
		return nil, fmt.Errorf("%w: %s", err, cmp.Or(rule.Excerpt(complaint[strings.LastIndexByte(complaint, '\n')+1:]), "it gave no reason"))
	}
}

func readAnswer(data []byte) (Verdict, string, error) {
	var answer struct {
		Verdict string
		Notes   json.RawMessage
	}
	text, _, err := textfile.Decode(data)
	if err != nil || json.Unmarshal([]byte(text), &answer) != nil {
		return "", "", fmt.Errorf("its answer is not a JSON object with a verdict: %s", rule.Quote(text))
	}
	verdict := Verdict(strings.ToUpper(strings.TrimSpace(answer.Verdict)))
	if !slices.Contains(byStrictness, verdict) {
		return "", "", fmt.Errorf("its verdict %s is not PASS, CONDITIONAL, REJECT or NEEDS_HUMAN", rule.Quote(answer.Verdict))
	}
	var notes string
	if json.Unmarshal(answer.Notes, &notes) != nil {
		notes = string(answer.Notes)
	}
	return verdict, notes, nil
}

// cappedBuffer keeps little more than the longest answer.
type cappedBuffer struct {
	data   []byte
	onFull func()
}

func (b *cappedBuffer) Write(data []byte) (int, error) {
	if len(b.data) <= longestAnswer {
		b.data = append(b.data, data...)
	} else {
		b.onFull()
	}
	return len(data), nil
}
