package sheet

import (
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// A list is results with no header, any number of them to a line.
type list struct {
	*head
	separators string // always, with a comma unless numbers hold those
	grouped    bool   // blanks group thousands
	labelled   bool   // most lines start as "Ann:" does
	marks      marks
}

const (
	hardSeparators = ";\t|"
	wrapping       = " \"'[](){}"
)

func newList(h *head) (*list, error) {
	l := &list{head: h, separators: hardSeparators + "，；、"}
	labels := 0
	for _, text := range h.texts {
		label, _ := cutLabel(text)
		labels += count(label != "")
	}
	l.labelled = 2*labels > len(h.texts)
	commas, err := l.withinNumbers(",", hardSeparators+" ")
	if err != nil {
		return nil, err
	}
	if !commas {
		l.separators, l.marks = l.separators+",", marks{}
	}
	l.grouped, err = l.withinNumbers(" ", l.separators)
	return l, err
}

// withinNumbers reports whether a mark is part of the numbers, as in 1,250 or
// 2,5, rather than between them, as in 6,3. The model's outcomes decide.
func (l *list) withinNumbers(mark, separators string) (bool, error) {
	var joined, apart, thousands, all int
	var doubt error
	faces := map[string]bool{} // that start a line which could be a tally's, as 1,100 could
	for i, text := range l.texts {
		for cell := range fields(text, separators) {
			cell = strings.Trim(cell, wrapping+",")
			parts := strings.Split(cell, mark)
			if len(parts) < 2 || slices.ContainsFunc(parts, func(part string) bool { return !l.isResult(part) }) {
				continue
			}
			p, point := readNumber(cell, '.')
			c, comma := readNumber(cell, ',')
			if !point && !comma {
				return false, nil
			}
			grouped, decimal := point && l.allows(num.Num(p)), comma && l.allows(num.Num(c))
			asOne := grouped || decimal
			if mark == "," && point && comma && grouped != decimal {
				l.marks.point, l.marks.comma = l.marks.point || grouped, l.marks.comma || decimal
			}
			asMany := !slices.ContainsFunc(parts, func(part string) bool { return !l.fits(part) || strings.HasPrefix(part, "00") })
			all, joined, apart, thousands = all+1, joined+count(asOne), apart+count(asMany), thousands+count(point)
			if len(parts) == 2 && cell == strings.Trim(text, " ,") && l.fits(parts[0]) && !strings.HasPrefix(parts[1], "0") {
				faces[parts[0]] = true
			}
			if asOne && asMany && doubt == nil {
				doubt = l.in.errorf(l.numbers[i], "%q could be one result or %d; put a semicolon between results, and write numbers as 1234.5", cell, len(parts))
			}
		}
	}
	if joined == 0 && all > 1 && len(faces) == all {
		return false, nil
	}
	if joined == apart && doubt != nil {
		return false, doubt
	}
	return joined > apart || apart == 0 && all > 0 && thousands == all, nil
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

func fields(text, separators string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// cutLabel parts "Ann: 3, 4" at the colon.
func cutLabel(text string) (label, rest string) {
	label, rest, ok := strings.Cut(text, ":")
	if !ok || !hasLetter(label) || strings.ContainsAny(label, ",;\t|") || rest != "" && rest[0] != ' ' && rest[0] != '\t' {
		return "", text
	}
	return strings.TrimSpace(label), rest
}

// cells splits a line, and counts the cells that hold a result and those that are other words.
func (l *list) cells(text string) (cells []string, results, words int) {
	for cell := range fields(text, l.separators) {
		cell = strings.Trim(cell, wrapping+",")
		parts := []string{cell}
		if strings.Contains(cell, " ") && (!l.isResult(cell) || !l.grouped && !hasLetter(cell)) {
			parts = l.cutAtBlanks(cell)
		}
		for _, part := range parts {
			switch {
			case part == "":
				continue
			case l.isResult(part):
				results++
			case !Missing(part):
				words++
			}
			cells = append(cells, part)
		}
	}
	return cells, results, words
}

// cutAtBlanks splits a cell, unless it is more like a phrase than like results.
func (l *list) cutAtBlanks(cell string) (parts []string) {
	lead := 0 // of results over words
	for part := range strings.FieldsSeq(cell) {
		part = strings.Trim(part, wrapping+",")
		last := len(parts) - 1
		if last >= 0 && hasLetter(parts[last]) && l.isResult(parts[last]+" "+part) { // "Nat 20"
			parts[last], lead = parts[last]+" "+part, lead+2
			continue
		}
		parts = append(parts, part)
		if l.isResult(part) {
			lead++
		} else if !Missing(part) {
			lead--
		}
		if lead < -maxTitle {
			break
		}
	}
	if lead <= 0 {
		return []string{cell}
	}
	return parts
}

// An entry is one line of a list.
type entry struct {
	cells []string // results, with perhaps some words; or else the whole text
	text  bool     // it is a title or a remark
	mixed bool     // it has words among its results
	dice  string   // that it starts with, or is a heading for
}

func (l *list) entry(text string) entry {
	whole := strings.Trim(text, " \t,;\"")
	if _, label := l.labels[strings.ToLower(whole)]; label || digits(whole) {
		return entry{cells: []string{whole}}
	}
	label, rest := cutLabel(text)
	cells, results, words := l.cells(rest)
	dice := diceIn(label)
	if label == "" && results > 0 && diceIn(cells[0]) != "" {
		dice, cells, words = diceIn(cells[0]), cells[1:], words-1
	}
	remark := label != "" && results < 2 && dice == "" && !l.labelled
	if remark || isSummary(label) || len(cells) == 0 || isSummary(cells[0]) || words > 0 && words >= results {
		whole = strings.Trim(text, wrapping+",;\t|:")
		return entry{cells: []string{whole}, text: true, dice: diceIn(whole)}
	}
	return entry{cells: cells, mixed: words > 0, dice: dice}
}

func (l *list) read() (*Rolls, error) {
	b := &rollsBuilder{reader: l.reader, name: l.in.name}
	var dice diceColumn
	var title string    // the last
	var firsts []string // of the lines so far, while they could be those of a tally
	var titles, listed, mixed, firstMixed int
	for {
		text, err := l.in.next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		if decoration(text) {
			continue
		}
		e := l.entry(text)
		dice.see(e.dice)
		switch {
		case len(dice.kinds) > 1:
			return nil, l.in.errorf(l.in.number, "the rolls of %s follow those of %s; give each die a file, or a row to each roll under the header die,result",
				dice.kinds[1], dice.kinds[0])
		case e.text && len(text) > maxRow:
			return nil, fault.Limitf("%s:%d: the line lists no results, and passes the limit of %d kB", l.in.name, l.in.number, maxRow>>10)
		case e.text && listed == 0 && titles == maxTitle:
			return nil, fault.Inputf("%s holds no rolls in its first %d lines; it should list the results, or have a header above them", l.in.name, maxTitle)
		case e.text && listed == 0:
			title, titles = text, titles+1
			continue
		case e.text && (e.cells[0] == "" || text == title):
			continue // a bracket, or the header again
		case e.text && l.inWords() && strings.ContainsAny(e.cells[0], ",:"):
			b.passed.add(e.cells[0])
			continue
		case listed == 0 && (titles > 1 || titles == 1 && hasLetter(title) && roleOf(nameKey(title)) != resultRole):
			b.Notes = append(b.Notes, fault.Notef("%s: the rolls start on line %d; the text above was taken for a title.", l.in.name, l.in.number))
		}
		if len(e.cells) == 2 && len(firsts) == listed && listed < lookAhead && digits(e.cells[1]) && !slices.Contains(firsts, e.cells[0]) {
			firsts = append(firsts, e.cells[0])
		}
		listed++
		if e.mixed {
			mixed, firstMixed = mixed+1, cmp.Or(firstMixed, l.in.number)
		}
		for _, cell := range e.cells {
			v, problem := l.result(cell, &l.marks)
			if err := b.cell(cell, v, problem, l.in.number); err != nil {
				return nil, err
			}
		}
	}
	if listed > 1 && len(firsts) == listed {
		b.Notes = append(b.Notes, fault.Notef("%s: each line was read as two rolls; if it is a face and how often that came up, put the line face,count at the top.", l.in.name))
	}
	if mixed > 1 && 2*mixed > listed {
		return nil, l.in.errorf(firstMixed, "most lines hold words among their numbers, which may not all be rolls; put commas between the cells, and a header above them")
	}
	return b.finish()
}
