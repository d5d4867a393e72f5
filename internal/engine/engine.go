// Package engine answers requests. The command line, the HTTP API and the
// browser all call [Run], so they cannot disagree.
//
// Each command is one function from a job to a report. It asks the job for its
// subjects, puts the question to them, often through package analysis, and
// lays out the result. The engine opens no file and writes no output.
package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

type command struct {
	name string
	run  func(context.Context, *job) (*report.Report, error)
}

func commands() []command {
	return []command{
		{"odds", odds},
		{"compare", odds},
		{"table", table},
		{"roll", roll},
		{"explain", explain},
		{"solve", solveEquation},
		{"weights", weights},
		{"kill", kill},
		{"drop", drop},
		{"best", rankChoices},
		{"plan", plan},
		{"log", countLog},
		{"check", check},
		{"fit", fit},
		{"samples", samples},
		{"games", games},
	}
}

// Commands returns the names that [Request.Command] may hold.
func Commands() []string {
	var names []string
	for _, c := range commands() {
		names = append(names, c.name)
	}
	return names
}

// Views returns the names that [Request.View] may hold, in the order of [report.View].
func Views() []string { return []string{"exactly", "at-least", "at-most"} }

// Run answers a request; an empty command means odds. An error that the user
// can mend matches [fault.Input]. Run is safe for concurrent use.
func Run(ctx context.Context, req Request) (*report.Report, error) {
	name := cmp.Or(req.Command, "odds")
	i := slices.Index(Commands(), name)
	if i < 0 {
		return nil, fault.Inputf("there is no command %q; there are %s", name, strings.Join(Commands(), ", "))
	}
	j, err := newJob(req)
	if err != nil {
		return nil, err
	}
	r, err := commands()[i].run(budget.Open(ctx, req.Limits.Limits), j)
	// A figure that was cut short is only missing, so the end of ctx is checked here.
	if err = cmp.Or(err, ctx.Err()); err != nil {
		return nil, j.withMisread(err)
	}
	j.note(r.Notes...)
	r.Notes = j.notes
	return r, nil
}

// A job is a request that is being answered. Only the goroutine that runs the
// command may call its methods; the subjects that it makes may be shared.
type job struct {
	Request
	dialect syntax.Dialect
	view    report.View
	packs   []*rules.Pack // those of Request.Pack, then the built-in ones that were needed
	notes   []fault.Note
	noted   map[string]bool
	stdin   *string // once it has been read
	misread string  // the warning about a file that is not UTF-8
}

func newJob(req Request) (*job, error) {
	j := &job{Request: req}
	j.Limits.Cells = cmp.Or(j.Limits.Cells, DefaultCells)
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	if req.Dialect != "" {
		var err error
		if j.dialect, err = syntax.ParseDialect(req.Dialect); err != nil {
			return nil, err
		}
	}
	view := slices.Index(Views(), cmp.Or(req.View, "exactly"))
	if view < 0 {
		return nil, fault.Inputf("there is no view %q; there are %s", req.View, strings.Join(Views(), ", "))
	}
	j.view = report.View(view)
	return j, j.withMisread(j.loadPacks())
}

// note adds sentences to the report's notes, once each.
func (j *job) note(notes ...fault.Note) {
	for _, note := range notes {
		if j.noted == nil {
			j.noted = map[string]bool{}
		}
		if text := note.String(); text != "" && !j.noted[text] {
			j.noted[text] = true
			j.notes = append(j.notes, note)
		}
	}
}

func (j *job) notef(format string, args ...any) { j.note(fault.Notef(format, args...)) }

// part returns a progress function for the i-th of n equal parts of the work.
func (j *job) part(i, n int) func(float64) {
	progress := j.Progress
	if n == 1 {
		return progress
	}
	return func(done float64) { progress((float64(i) + max(done, 0)) / float64(n)) }
}
