package render

import (
	"strings"

	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/render/scale"
	"github.com/luck/luck/internal/report"
)

// markupRows is the longest table of detail that a page gets.
const markupRows = 200

// language is the syntax of a markup language. Only escape and verbatim take
// plain text, and only table leaves escaping to its receiver.
type language interface {
	escape(text string) string
	strong(s string) string
	heading(s string) string
	item(depth int, s string) string
	verbatim(lines []string) string
	table(out *output, g grid)
}

// page writes blocks in a markup language, with a blank line between them.
type page struct {
	*output
	language
	started bool
}

func writeMarkup(out *output, r *report.Report, notes []string, l language) {
	p := &page{output: out, language: l}
	for _, b := range r.Blocks {
		p.block(b)
	}
	for _, note := range notes {
		p.paragraph(p.escape("Note: " + glyphs.Clean(note)))
	}
}

func (p *page) block(b report.Block) {
	switch b := b.(type) {
	case report.Heading:
		p.paragraph(p.heading(p.escape(glyphs.Clean(string(b)))))
	case report.Line:
		p.sentence(b)
	case report.Caption:
		p.sentence(b)
	case report.Verbatim:
		p.paragraph(p.verbatim(verbatimLines(b)))
	case *report.Table:
		if !b.Hidden {
			p.grid(b)
		}
	case *report.Distribution:
		if !b.Summary {
			p.outcomes(b)
		}
	case *report.Tree:
		p.tree(b)
	}
}

func (p *page) gap() {
	if p.started {
		p.print("\n")
	}
	p.started = true
}

func (p *page) paragraph(s string) {
	if s != "" {
		p.gap()
		p.print(s, "\n")
	}
}

// sentence escapes each run of pieces as a whole, since markup could span two.
func (p *page) sentence(line []report.Cell) {
	var text string
	for _, run := range runs(line...) {
		text += runMarkup(p.language, run)
	}
	p.paragraph(strings.TrimSpace(text))
}

func (p *page) grid(t *report.Table) {
	if g := newGrid(t, markupRows); len(g.columns) > 0 {
		p.gap()
		p.table(p.output, g)
		p.paragraph(scale.More(g.omitted))
	}
}

func (p *page) outcomes(d *report.Distribution) {
	p.grid(truthTable(d))
	for t, remark := range outcomeTables(d) {
		p.grid(t)
		p.paragraph(remark)
	}
}

func (p *page) tree(t *report.Tree) {
	var items []string
	for _, n := range scale.Flatten(t) {
		line := report.Sentence("{}", report.Text(n.Label))
		if n.Depth > 0 {
			line = report.Sentence("{}: {}", report.Text(n.Label), n.Chance)
		}
		if mean := n.MeanText(); mean != "" {
			line = append(line, report.Text(" → "+mean))
		}
		items = append(items, p.item(n.Depth, p.escape(digits.Line(line))))
	}
	if t.Title != "" {
		p.sentence(report.Line{report.Text(t.Title).Highlight()})
	}
	p.paragraph(strings.Join(items, "\n"))
}

func verbatimLines(v report.Verbatim) []string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimRight(string(v), "\r\n"), "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = glyphs.Clean(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

func runMarkup(l language, e Run) string {
	if e.Strong && e.Text != "" {
		return l.strong(l.escape(e.Text))
	}
	return l.escape(e.Text)
}

// escapeWhere replaces the bytes of s that are special, given their neighbours.
// Beyond either end the neighbour is 0.
func escapeWhere(s string, special func(before, c, after byte) bool, replace func(c byte) string) string {
	var b strings.Builder
	padded := "\x00" + s + "\x00"
	for i := range len(s) {
		if special(padded[i], s[i], padded[i+2]) {
			b.WriteString(replace(s[i]))
		} else {
			b.WriteByte(s[i])
		}
	}
	return b.String()
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }
