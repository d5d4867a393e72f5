package render

import (
	"strings"

	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/render/plot"
	"github.com/luck/luck/internal/report"
)

// mostPartRows is the longest table in a [Part], be it detail or not.
const mostPartRows = 500

// Part is a block with its figures formatted, for a caller that builds a page
// of its own. All its text is plain but for the SVG.
type Part struct {
	// Kind is verdict, heading, line, caption, verbatim, table, outcomes (the table of a
	// distribution's outcomes) or chart.
	Kind    string   `json:"kind"`
	Runs    []Run    `json:"runs,omitempty"` // the text; for a table, what it leaves out
	Title   string   `json:"title,omitempty"`
	Columns []Column `json:"columns,omitempty"`
	SVG     string   `json:"svg,omitempty"`
	// Shares, if a table has them, are a number from 0 to 1 for each row, to draw as a bar.
	Shares []float64 `json:"shares,omitempty"`
}

// Run is a piece of text in a [Part].
type Run struct {
	Text   string `json:"text,omitempty"`
	Strong bool   `json:"strong,omitempty"`
}

// Column is one column of a table in a [Part].
type Column struct {
	Name    string `json:"name,omitempty"`
	Numeric bool   `json:"numeric,omitempty"` // it reads best aligned right
	Cells   []Run  `json:"cells,omitempty"`

	drawn bool // its text is a drawing, which must not wrap
}

// Parts returns the blocks of r, formatted, with each chart as an SVG of
// o.Pixels. It leaves the notes to the caller.
func Parts(r *report.Report, o Options) []Part {
	cutShort := func(t *report.Table) grid {
		cut := *t
		cut.Detail = true
		return newGrid(&cut, mostPartRows)
	}
	var parts []Part
	if r.Verdict != nil {
		parts = append(parts, Part{Kind: "verdict", Runs: runs(r.Verdict...)})
	}
	for _, b := range rounded(r).Blocks {
		if d, ok := b.(*report.Distribution); ok && d.Unlisted {
			continue
		}
		if bars, ok := b.(*report.Bars); ok && bars.Shares { // its table has them
			continue
		}
		if chart, ok := b.(report.Chart); ok {
			picture := plot.Draw([]report.Chart{chart}, o.Pixels, "") // a caption follows
			if picture != nil {
				parts = append(parts, Part{Kind: "chart", Title: picture.Title, SVG: picture.SVG()})
			}
		}
		parts = append(parts, textParts(b, cutShort)...)
	}
	return parts
}

// textParts returns what a page gives of b as text and tables, be it the web
// page or one in a markup language.
func textParts(b report.Block, format func(*report.Table) grid) []Part {
	var parts []Part
	addTable := func(kind string, t *report.Table, remark string) {
		g := format(t)
		if len(g.columns) > 0 {
			part := Part{Kind: kind, Title: g.title, Columns: g.columns, Runs: runs(report.Text(remark + g.omitted))}
			for _, share := range t.Shares {
				if !(share > 0) { // JSON has no NaN
					share = 0
				}
				part.Shares = append(part.Shares, min(share, 1))
			}
			parts = append(parts, part)
		}
	}
	switch b := b.(type) {
	case report.Heading:
		return []Part{{Kind: "heading", Runs: runs(report.Text(string(b)))}}
	case report.Line:
		return []Part{{Kind: "line", Runs: runs(b...)}}
	case report.Caption:
		return []Part{{Kind: "caption", Runs: runs(b...)}}
	case report.Verbatim:
		return []Part{{Kind: "verbatim", Runs: []Run{{Text: strings.Join(verbatimLines(b), "\n")}}}}
	case *report.Table:
		if !b.Hidden {
			addTable("table", b, "")
		}
	case *report.Distribution:
		if b.Summary || b.Unlisted {
			break
		}
		addTable("table", truthTable(b), "")
		for _, s := range b.Series {
			if s.Kind != num.Truth {
				rows, remark := listing(s, markupRows)
				addTable("outcomes", outcomeTable(s.Label, b, rows), remark)
			}
		}
	}
	return parts
}

func verbatimLines(v report.Verbatim) []string {
	lines := strings.Split(strings.ReplaceAll(strings.TrimRight(string(v), "\r\n"), "\t", "    "), "\n")
	for i, line := range lines {
		lines[i] = glyphs.Clean(strings.TrimSuffix(line, "\r"))
	}
	return lines
}

// runs formats the pieces of a sentence, joining neighbours of the same weight.
func runs(pieces ...report.Cell) []Run {
	var all []Run
	for _, c := range pieces {
		text, last := digits.Piece(c), len(all)-1
		switch {
		case text == "":
		case last >= 0 && all[last].Strong == c.Strong:
			all[last].Text += text
		default:
			all = append(all, Run{text, c.Strong})
		}
	}
	return all
}
