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
	"github.com/luck/luck/internal/syntax"
)

func roll(ctx context.Context, j *job) (*report.Report, error) {
	subjects, err := j.subjects(ctx)
	if err != nil {
		return nil, err
	}
	names := labels(subjects)
	n := cmp.Or(j.N, 1)
	switch {
	case n < 0:
		return nil, fault.Inputf("-n must be 1 or more")
	case n > j.Limits.Cells/len(names):
		return nil, fault.Limitf("-n %d is past the limit of %d values; roll again with another --seed for more", n, j.Limits.Cells)
	}
	seed := rand.Uint64N(1e9) // short enough to type again
	if j.Seed != nil {
		seed = *j.Seed
	}
	var all plays
	for i, s := range subjects {
		options := s.reporting(j.part(i, len(subjects))).evalOptions()
		program, err := syntax.Compile(s.program, options.Env)
		if err != nil {
			return nil, s.reword(ctx, err)
		}
		// Each subject has a stream of its own, far from those of nearby seeds.
		rolls, err := sample.Roll(ctx, program, options.Options, seed+uint64(i)*0x9e3779b97f4a7c15, n)
		if err != nil {
			return nil, s.reword(ctx, err)
		}
		j.note(rolls.Notes...)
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
		if row = append(row, report.Text(dice)); !yield(row) {
			return
		}
	}
}
