// Package engine holds the command table, and lays answers out as reports. The
// command line, the HTTP API and the browser all call [Run], so they cannot disagree.
//
// A command is one row of [Commands] and one function from its options to a
// report. The function puts the question to the subjects, often through an
// analysis, and lays out the result. The engine writes no output.
package engine

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

// A Command is one row of the command table.
type Command struct {
	Name      string
	Aliases   []string
	Arguments string // as a line of usage gives them
	Takes     Takes
	Short     string // the question, for the list of commands
	Long      string
	Examples  []string    // whole command lines
	Body      string      // an example of a request in JSON
	Result    report.Data // of the type that it answers with

	answerer
	supplies []string // the names to which it gives values itself
	varies   bool     // it gives values to names that the user chooses
	// loadsLate marks a function that reads its options first, and then loads its
	// subjects itself. Any other finds them loaded.
	loadsLate   bool
	ofRates     bool       // its subjects are chances, so 1 in 512 is one
	unsimulated string     // why it cannot be simulated, if so
	noFights    fault.Note // what to do instead, if its subjects cannot be fights
}

// Takes is what a command's arguments are.
type Takes int

// The kinds of argument. Only a command that takes subjects has --with, --vs and their kin.
const (
	Subjects Takes = iota
	Logs
	Games
)

// An answerer is a command's function, with the type of its options erased.
type answerer struct {
	newOptions func() any
	answer     func(ctx context.Context, j *job, options any) (*report.Report, error)
}

// asks makes an answerer of a function. O is a struct with a [Field] for each option.
func asks[O any](f func(context.Context, *job, O) (*report.Report, error)) answerer {
	return answerer{
		newOptions: func() any { return new(O) },
		answer:     func(ctx context.Context, j *job, o any) (*report.Report, error) { return f(ctx, j, *o.(*O)) },
	}
}

// asksLoader is asks for a function of package evidence.
func asksLoader[O any](f func(context.Context, *subject.Loader, O) (*report.Report, error)) answerer {
	return asks(func(ctx context.Context, j *job, o O) (*report.Report, error) { return f(ctx, j.Loader, o) })
}

// ErrNoCommand matches the error of [Find].
var ErrNoCommand = errors.New("there is no such command")

// Find returns the command with a name or an alias.
func Find(name string) (Command, error) {
	var names []string
	for _, c := range Commands() {
		if c.Name == name || slices.Contains(c.Aliases, name) {
			return c, nil
		}
		names = append(append(names, c.Name), c.Aliases...)
	}
	return Command{}, fault.Inputf("%w; there are %s", ErrNoCommand, strings.Join(names, ", "))
}

// Views returns the names that [Request.View] may hold, in the order of [report.View].
func Views() []string { return []string{"exactly", "at-least", "at-most"} }

// Run answers a request. An error that the user can mend matches [fault.Input].
// Run is safe for concurrent use.
func Run(ctx context.Context, req Request) (*report.Report, error) {
	account := budget.Open(ctx, req.Limits.Limits)
	j, err := newJob(req)
	if err == nil && req.command.Takes == Subjects && !req.command.loadsLate {
		err = j.Load(account)
	}
	var r *report.Report
	if err == nil {
		r, err = req.command.answer(account, j, req.options)
	}
	// A figure that was cut short is only missing, so the end of ctx is checked here.
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, j.WithSuspects(offerSimulation(ctx, req, j.Attribute(err)))
	}
	if j.simulated() {
		markSimulated(r, j.Simulation)
	}
	j.noteFights(req.command.Name)
	j.Note(r.Notes...)
	r.Notes, r.Work, r.Digits = j.List(), req.Limits.Work, uint8(req.Digits)
	return r, nil
}

// Inputs returns the names that a request may give values to. It is nil if a
// subject cannot be read.
func Inputs(req Request) []subject.Input {
	j, err := newJob(req)
	if err != nil {
		return nil
	}
	return j.Inputs(req.command.supplies)
}

// Words returns the vocabulary of a request that is still being typed.
func Words(req Request) subject.Vocabulary {
	j, _ := newJob(req) // what was read before a mistake still serves
	return j.Words()
}

type option = fault.Option

// A job is a request that is being answered.
type job struct {
	*subject.Loader
	Summary     bool
	onlyMoments bool
	view        report.View
	viewGiven   bool
	wording     fault.Wording
}

// newJob returns a job even with an error.
func newJob(req Request) (j *job, err error) {
	view := slices.Index(Views(), cmp.Or(req.View, "exactly"))
	j = &job{Summary: req.Summary, onlyMoments: req.Mean, view: report.View(view), viewGiven: req.View != "", wording: req.Wording, Loader: &subject.Loader{
		Args: req.Subjects, Params: req.Params, With: req.With, Vs: req.Vs, Exact: req.Exact, Prelude: req.Prelude,
		Names: req.Label, Brief: req.Brief,
		Cells: cmp.Or(req.Limits.Cells, DefaultCells), Files: req.Files, Open: req.Open, Progress: req.Progress,
	}}
	if o, ok := req.options.(interface{ OfFight() subject.FightOptions }); ok {
		j.Fight = o.OfFight()
	}
	j.NoFights, j.Varies = req.command.noFights, req.command.varies
	if j.Progress == nil {
		j.Progress = func(float64) {}
	}
	if req.command.Takes == Subjects {
		j.Simulation, err = subject.Simulation{Runs: int64(req.Simulate), Seed: seedOf(req)}, vetSimulation(req)
	}
	if err == nil && req.Dialect != "" {
		j.Dialect, err = subject.ParseDialect(req.Dialect)
	}
	switch {
	case err != nil:
		return j, err
	case req.Digits < 0 || req.Digits > report.MostDigits:
		return j, fault.Inputf("%s must be from 1 to %d", option("digits"), report.MostDigits)
	case view < 0:
		return j, fault.Inputf("there is no view %q; there are %s", req.View, strings.Join(Views(), ", "))
	}
	if req.command.ofRates {
		err = j.SpellRates()
	}
	return j, cmp.Or(err, j.AddPacks(req.Pack))
}
