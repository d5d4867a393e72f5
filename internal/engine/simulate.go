package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
)

const mostRuns = 1e15

// Why a command cannot be simulated.
const (
	playsAlready = "it plays the subject already, and shows each play"
	needsChances = "its tests and intervals need the model's own chances, and an estimate would put its error into them unseen"
)

// seedOf returns the request's seed, or else one that is short enough to type again.
func seedOf(req Request) uint64 {
	if req.Seed != nil {
		return *req.Seed
	}
	return rand.Uint64N(1e9)
}

func vetSimulation(req Request) error {
	simulate := option("simulate")
	switch {
	case req.Simulate == 0:
	case req.Simulate < 0:
		return fault.Inputf("%s must be 1 or more", simulate)
	case req.Simulate > mostRuns:
		return fault.Limitf("%s is past the limit of 1e15 runs", simulate)
	case req.command.unsimulated != "":
		return fault.Inputf("%s cannot be simulated: %s; leave out %s", req.command.Name, req.command.unsimulated, simulate)
	case req.Exact:
		return fault.Inputf("a simulated answer is never exact; leave out %s or %s", fault.Exact, simulate)
	}
	return nil
}

func (j *job) simulated() bool { return j.Simulation.Runs > 0 }

// markSimulated says, for every format, that a report's figures are estimates.
func markSimulated(r *report.Report, s subject.Simulation) {
	runs := counted(s.Runs, "run", "runs")
	r.Simulation = &report.Simulation{
		Runs: s.Runs, Seed: s.Seed,
		Caption: "simulated: " + runs + " from seed " + strconv.FormatUint(s.Seed, 10) + "; ± is a 95% interval",
	}
	r.Add(report.Caption{report.Text(r.Simulation.Caption)})
}

// offerSimulation adds to a refusal for size that a simulation would do, if a few runs
// show that it would. It suggests as many runs as take some seconds.
func offerSimulation(ctx context.Context, req Request, err error) error {
	const trialRuns, trialWork, usualRuns, usualWork = 4, 1e8, 100_000, 3e10
	refusal, ok := errors.AsType[*subject.TooLarge](err)
	if !ok || req.Simulate != 0 || req.command.unsimulated != "" || req.command.Takes != Subjects {
		return err
	}
	limits := req.Limits.Limits
	limits.Work = min(budget.Open(ctx, limits).Limits().Work, trialWork)
	work, failure := refusal.Simulate(budget.Open(ctx, limits), subject.Simulation{Runs: trialRuns})
	if failure != nil {
		return err
	}
	runs := usualRuns
	for runs > 100 && float64(runs)*work/trialRuns > usualWork {
		runs /= 10
	}
	return fault.Errorf("%w\nFor an estimate with a 95%% interval, ask with %s.", err, option("simulate").Set(runs))
}
