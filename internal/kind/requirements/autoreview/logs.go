package autoreview

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/proofmark/proofmark/internal/text/spelling"
	"github.com/proofmark/proofmark/internal/text/textfile"
)

const (
	reportsFolder  = "reports"
	auditTrailFile = reportsFolder + "/autoreview-audit-trail.jsonl"
	metricsFolder  = ".ba-kit/metrics"
)

type stamp struct {
	Version int       `json:"version"`
	Time    time.Time `json:"ts"`
}

type scopeLine struct {
	stamp
	Phase  string   `json:"phase"`
	Runs   []string `json:"runs"`
	Skips  []string `json:"skips"`
	Reason string   `json:"reason"`
}

type phaseLine struct {
	stamp
	Phase
	DualVoice bool `json:"dual_voice"`
}

type metricsLine struct {
	stamp
	Project       string             `json:"project"`
	Verdict       Verdict            `json:"verdict"`
	PhaseVerdicts map[string]Verdict `json:"phase_verdicts"`
	Duration      float64            `json:"duration_s"`
	Findings      int                `json:"findings_total"`
	High          int                `json:"findings_high"`
	DualVoice     bool               `json:"dual_voice"`
	Disagreements int                `json:"disagreements"`
}

func (r *review) appendLogs() error {
	now, verdicts := stamp{formatVersion, r.Time}, map[string]Verdict{}
	trail := []any{scopeLine{now, "scope", r.Scope.Runs, r.Scope.Skips, r.Scope.Reason}}
	for _, phase := range r.Phases {
		verdicts[phase.Name] = phase.Verdict
		if slices.Contains(r.Scope.Runs, phase.Name) {
			trail = append(trail, phaseLine{now, phase, phase.Opinion != nil})
		}
	}
	metrics := metricsLine{now, r.Project, r.Verdict, verdicts, r.Duration, len(r.Findings), countHigh(r.Findings), r.DualVoice, r.Disagreements}
	return errors.Join(
		appendLines(filepath.Join(r.dir, auditTrailFile), trail...),
		appendLines(filepath.Join(r.workDir, metricsFolder, "autoreview-"+r.slug()+".jsonl"), metrics),
	)
}

// appendLines adds a run in one write, so that runs at the same time do not mix. A torn last line is ended, never cut off.
func appendLines(path string, lines ...any) (err error) {
	defer func() {
		if err != nil {
			err = textfile.Failure(path, err)
		}
	}()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var data bytes.Buffer
	if last := []byte{0}; info.Size() > 0 {
		if _, err := file.ReadAt(last, info.Size()-1); err != nil || last[0] != '\n' {
			data.WriteByte('\n')
		}
	}
	for _, line := range lines {
		if err := json.NewEncoder(&data).Encode(line); err != nil {
			return err
		}
	}
	_, err = file.Write(data.Bytes())
	return err
}

func (p *project) slug() string { return cmp.Or(spelling.Slug(p.name), "project") }

// write replaces a file of the reviewed folder.
func (p *project) write(name string, data []byte) error {
	return textfile.WriteDerived(filepath.Join(p.dir, name), data)
}
