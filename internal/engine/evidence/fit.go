package evidence

import (
	"context"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
)

// FitOptions are those of [Fit].
type FitOptions struct {
	Rule string   `json:"rule" completes:"stat" help:"rank the stacking rules of <STAT>"`
	For  []string `json:"for" completes:"stat=" help:"estimate a parameter or stat: <NAME=LOW..HIGH>, or a list of values"`
	RecordOptions
}

// Fit finds the stacking rule, or the value, that best explains a record of play.
func Fit(ctx context.Context, loader *subject.Loader, o FitOptions) (*report.Report, error) {
	j := &job{loader, o.RecordOptions}
	s := j.Subjects[0]
	switch {
	case len(j.Subjects) > 1:
		return nil, fault.Inputf("fit takes one subject, not %d%s", len(j.Subjects), fault.Typed("; a subject that holds spaces needs quotes"))
	case o.Rule == "" && len(o.For) == 0:
		return nil, fault.Inputf("fit needs either %s, to rank the ways in which a stat could stack, or %s, to estimate a value",
			option("rule").Set("STAT"), option("for").Set("x=0..1"))
	case o.Rule != "" && s.Build == nil:
		return nil, fault.Inputf("%s needs a subject from a game, such as eq:crit, since it is a game's effects that stack", option("rule"))
	case o.given() != 1:
		return nil, fault.Inputf("fit needs one record of play: %s, %s or %s",
			option("saw").Set("2822/10907"), option("counts").Set("FILE"), option("log").Set("FILE"))
	}
	if err := j.vet(o.Counts != ""); err != nil {
		return nil, err
	}
	st, err := j.readStudy(ctx)
	if err != nil {
		return nil, err
	}
	each, err := j.conditions(st, s)
	if err != nil {
		return nil, err
	}
	if o.Rule != "" {
		return j.fitRule(ctx, o, st, each)
	}
	return j.fitValue(ctx, o.For, st, each)
}

// fitP tests a model that had some parameters fitted to these trials. A lone
// trial gets the test that check gives its row.
func fitP(trials []stats.Trial, fitted int) stats.LogP {
	if len(trials) == 1 {
		return trials[0].Test()
	}
	return stats.FitTrials(trials, fitted).P
}

func (st *study) rows(chances []num.Figure) []report.CheckRow {
	rows := make([]report.CheckRow, len(chances))
	for i, t := range st.trials(chances) {
		rows[i] = checkRow(st.label(i), t, chances[i])
	}
	return rows
}
