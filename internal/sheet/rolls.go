package sheet

import (
	"errors"
	"io"
	"strconv"
	"strings"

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
	Order  []int32     // indices into Values; nil if the file gave counts
	Notes  []fault.Note
}

// ReadRolls reads one result a line, or a table with a column of results and
// perhaps one of counts. A result is a number, yes or no, or one of labels.
func ReadRolls(name string, r io.Reader, labels []string) (*Rolls, error) {
	in, err := newLines(name, r)
	if err != nil {
		return nil, err
	}
	b := rollsBuilder{in: in, labels: map[string]string{}, index: map[string]int32{}}
	for _, label := range labels {
		b.labels[strings.ToLower(label)] = label
	}
	for {
		line, err := in.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if err := b.line(line); err != nil {
			return nil, err
		}
	}
	if b.total == 0 {
		return nil, fault.Inputf("%s holds no rolls; it should have one result a line, or the columns value and count", name)
	}
	return &b.Rolls, nil
}

type rollsBuilder struct {
	Rolls
	in     *lines
	labels map[string]string // by their lower case
	index  map[string]int32  // by Value.AppendKey
	marks  marks
	total  int64
	titles int
}

func (b *rollsBuilder) line(line string) error {
	if decoration(line) {
		return nil
	}
	cell := strings.Trim(line, " \t,;\"")
	v, problem := b.result(cell, &b.marks)
	switch {
	case problem == "":
		if b.total == 0 && b.titles > 0 {
			b.Notes = append(b.Notes, fault.Notef("%s: the rolls start on line %d; the text above was taken for a title.", b.in.name, b.in.number))
		}
		return b.add(v, 1, true)
	case b.total > 0 || problem != notResult || b.titles == maxTitle || !strings.ContainsFunc(cell, isLetter):
		return b.in.errorf(b.in.number, "%.40q %s", cell, problem)
	}
	values := []string{"value", "result", "face", "outcome", "results", "values", "roll", "rolls"}
	counts := []string{"count", "frequency", "counts", "times"}
	t := headed(b.in, line, [][]string{values, counts})
	if t == nil {
		t = headed(b.in, line, [][]string{values})
	}
	switch {
	case t == nil:
		b.titles++
	case words.Key(line) != t.keys[t.needed[0]]: // there are other columns
		return b.table(t)
	}
	return nil
}

func isLetter(r rune) bool { return r >= 'A' && r != '|' }

func (b *rollsBuilder) table(t *Table) error {
	if err := t.start(); err != nil {
		return err
	}
	ordered := len(t.needed) == 1
	if ordered && t.numbersRows(t.needed[0]) { // as "luck roll" writes
		if len(t.keys) != 2 && t.Column("dice") != 2 {
			return t.in.errorf(t.ahead[0].Line, "the column %s only numbers the rows; call the one with the results \"value\"", t.Header[0])
		}
		t.needed[0] = 1
	}
	err := t.Each(func(row Row) error {
		v, problem := b.result(row.Cell(t.needed[0]), &t.marks)
		switch {
		case row.IsTotal() && (problem != "" || ordered):
			t.Skip(row, "is a total")
			return nil
		case problem != "":
			return t.cellError(row, t.needed[0], problem)
		case ordered:
			return b.add(v, 1, true)
		}
		n, err := t.count(row, t.needed[1])
		if err != nil {
			return err
		}
		return b.add(v, n, false)
	})
	b.Notes = t.notes
	return err
}

// numbersRows reports whether a column is the first, is called "roll", and counts 1, 2, 3.
func (t *Table) numbersRows(column int) bool {
	for i, row := range t.ahead {
		if row.Cell(0) != strconv.Itoa(i+1) && !row.IsTotal() {
			return false
		}
	}
	return column == 0 && strings.HasPrefix(t.keys[0], "roll") && len(t.keys) > 1 && len(t.ahead) > 1
}

const notResult = "is not a number, true or false, or an outcome of the model; write one result a line, or name the columns value and count"

func (b *rollsBuilder) result(cell string, m *marks) (v num.Value, problem string) {
	if label, ok := b.labels[strings.ToLower(cell)]; ok {
		return num.Text(label), ""
	}
	m.study(cell)
	x, problem := m.read(cell, false)
	if problem != notNumber {
		return num.Num(x), problem
	}
	if x, ok := num.ParseRat(cell); ok && len(cell) < 40 && strings.Contains(cell, "/") {
		return num.Num(x), ""
	}
	if yes, ok := Truth(cell); ok {
		return num.Bool(yes), ""
	}
	return v, notResult
}

func (b *rollsBuilder) add(v num.Value, n int64, ordered bool) error {
	if n == 0 {
		return nil
	}
	var buffer [32]byte
	key := v.AppendKey(buffer[:0])
	i, ok := b.index[string(key)]
	if !ok {
		i = int32(len(b.Values))
		b.index[string(key)] = i
		b.Values, b.Counts = append(b.Values, v), append(b.Counts, 0)
	}
	b.Counts[i] += n
	b.total += n
	if ordered {
		b.Order = append(b.Order, i)
	}
	switch {
	case len(b.Values) > maxValues:
		return fault.Limitf("%s passes the limit of %d different results", b.in.name, maxValues)
	case len(b.Order) > maxRolls:
		return fault.Limitf("%s passes the limit of %d rolls in order; give the columns value and count instead", b.in.name, maxRolls)
	case b.total > maxCount:
		return fault.Limitf("%s passes the limit of a million million rolls", b.in.name)
	}
	return nil
}
