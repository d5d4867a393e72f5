package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/sample"
)

type rollOptions struct {
	N    int     `json:"n" flag:"times" help:"play <N> times (default 1)"`
	Seed *uint64 `json:"seed" help:"start the generator from the whole number <N>"`
}

func roll(ctx context.Context, j *job, o rollOptions) (*report.Report, error) {
	names := j.Labels()
	n := cmp.Or(o.N, 1)
	switch {
	case n < 0:
		return nil, fault.Inputf("%s must be 1 or more", option("n"))
	case n > j.Cells/len(names):
		return nil, fault.Limitf("%s is past the limit of %d values; roll again with another %s for more", option("n").Set(n), j.Cells, option("seed"))
	}
	seed := rand.Uint64N(1e9) // short enough to type again
	if o.Seed != nil {
		seed = *o.Seed
	}
	var all plays
	for i, s := range j.Subjects {
		// Each subject has a stream of its own, far from those of nearby seeds.
		rolls, err := s.Reporting(j.Part(i, len(j.Subjects))).Roll(ctx, seed+uint64(i)*0x9e3779b97f4a7c15, n)
		if err != nil {
			return nil, err
		}
		j.Note(rolls.Notes...)
		all = append(all, rolls.Plays)
	}
	r := &report.Report{Data: &report.Rolls{Seed: seed, Labels: names, Rolls: all.values, Dice: all.dice}}
	r.Add(
		&report.Table{Columns: append(append([]string{"roll"}, names...), "dice"), Rows: all.rows, Main: true},
		report.Caption{report.Text("--seed " + strconv.FormatUint(seed, 10) + " gives these rolls again")},
	)
	return r, nil
}

// plays holds the same number of plays for each subject.
type plays [][]sample.Play

// at returns the values of every answer in the i-th play, and its dice.
func (p plays) at(i int) (report.Play, string) {
	if len(p) == 1 {
		return p[0][i].Values, p[0][i].Dice
	}
	var values report.Play
	var dice []string
	for _, subject := range p {
		values, dice = append(values, subject[i].Values...), append(dice, subject[i].Dice)
	}
	return values, strings.Join(dice, "; ")
}

func (p plays) values(yield func(report.Play) bool) {
	for i := range p[0] {
		if values, _ := p.at(i); !yield(values) {
			return
		}
	}
}

func (p plays) dice(yield func(string) bool) {
	for i := range p[0] {
		if _, dice := p.at(i); !yield(dice) {
			return
		}
	}
}

func (p plays) rows(yield func([]report.Cell) bool) {
	var row []report.Cell
	for i := range p[0] {
		values, dice := p.at(i)
		row = append(row[:0], report.Count(i+1))
		for _, v := range values {
			row = append(row, report.Outcome(v))
		}
		row = append(row, report.Text(dice))
		if !yield(row) {
			return
		}
	}
}
