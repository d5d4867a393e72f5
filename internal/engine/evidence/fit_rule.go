package evidence

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/stats"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/words"
)

// A ruleFit is one stacking rule, tried on a study.
type ruleFit struct {
	rule       string
	likelihood stats.LogP
	p          stats.LogP
	verdict    string
	chances    []num.Figure // in each run
	estimate   float64      // if the ranking has an unknown
}

// The verdicts on a rule.
const (
	fits       = "fits"
	farBehind  = "far less likely"
	ruledOut   = "ruled out"
	impossible = "impossible"
)

// judge gives each of rivals, likeliest first, its verdict, and returns those
// that fit. A rule that its own test accepts is still far behind one that makes
// the counts 20 times likelier: the odds that a test at 5% would settle.
func judge(rivals []*ruleFit) (fitting []*ruleFit) {
	for _, r := range rivals {
		switch {
		case r.likelihood.Impossible():
			r.verdict = impossible
		case r.p.Rejects():
			r.verdict = ruledOut
		case len(fitting) > 0 && (r.likelihood - fitting[0].likelihood).Rejects():
			r.verdict = farBehind
		default:
			r.verdict, fitting = fits, append(fitting, r)
		}
	}
	return fitting
}

// A ranking is every rule, tried on a study.
type ranking struct {
	rivals, fitting []*ruleFit // likeliest first
	unknown         *unknown   // what was estimated under each rule, or nil
	notes           subject.NoteSet
}

// A ruleJob asks how one stat stacks.
type ruleJob struct {
	*job
	stat     *rules.Stat
	study    *study
	each     []*subject.Subject
	assumed  bool // the ranking rests on the game's default for the stat, and another value would change it
	unusable bool // the value given is wrong, and was not estimated in its place
	wrong    *int // a run without effects that the stat's given value does not fit
}

func (j *job) fitRule(ctx context.Context, o FitOptions, st *study, each []*subject.Subject) (*report.Report, error) {
	stat, err := each[0].Build.Pack.FindStat(o.Rule)
	if err != nil {
		return nil, err
	}
	q := &ruleJob{job: j, stat: stat, study: st, each: each}
	var k *ranking
	if len(o.For) == 0 {
		k, err = q.rankFromBase(ctx)
	} else {
		u := &unknown{study: st, each: each}
		if err = j.readUnknown(ctx, o.For, u); err == nil {
			k, err = q.rank(ctx, u)
		}
	}
	if err != nil {
		return nil, err
	}
	j.Note(k.notes.List()...)
	return q.report(k), nil
}

// rank tries each rule, at the value of u that suits it best unless u is nil.
func (q *ruleJob) rank(ctx context.Context, u *unknown) (*ranking, error) {
	k := &ranking{unknown: u}
	for i, rule := range rules.Rivals() {
		each := slices.Clone(q.each)
		for i, s := range each {
			build, err := s.Build.Restack(q.stat.Name, rule)
			if err != nil {
				return nil, q.study.locate(i, err)
			}
			each[i] = s.Rebuilt(build)
		}
		r, fitted := &ruleFit{rule: string(rule)}, 0
		at := func(i int) (*subject.Subject, error) { return each[i], nil }
		var err error
		if u != nil {
			u.each = each
			if r.estimate, err = u.likeliest(ctx, q.Part(i, len(rules.Rivals()))); err != nil {
				return nil, err
			}
			if at = u.at(r.estimate); !u.atAnEnd(r.estimate) { // which it did not choose freely
				fitted = 1
			}
		}
		if r.chances, err = q.study.predict(ctx, &k.notes, at); err != nil {
			return nil, err
		}
		trials := q.study.trials(r.chances)
		r.likelihood, r.p = stats.LogLikelihood(trials), fitP(trials, fitted)
		k.rivals = append(k.rivals, r)
	}
	slices.SortStableFunc(k.rivals, func(a, b *ruleFit) int { return cmp.Compare(b.likelihood, a.likelihood) })
	k.fitting = judge(k.rivals)
	return k, nil
}

// rankFromBase ranks the rules from the stat's value before effects. A percent that is not given, or that
// the runs without effects belie, is estimated instead, unless both ways lead to the same rules.
func (q *ruleJob) rankFromBase(ctx context.Context) (*ranking, error) {
	const manyRuns = 100 // past which an estimate costs too much to make only as a precaution
	stated, err := q.rank(ctx, nil)
	name := q.stat.Name
	inColumn := slices.ContainsFunc(q.study.Columns, func(title string) bool { return words.Key(title) == words.Key(name) })
	given := q.isGiven(q.each[0]) || inColumn && slices.ContainsFunc(q.each, q.isGiven)
	if err != nil && (given || !slices.Contains(fault.MissingNames(err), name)) {
		return nil, err
	}
	if given {
		if q.wrong = q.belying(stated); q.wrong == nil {
			return stated, nil
		}
		q.Note(fault.Notef("The value given for %s does not fit the run %q, which has no effects.", name, q.study.label(*q.wrong)).As(fault.Suspect))
	}
	settled := err == nil && len(stated.fitting) > 0
	if q.stat.Unit != rules.Percent || given && inColumn || !given && settled && len(q.each) > manyRuns {
		q.assume(!given && err == nil)
		q.unusable = given
		return stated, err
	}
	u := &unknown{name: name, percent: true, between: true, study: q.study}
	for i := range fitSteps + 1 {
		u.values = append(u.values, float64(i)/fitSteps)
	}
	free, err := q.rank(ctx, u)
	if err != nil || !settled {
		return free, err
	}
	described := len(q.Subjects[0].Build.Picks()) > 0 // the user's build may hold all that makes up the base
	switch {
	case slices.Equal(ruleNames(stated.fitting), ruleNames(free.fitting)):
		return stated, nil
	case given || !described || !slices.Contains(ruleNames(free.fitting), stated.fitting[0].rule):
		return free, nil
	}
	q.assume(true)
	return stated, nil
}

// assume records whether the ranking rests on the game's default.
func (q *ruleJob) assume(assumed bool) {
	if q.assumed = assumed; assumed {
		q.Notef("Before effects, %s was taken to be %s, the game's default. If yours is not, give it, or estimate it along with the rule: %s.",
			q.stat.Name, q.stat.Default(), option("for").Set(q.stat.Name+"=LOW..HIGH"))
	}
}

// isGiven reports whether the stat's value in s is not the game's default.
func (q *ruleJob) isGiven(s *subject.Subject) bool {
	return slices.ContainsFunc(s.Build.Ledgers(s.Reached), func(l rules.Ledger) bool { return l.Stat == q.stat && !l.Default() })
}

// belying returns the furthest off of the runs without effects, if no rule fits those and there are others.
func (q *ruleJob) belying(k *ranking) (run *int) {
	for _, r := range k.rivals {
		var bare []stats.Trial
		var least stats.LogP
		for i, t := range q.study.trials(r.chances) {
			if len(q.study.Runs[i].Effects) > 0 {
				continue
			}
			if bare = append(bare, t); t.Test() <= least {
				run, least = &i, t.Test()
			}
		}
		if len(bare) == 0 || len(bare) == len(q.each) || !fitP(bare, 0).Rejects() {
			return nil
		}
	}
	return run
}

func ruleNames(fits []*ruleFit) (names []string) {
	for _, r := range fits {
		names = append(names, r.rule)
	}
	return names
}

func (q *ruleJob) report(k *ranking) *report.Report {
	data, u := &report.Fit{}, k.unknown
	table := &report.Table{Columns: []string{"rule", "log-likelihood", "p", "verdict"}, Main: true}
	var rows [][]report.Cell
	for i, r := range k.rivals {
		entry := report.RuleFit{Rule: r.rule, PValue: report.Plain(r.p.Figure()), Verdict: r.verdict}
		var estimate report.Cell
		if !r.likelihood.Impossible() {
			entry.LogLikelihood = report.Plain(estimated(float64(r.likelihood)))
			if u != nil {
				entry.Estimate, estimate = &r.estimate, u.cell(r.estimate)
			}
		}
		data.Ranking = append(data.Ranking, entry)
		row := []report.Cell{{Text: r.rule, Strong: i == 0}, report.Number(num.Figure(entry.LogLikelihood)), pCell(entry.PValue), report.Text(r.verdict)}
		if u != nil {
			row = append(row, estimate)
		}
		rows = append(rows, row)
	}
	table.Rows = slices.Values(rows)
	r, best := &report.Report{Data: data}, k.rivals[0]
	line, verdict := q.conclude(k)
	r.Add(table, checkChart(fmt.Sprintf("The rule %q", best.rule), q.study.rows(best.chances)), line)
	r.Verdict = q.qualify(k, verdict)
	if u != nil {
		table.Columns = append(table.Columns, u.name)
	}
	if u != nil && len(k.fitting) > 0 {
		best = k.fitting[0]
		r.Add(report.Sentence("{} was estimated from the counts under each rule; under \"{}\" it comes to {}.", report.Text(u.name), report.Text(best.rule), u.cell(best.estimate)))
	}
	return r
}

// qualify ends a verdict with what it rests on.
func (q *ruleJob) qualify(k *ranking, verdict string) report.Line {
	u, base := k.unknown, "your base"
	if u != nil && u.name != q.stat.Name {
		base = u.name
	}
	switch {
	case q.unusable:
	case q.wrong != nil && u != nil && len(k.fitting) > 0:
		return report.Sentence("{}; but your base is about {}, as the one you gave does not fit the run \"{}\".",
			report.Text(verdict), u.cell(k.fitting[0].estimate).To(3), report.Text(q.study.label(*q.wrong)))
	case q.wrong != nil && len(k.fitting) > 0:
		return report.Sentence("{}; but check the base you gave, as it does not fit the run \"{}\".", report.Text(verdict), report.Text(q.study.label(*q.wrong)))
	case u != nil && len(k.fitting) == 1:
		return report.Sentence("{}, and {} comes to about {}.", report.Text(verdict), report.Text(base), u.cell(k.fitting[0].estimate).To(3))
	case q.assumed:
		return report.Sentence("{}, if your base is {}.", report.Text(verdict), report.Text(q.stat.Default()))
	}
	return report.Sentence("{}.", report.Text(verdict))
}

// ruleWords says what buffs do under a rule, and names their doing it.
func ruleWords(rule string) (verb, gerund string) {
	switch rules.Stack(rule) {
	case rules.Highest:
		return "do not stack, and the highest counts", "taking the highest"
	case rules.Inverse:
		return "each get a roll of their own", "rolling each separately"
	}
	return rule, rule + "ing"
}

// conclude returns the finding as a line, and as the clause that a verdict starts with.
func (q *ruleJob) conclude(k *ranking) (line report.Line, verdict string) {
	first, name := k.rivals[0], report.Text(q.stat.Name)
	alike := float64(first.likelihood-k.rivals[len(k.rivals)-1].likelihood) < 1e-9
	// One set of effects cannot show both a base and a rule.
	unvaried := k.unknown != nil && len(q.each[0].Build.Picks()) > 0 &&
		!slices.ContainsFunc(q.study.Runs, func(run sheet.Run) bool { return !slices.Equal(run.Effects, q.study.Runs[0].Effects) })
	if alike && !unvaried {
		q.Notef("All rules predict the same for these runs. To tell them apart, a run needs two or more effects on %s.", q.stat.Name)
	}
	switch {
	case q.unusable:
		return report.Sentence("The value given for {} does not fit play without effects, so correct it before you rely on any rule.", name),
			"The base you gave does not fit your counts without buffs, so correct it first"
	case first.likelihood.Impossible():
		q.Notef("Under every rule, some run has a count that cannot happen, so there is no likelihood. %s shows which run.", fault.Command("check"))
		fallthrough
	case len(k.fitting) == 0:
		return report.Sentence("No rule for {} fits these runs, so look for a fault in some other part of the model.", name),
			"No way of stacking fits your counts, so a buff may be missing or at the wrong rank"
	case unvaried && len(k.fitting) > 1:
		return report.Sentence("These runs cannot tell both {} and how effects stack, so give it, or record a run with no effects.", report.Text(k.unknown.name)),
			"These counts cannot tell how the buffs stack; add a run with no buffs"
	case alike:
		return report.Sentence("These runs cannot tell how {} stacks, so record one with two effects on it.", name),
			"These counts cannot tell how the buffs stack; add a run with two buffs at once"
	case len(k.fitting) > 1:
		var ways []string
		for _, r := range k.fitting {
			_, gerund := ruleWords(r.rule)
			ways = append(ways, gerund)
		}
		return report.Sentence("There is "+tooLittle+" the rules {} apart for {}, so record more.", report.Text(words.List(ruleNames(k.fitting), "and")), name),
			"These counts cannot tell " + ways[0] + " from " + words.List(ways[1:], "or") + "; more hits are needed"
	}
	rule, gap := report.Text(k.fitting[0].rule), float64(k.fitting[0].likelihood-k.rivals[1].likelihood)
	verb, _ := ruleWords(rule.Text)
	verdict = "The buffs " + verb + ": only that rule fits your counts"
	switch {
	case k.fitting[0] != first || gap < math.Log(2):
		return report.Sentence("Only the rule \"{}\" fits for {}, but another is about as likely, so record more before you rely on it.", rule, name),
			"It may be that the buffs " + verb + ", but more hits are needed to be sure"
	case gap > math.Log(1e6):
		return report.Sentence("{} stacks by the rule \"{}\": it makes these counts over a million times likelier than any other does.", name, rule), verdict
	}
	return report.Sentence("{} stacks by the rule \"{}\": it makes these counts {} times likelier than the next does.",
		name, rule, report.Count(int64(math.Exp(gap)))), verdict
}
