package sheet

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/words"
)

const (
	maxRolls  = 10_000_000 // kept in order
	maxValues = 1_000_000
)

// Rolls is a record of results.
type Rolls struct {
	Values []num.Value // each once, as first met
	Counts []int64     // one for each of Values
	Lines  []int       // where each of Values was first met
	Order  []int32     // indices into Values; nil if the file gave counts
	Column string      // what an option calls the column of results; "" for a list
	Notes  []fault.Note

	index map[string]int32 // by Value.AppendKey
	total int64
}

// ReadRolls reads a list of results, a table with a row for each roll, or a
// tally. A result is a number, yes or no, or one of the model's labels.
func ReadRolls(name string, r io.Reader, q Query, m Model) (*Rolls, error) {
	in, err := newLines(name, r, maxLine)
	if err != nil {
		return nil, err
	}
	h := survey(in, m)
	names := q.Names()
	found := h.headerWith(names)
	if found != nil {
		return h.table(found).Rolls(q, m)
	}
	named := slices.DeleteFunc(slices.Clone(names), digits)
	if len(named) > 0 {
		return nil, h.noHeader(named)
	}
	l, err := newList(h)
	if err != nil {
		return nil, err
	}
	t := l.asTable(len(names) > 0)
	switch {
	case t != nil:
		return t.Rolls(q, m)
	case len(names) > 0:
		return nil, h.noHeader(names)
	}
	return l.read()
}

// Rolls reads the results in a table.
func (t *Table) Rolls(q Query, m Model) (*Rolls, error) {
	if err := t.keep(q.Where); err != nil {
		return nil, err
	}
	if len(t.ahead) == 0 {
		t.needed = []int{0}
		return nil, cmp.Or(t.Each(nil), t.filter.Unmet(), fault.Inputf("%s holds no rolls under its header", t.in.name))
	}
	b := &rollsBuilder{reader: newReader(m), name: t.in.name}
	p, err := b.plan(t, q)
	if err != nil {
		return nil, err
	}
	t.needed, b.Column, b.where = []int{p.results}, t.Name(p.results), " under "+t.Title(p.results)
	if p.tally >= 0 {
		t.needed = append(t.needed, p.tally)
	}
	dice := b.diceColumns(t, p)
	err = t.Each(func(row Row) error {
		before := b.total
		err := b.row(t, row, p)
		for i := 0; i < len(dice) && b.total > before; i++ {
			dice[i].see(row.Cell(dice[i].column))
		}
		return err
	})
	err = cmp.Or(err, t.filter.Unmet())
	for _, d := range dice {
		err = cmp.Or(err, d.mixed(t, m))
	}
	if err != nil {
		return nil, err
	}
	b.Notes = slices.Concat(p.notes, t.notes, t.filter.Notes())
	return b.finish()
}

// A rollsBuilder gathers rolls, and what it passed over on the way.
type rollsBuilder struct {
	Rolls
	*reader
	name     string
	where    string // " under Roll", if there are columns
	passed   census // cells that hold no result
	naturals census
	strange  int   // of passed, those that do not just say so
	unread   error // the first of those
}

func (b *rollsBuilder) row(t *Table, row Row, p plan) error {
	if t.separator == aligned && 1 < len(row.cells) && len(row.cells) < len(t.Header) {
		return t.Errorf(row, "the row has %d cells and the header %d; put a comma between cells, so that a blank one shows", len(row.cells), len(t.Header))
	}
	cell := row.Cell(p.results)
	v, problem := b.result(cell, &t.marks)
	switch {
	case (row.IsTotal() || isSummary(firstFilled(row.cells))) && (problem != "" || p.tally < 0):
		t.Skip(row, "is a total")
		return nil
	case p.tally < 0:
		return b.cell(cell, v, problem, row.Line)
	case cell == "" && row.Cell(p.tally) == fmt.Sprint(b.total):
		t.Skip(row, "is a total")
		return nil
	case problem != "" && (words.Key(cell) == "unknown" || row.Cell(p.tally) == ""):
		t.Skip(row, "has no result")
		return nil
	case problem != "":
		return t.cellError(row, p.results, problem)
	}
	n, err := t.count(row, p.tally)
	if err != nil {
		return err
	}
	return b.add(b.name, v, n, row.Line)
}

// cell takes one roll, as [reader.result] has read it.
func (b *rollsBuilder) cell(cell string, v num.Value, problem string, line int) error {
	if problem == "" {
		if _, ok := natural(cell); ok && v.Kind() == num.Number {
			b.naturals.add(cell)
		}
		return b.Append(b.name, v, line)
	}
	b.passed.add(cell)
	if Missing(cell) {
		return nil
	}
	b.strange++
	if b.unread != nil && (problem == notResult || problem == several) {
		return nil
	}
	b.unread = fault.Inputf("%s:%d: %.40q%s %s", b.name, line, cell, b.where, problem)
	if problem == notResult && !b.inWords() || problem == several {
		return nil
	}
	return b.unread
}

// finish refuses a file with as many words as rolls, which is not what it was taken for.
func (b *rollsBuilder) finish() (*Rolls, error) {
	switch {
	case b.strange > 0 && int64(b.strange) >= b.total:
		return nil, b.unread
	case b.total == 0:
		return nil, fault.Inputf("%s holds no rolls%s; it should list the results, as in 3, 17, 20, or have the columns value and count", b.name, b.where)
	}
	if b.naturals.total > 0 {
		b.Notes = append(b.Notes, fault.Notef("%s: %s read as a number: %s.", b.name, cells(b.naturals.total, b.where), b.naturals))
	}
	if b.passed.total > 0 {
		b.Notes = append(b.Notes, fault.Notef("%s: %s left out, having no result: %s.", b.name, cells(b.passed.total, b.where), b.passed))
	}
	return &b.Rolls, nil
}

func cells(n int, where string) string {
	if n == 1 {
		return "1 cell" + where + " was"
	}
	return fmt.Sprint(n, " cells", where, " were")
}

// Append adds the next roll in order, from a line of the named file.
func (r *Rolls) Append(name string, v num.Value, line int) error {
	if len(r.Order) == maxRolls {
		return fault.Limitf("%s passes the limit of %d rolls in order; give the columns value and count instead", name, maxRolls)
	}
	r.Order = append(r.Order, r.place(v, line))
	return r.count(name, r.Order[len(r.Order)-1], 1)
}

func (r *Rolls) add(name string, v num.Value, n int64, line int) error {
	if n == 0 {
		return nil
	}
	return r.count(name, r.place(v, line), n)
}

// place returns the index of a result in Values, where it is put if it is new.
func (r *Rolls) place(v num.Value, line int) int32 {
	var buffer [32]byte
	key := v.AppendKey(buffer[:0])
	i, ok := r.index[string(key)]
	if !ok {
		if r.index == nil {
			r.index = map[string]int32{}
		}
		i = int32(len(r.Values))
		r.index[string(key)] = i
		r.Values, r.Counts, r.Lines = append(r.Values, v), append(r.Counts, 0), append(r.Lines, line)
	}
	return i
}

func (r *Rolls) count(name string, place int32, n int64) error {
	r.Counts[place] += n
	r.total += n
	switch {
	case len(r.Values) > maxValues:
		return fault.Limitf("%s passes the limit of %d different results", name, maxValues)
	case r.total > maxCount:
		return fault.Limitf("%s passes the limit of a million million rolls", name)
	}
	return nil
}

// A census counts cells by their text, for a note.
type census struct {
	texts  []string // the first few
	counts []int
	total  int
}

func (c *census) add(text string) {
	const shown = 5
	c.total++
	i := slices.Index(c.texts, text)
	switch {
	case i >= 0:
		c.counts[i]++
	case len(c.texts) < shown:
		c.texts, c.counts = append(c.texts, text), append(c.counts, 1)
	}
}

func (c census) String() string {
	var parts []string
	rest := c.total
	for i, text := range c.texts {
		part := fmt.Sprintf("%d %.30q", c.counts[i], text)
		if text == "" {
			part = fmt.Sprint(c.counts[i], " blank")
		}
		parts, rest = append(parts, part), rest-c.counts[i]
	}
	if rest > 0 {
		parts = append(parts, fmt.Sprint(rest, " more"))
	}
	return List(parts)
}
