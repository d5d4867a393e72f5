package engine

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sample"
	"github.com/luck/luck/internal/subject"
)

type rollOptions struct {
	N int `json:"n" flag:"times" help:"play <N> times (default 1)"`
	subject.FightOptions
}

func roll(ctx context.Context, j *job, o rollOptions) (*report.Report, error) {
	names := j.Labels()
	n := cmp.Or(o.N, 1)
	switch {
	case slices.ContainsFunc(j.Subjects, (*subject.Subject).IsFight):
		return j.rollFights(ctx, n)
	case n < 0:
		return nil, fault.Inputf("%s must be 1 or more", option("n"))
	case n > j.Cells/len(names):
		return nil, fault.Limitf("%s is past the limit of %d values; roll again with another %s for more", option("n").Set(n), j.Cells, option("seed"))
	}
	seed := j.Simulation.Seed
	var all plays
	for i, s := range j.Subjects {
		rolls, err := s.Reporting(j.Part(i, len(j.Subjects))).Roll(ctx, streamOf(seed, i), n)
		if err != nil {
			return nil, err
		}
		j.Note(s.Own(rolls.Notes...)...)
		all = append(all, rolls.Plays)
	}
	r := &report.Report{Data: &report.Rolls{Seed: seed, Labels: names, Rolls: report.Lazy(n, all.values), Dice: report.Lazy(n, all.dice)}}
	r.Verdict = all.verdict(names)
	r.Add(all.table(names), j.seedCaption("these rolls"))
	return r, nil
}

func (j *job) seedCaption(what string) report.Caption {
	return report.Caption{report.Text(option("seed").Set(j.Simulation.Seed).Word(j.wording) + " gives " + what + " again")}
}

// streamOf returns the seed of the i-th subject, which is far from those of nearby seeds.
func streamOf(seed uint64, i int) uint64 { return seed + uint64(i)*0x9e3779b97f4a7c15 }

// plays holds the same number of plays for each subject.
type plays [][]sample.Play

// values returns the value of every answer in the i-th play.
func (p plays) values(i int) report.Play {
	values := slices.Clip(p[0][i].Values)
	for _, other := range p[1:] {
		values = append(values, other[i].Values...)
	}
	return values
}

func (p plays) dice(i int) string {
	dice := make([]string, len(p))
	for k := range p {
		dice[k] = p[k][i].Dice
	}
	return strings.Join(dice, "; ")
}

func (p plays) table(names []string) *report.Table {
	var row []report.Cell
	rows := report.Lazy(len(p[0]), func(i int) []report.Cell {
		row = append(row[:0], report.Count(i+1))
		for _, v := range p.values(i) {
			row = append(row, report.Outcome(v))
		}
		row = append(row, report.Text(p.dice(i)))
		return row
	})
	return &report.Table{Columns: slices.Concat([]string{"roll"}, names, []string{"dice"}), Rows: rows, Main: true}
}
