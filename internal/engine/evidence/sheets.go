package evidence

import (
	"bufio"
	"context"
	"io"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/wish"
)

// SheetOptions choose the rows and columns of a sheet.
type SheetOptions struct {
	Column     string   `json:"column" help:"take the rolls, or the successes, from the column <NAME>"`
	Tally      string   `json:"tally" help:"take how many tries a row stands for from the column <NAME>; none for one each"`
	Where      []string `json:"where" help:"keep the rows with <NAME=VALUE>; also NAME!=VALUE and NAME=LOW..HIGH"`
	Gaps       string   `json:"gaps" help:"take rows for tries, and count the tries up to each with <NAME=VALUE>"`
	SkipFirst  bool     `json:"skip_first" help:"leave out the first gap, as the history starts in the middle of it"`
	SharedPity bool     `json:"shared_pity" help:"let a gap run on from one banner to the next"`
}

// vet refuses options that would do nothing.
func (o SheetOptions) vet(hasSheet bool) error {
	switch {
	case !hasSheet && (o.Column+o.Tally+o.Gaps != "" || len(o.Where) > 0):
		return fault.Inputf("%s and %s choose from a sheet, and there is none",
			fault.Join([]option{sheet.OptionColumn, sheet.OptionTally, sheet.OptionWhere}, ", "), sheet.OptionGaps)
	case o.Gaps == "" && (o.SkipFirst || o.SharedPity):
		return fault.Inputf("%s and %s go with %s", wish.OptionSkipFirst, wish.OptionSharedPity, sheet.OptionGaps.Set("NAME=VALUE"))
	case o.Gaps != "" && o.Column+o.Tally != "":
		return fault.Inputf("%s counts rows, so it takes no %s or %s", sheet.OptionGaps, sheet.OptionColumn, sheet.OptionTally)
	}
	return nil
}

// streamSheet hands read a file, and what the options ask of it.
func (j *job) streamSheet(ctx context.Context, file, wanted string, read func(name string, text *bufio.Reader, q sheet.Query) error) error {
	q := sheet.Query{Column: j.Column, Tally: j.Tally}
	for _, text := range j.Where {
		c, err := sheet.ParseCondition(sheet.OptionWhere, text)
		if err != nil {
			return err
		}
		q.Where = append(q.Where, c)
	}
	return j.Stream(ctx, file, j.Progress, func(r io.Reader) error {
		text, err := openSheet(subject.ShownName(file), r, wanted)
		if err != nil {
			return err
		}
		return read(subject.ShownName(file), text, q)
	})
}

func (j *job) readCounts(ctx context.Context, st *study) error {
	return j.streamSheet(ctx, j.Counts, wantedCounts, func(name string, text *bufio.Reader, q sheet.Query) error {
		if wish.IsJSON(text) {
			return fault.Inputf("%s is JSON, which is read as a wish history; say which pulls are hits, as in %s", name, sheet.OptionGaps.Set("rarity=5"))
		}
		counts, err := sheet.ReadCounts(name, text, q)
		if err != nil {
			return err
		}
		st.Counts = *counts
		j.Note(counts.Notes...)
		return nil
	})
}

func (j *job) readRolls(ctx context.Context, file string, m sheet.Model) (rolls *sheet.Rolls, _ error) {
	err := j.streamSheet(ctx, file, wantedRolls, func(name string, text *bufio.Reader, q sheet.Query) (err error) {
		if !wish.IsJSON(text) {
			rolls, err = sheet.ReadRolls(name, text, q, m)
			return err
		}
		t, err := wish.ReadJSON(name, text)
		if err == nil {
			rolls, err = t.Rolls(q, m)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	j.Note(rolls.Notes...)
	return rolls, nil
}

func (j *job) readHistory(ctx context.Context, file string) (h *wish.History, _ error) {
	hit, err := sheet.ParseCondition(sheet.OptionGaps, j.Gaps)
	if err != nil {
		return nil, err
	}
	err = j.streamSheet(ctx, file, wantedHistory, func(name string, text *bufio.Reader, q sheet.Query) (err error) {
		var t *sheet.Table
		if wish.IsJSON(text) {
			t, err = wish.ReadJSON(name, text)
		} else {
			t, err = sheet.OpenAny(name, text, append([]string{hit.Name}, q.Names()...))
		}
		if err == nil {
			h, err = wish.Read(name, t, wish.Query{Hit: hit, Where: q.Where, SkipFirst: j.SkipFirst, SharedPity: j.SharedPity})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	j.Note(h.Notes...)
	return h, nil
}

// historyRun counts a history's tries as one run, in which those of an unfinished streak are misses.
func (j *job) historyRun(h *wish.History) (sheet.Run, error) {
	if h.Tries == 0 {
		return sheet.Run{}, fault.Inputf("no try is left by %s", wish.OptionSkipFirst)
	}
	if h.Absent != nil {
		j.Notef("%s.", fault.FirstLine(h.Absent))
	}
	j.Notef("The subject is a chance, so it is set against the share of all rows with %s, and not against the gaps.", j.Gaps)
	return sheet.Run{Label: j.Gaps, Successes: int64(len(h.Gaps.Order)), Trials: h.Tries}, nil
}
