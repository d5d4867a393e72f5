package sheet

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
)

// A Content is what one column holds.
type Content struct {
	Name    string   // as every option takes it
	Values  []string // the commonest first
	Numeric bool     // most cells that say anything are numbers
}

// OpenUnasked finds a table with no help from a model or a query, in the whole lines among
// the first bytes of r. It returns nil for a plain list.
func OpenUnasked(name string, r io.Reader, mostBytes int64) (*Table, error) {
	start, err := io.ReadAll(io.LimitReader(r, mostBytes))
	if err != nil {
		return nil, err
	}
	if int64(len(start)) == mostBytes {
		start = start[:bytes.LastIndexAny(start, "\r\n")+1]
	}
	in, err := newLines(name, bytes.NewReader(start), maxLine)
	if err != nil {
		return nil, err
	}
	h := survey(in, Model{})
	if found := cmp.Or(h.header(), h.firstWords()); found != nil {
		return h.table(found), nil
	}
	if l, err := newList(h); err == nil && l.across() == nil { // a doubt is for the model to settle
		return l.asTable(false), nil
	}
	return nil, nil
}

// Contents describes the columns that are not empty, from the first rows up to any that cannot be read.
func (t *Table) Contents(mostValues int) (contents []Content) {
	const mostCells, mostKept = 2_000_000, 1000
	type seen struct {
		values []string
		counts map[string]int
	}
	columns := make([]seen, min(len(t.Header), mostColumns))
	for range mostCells / len(columns) {
		row, err := t.next()
		if err != nil {
			break
		}
		for i := range columns {
			c, cell := &columns[i], row.Cell(i)
			if cell == "" || cell == t.Header[i] && !digits(cell) { // two files were joined
				continue
			}
			if c.counts == nil {
				c.counts = map[string]int{}
			}
			if c.counts[cell] == 0 {
				if len(c.values) == mostKept {
					continue
				}
				c.values = append(c.values, cell)
			}
			c.counts[cell]++
		}
	}
	for i, c := range columns {
		lead := 0 // of numbers over words
		for _, cell := range c.values {
			face, _ := natural(cell)
			if _, problem := new(marks).read(face, false); problem != notNumber {
				lead += c.counts[cell]
			} else if !Missing(cell) {
				lead -= c.counts[cell]
			}
		}
		slices.SortStableFunc(c.values, func(a, b string) int { return c.counts[b] - c.counts[a] })
		name := t.Name(i)
		if found, err := t.Find(OptionColumn, name); err != nil || found != i || strings.EqualFold(name, noTally) || strings.Contains(name, "=") || strings.ContainsAny(name[len(name)-1:], "!<>") {
			name = strconv.Itoa(i + 1)
		}
		if len(c.values) > 0 {
			contents = append(contents, Content{name, c.values[:min(len(c.values), mostValues)], lead > 0})
		}
	}
	return contents
}
