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
	verbatim(text string) string
	table(out *output, t Part)
}

// page writes blocks in a markup language, with a blank line between them.
type page struct {
	*output
	language
}

func writeMarkup(out *output, r *report.Report, notes []string, l language) {
	p := &page{output: out, language: l}
	for _, b := range r.Blocks {
		if tree, ok := b.(*report.Tree); ok {
			p.tree(tree)
		}
		for _, part := range textParts(b, func(t *report.Table) grid { return newGrid(t, markupRows) }) {
			p.part(part)
		}
	}
	for _, note := range notes {
		p.paragraph(p.escape("Note: " + glyphs.Clean(note)))
	}
}

func (p *page) part(part Part) {
	switch part.Kind {
	case "heading":
		p.paragraph(p.heading(markUp(p.language, part.Runs...)))
	case "verbatim":
		p.paragraph(p.verbatim(part.Runs[0].Text))
	case "table", "outcomes":
		p.gap()
		p.table(p.output, part)
		p.sentence(part.Runs)
	default:
		p.sentence(part.Runs)
	}
}

func (p *page) paragraph(s string) {
	if s != "" {
		p.gap()
		p.print(s, "\n")
	}
}

func (p *page) sentence(text []Run) { p.paragraph(strings.TrimSpace(markUp(p.language, text...))) }

func (p *page) tree(t *report.Tree) {
	var items []string
	for _, n := range scale.Flatten(t) {
		text := n.Label
		if n.Depth > 0 {
			text += ": " + digits.Piece(n.Chance)
		}
		if n.MeanText() != "" {
			text += " → " + n.MeanText()
		}
		items = append(items, p.item(n.Depth, p.escape(text)))
	}
	p.sentence(runs(report.Text(t.Title).Highlight()))
	p.paragraph(strings.Join(items, "\n"))
}

// markUp escapes each run as a whole, since markup could span two of its pieces.
func markUp(l language, runs ...Run) (text string) {
	for _, run := range runs {
		if run.Strong && run.Text != "" {
			text += l.strong(l.escape(run.Text))
		} else {
			text += l.escape(run.Text)
		}
	}
	return text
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
