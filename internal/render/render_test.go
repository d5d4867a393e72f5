package render

import (
	"encoding/csv"
	"errors"
	"html"
	"io"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
)

func written(t *testing.T, r *report.Report, f Format, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, r, f, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func of(blocks ...report.Block) *report.Report { return &report.Report{Blocks: blocks} }

func table(columns []string, rows ...[]report.Cell) *report.Table {
	return &report.Table{Columns: columns, Rows: slices.Values(rows)}
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	want = strings.TrimPrefix(want, "\n")
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestOneReportInEachFormat(t *testing.T) {
	odds := table([]string{"t", "plain", "advantage", "blank"},
		[]report.Cell{report.Count(1), report.Chance(frac(1, 1)), report.Chance(frac(1, 1))},
		[]report.Cell{report.Count(2), report.Chance(frac(399, 400)), report.Chance(frac(159999, 160000)).Highlight()},
		[]report.Cell{report.Count(20), report.Chance(frac(21, 400)), report.Chance(num.Approx(0.1, 0.001))},
	)
	odds.Title = "Luck"
	r := of(odds, report.Caption{report.Text("exact")}, report.Sentence("It takes {} rolls.", report.Number(frac(161, 36)).Highlight()))
	r.Notes = []fault.Note{fault.Notef("A note.")}
	for f, want := range map[Format]string{
		Text: `
Luck
 t    plain      advantage
 1  100%        100%
 2   99.75%      99.9994%*
20    5.25%  10.0% ± 0.1%
exact

It takes 4.4722 (161/36) rolls.

note: A note.
`, CSV: `
t,plain,advantage,blank,advantage error
1,1,1,,0
2,0.9975,0.99999375,,0
20,0.0525,0.1,,1e-3
`, Markdown: `
**Luck**

|   t |  plain |    advantage |
| --: | -----: | -----------: |
|   1 |   100% |         100% |
|   2 | 99.75% | **99.9994%** |
|  20 |  5.25% | 10.0% ± 0.1% |

exact

It takes **4.4722 (161/36)** rolls.

Note: A note.
`, Wiki: `
{| class="wikitable" style="text-align: right"
|+ Luck
|-
! t !! plain !! advantage
|-
| 1 || 100% || 100%
|-
| 2 || 99.75% || '''99.9994%'''
|-
| 20 || 5.25% || 10.0% ± 0.1%
|}

exact

It takes '''4.4722 (161/36)''' rolls.

Note: A note.
`} {
		got := written(t, r, f, Options{})
		expect(t, got, want)
		if strings.Contains(got, "A note.") != f.HoldsNotes() {
			t.Errorf("%s: HoldsNotes is wrong", f)
		}
	}
}

func TestJSON(t *testing.T) {
	tiny := num.Ratio(big.NewInt(1), new(big.Int).Exp(big.NewInt(10), big.NewInt(634), nil))
	r := &report.Report{Data: &report.Sweep{Labels: []string{"a\x1b\"é"}, Rows: slices.Values([]report.SweepRow{
		{At: []report.Field[num.Value]{{Name: "t", Value: num.Whole(1<<53 + 1)}}, Cells: []num.Figure{frac(700, 2), {}}, Leader: new(0)},
		{Cells: []num.Figure{num.Approx(0.25, math.Inf(1)), num.Approx(0, 1e-18), tiny.Mul(num.Approx(1, 1e-6))}},
	})}}
	expect(t, written(t, r, JSON, Options{}), `
{
  "version": 1,
  "command": "table",
  "labels": ["a\u001b\"é"],
  "rows": [
    {"at": {"t": 9007199254740993}, "cells": [{"value": 350, "exact": "350"}, null], "leader": 0},
    {"at": {}, "cells": [{"value": 0.25, "error": null}, {"value": 0, "error": 1e-18}, {"value": 1e-634, "error": 1.01e-640}], "leader": null}
  ],
  "notes": []
}
`)
}

// everywhere puts text in every place where a report can hold it.
func everywhere(text string) *report.Report {
	cells := table([]string{text, text}, []report.Cell{report.Text(text), report.Outcome(num.Text(text))})
	cells.Title, cells.Main = text, true
	d := overlay(report.Exactly, weighted(text, dice(2, 6)), weighted(text, dice(1, 6)), truth(text, 1, 2))
	d.Title, d.Unit = text, text
	r := of(report.Heading(text), report.Line{report.Text(text)}, report.Caption{report.Text(text)}, cells, d,
		&report.Tree{Title: text, Root: deepTree(text, 1)},
		&report.Curves{Title: text, X: report.Axis{Label: text}, Y: report.Axis{Label: text}, At: []float64{0, 1},
			Curves: []report.Curve{{Label: text, Y: []float64{0, 1}}}, Marks: []report.Mark{{Label: report.Line{report.Text(text)}}}},
		&report.Bars{Title: text, Axis: report.Axis{Label: text}, Bars: []report.Bar{{Label: text, Value: report.Count(1)}}},
		&report.Intervals{Title: text, Axis: report.Axis{Label: text}, Level: text, Rows: []report.Interval{{Label: text, High: 1}}},
		&report.Timeline{Title: text, Seconds: 1, Spans: []report.Span{{Label: text, End: 1}}},
		&report.HeatMap{Title: text, X: text, Y: text, Columns: []report.Cell{report.Text(text)}, Rows: []report.Cell{report.Text(text)},
			Cell: func(int, int) report.Cell { return report.Count(1) }})
	r.Notes = []fault.Note{fault.Notef("%s", text)}
	return r
}

func TestUsersTextStaysText(t *testing.T) {
	for f, markup := range map[Format][]string{
		Text:     nil,
		JSON:     nil,
		CSV:      {"\n=", ",=", `"=`},
		Markdown: {"<script", "[[", " || ", " *b*", " &amp;"},
		Wiki:     {"<script", "{{", "[[", "} ||", "''z", "\n=1", " &amp;"},
		SVG:      {"<script", " &amp; ", "style"},
	} {
		got := "\n" + written(t, everywhere(hostile), f, Options{})
		if !strings.Contains(got, "1+1") {
			t.Errorf("%s loses the text", f)
		}
		for _, s := range append(markup, "\x1b", "\u202e", "\xff", "\n| ''") {
			if strings.Contains(got, s) {
				t.Errorf("%s holds %q", f, s)
			}
		}
	}
}

func TestLinesCannotStartMarkup(t *testing.T) {
	for text, want := range map[string][2]string{
		"# a":            {`\# a`, "&#35; a"},
		"- a":            {`\- a`, "- a"},
		"* a":            {`\* a`, "&#42; a"},
		"1. a":           {`1\. a`, "1. a"},
		"> a":            {`\> a`, "> a"},
		"----":           {`\----`, "&#45;---"},
		"__TOC__ ~~~~":   {`\_\_TOC\_\_ \~\~\~\~`, "&#95;_TOC&#95;_ &#126;&#126;&#126;~"},
		"a * b >= c_d":   {"a * b >= c_d", "a * b >= c_d"},
		"d6!! <= 3 < 4":  {"d6!! <= 3 < 4", "d6&#33;! <= 3 < 4"},
		"http://example": {`http\://example`, "http&#58;//example"},
	} {
		for i, f := range []Format{Markdown, Wiki} {
			expect(t, written(t, of(report.Line{report.Text(text)}), f, Options{}), want[i]+"\n")
		}
	}
}

func FuzzText(f *testing.F) {
	for _, seed := range []string{hostile, "", " ", "-1", " @a", `"`, "a\u0301\u200d日本"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, clean := everywhere(text), glyphs.Clean(text)
		rows, err := csv.NewReader(strings.NewReader(written(t, r, CSV, Options{}))).ReadAll()
		if err != nil || len(rows) != 2 || rows[1][0] != clean && rows[1][0] != "'"+clean {
			t.Errorf("CSV reads back as %q, %v", rows, err)
		}
		back := html.UnescapeString(wiki{}.escape(clean))
		if back != clean {
			t.Errorf("wiki text reads back as %q", back)
		}
		checkPicture(t, r, 320)
		written(t, r, Markdown, Options{})
		written(t, r, Text, Options{Width: 30, Color: true})
	})
}

func TestCSVPicksOneTable(t *testing.T) {
	first := table([]string{"first"})
	main := &report.Table{Columns: []string{"main"}, Main: true, Hidden: true}
	coin := overlay(report.Exactly, weighted("d2", dice(1, 2)))
	summary := &report.Distribution{Series: coin.Series, Summary: true}
	expect(t, written(t, of(first, coin, main), CSV, Options{}), "main\n")
	expect(t, written(t, of(first, summary), CSV, Options{}), "first\n")
	expect(t, written(t, of(first, coin), CSV, Options{}), "label,value,exactly,at least,at most\nd2,1,0.5,1,0.5\nd2,2,0.5,0.5,1\n")
}

func TestNothingToWrite(t *testing.T) {
	for _, f := range []Format{CSV, SVG, PNG, "pdf"} {
		var b strings.Builder
		if err := Write(&b, of(report.Heading("only")), f, Options{}); !errors.Is(err, fault.Input) || b.Len() > 0 {
			t.Errorf("%s: wrote %q, with error %v", f, b.String(), err)
		}
	}
}

func TestFormatNames(t *testing.T) {
	for file, want := range map[string]Format{"a.b/Chart.PNG": PNG, "x.md": Markdown, "x.wiki": Wiki, "x.txt": Text, "svg": "", "x.pdf": ""} {
		if f, ok := FormatOf(file); f != want || ok != (want != "") {
			t.Errorf("FormatOf(%q) = %q, %v", file, f, ok)
		}
	}
}

func counting(n int, yielded *int) *report.Table {
	return &report.Table{Columns: []string{"n"}, Rows: func(yield func([]report.Cell) bool) {
		for *yielded = 0; *yielded < n && yield([]report.Cell{report.Count(*yielded)}); {
			*yielded++
		}
	}}
}

func TestDetailIsCutShort(t *testing.T) {
	long := counting(5000, new(0))
	long.Detail = true
	for f, want := range map[Format]string{Text: "49\n… and 4,950 more\n", Wiki: "199\n|}\n\n… and 4,800 more\n", CSV: "4999\n"} {
		got := written(t, of(long), f, Options{})
		if !strings.HasSuffix(got, want) {
			t.Errorf("%s ends %q", f, got[len(got)-40:])
		}
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, io.ErrShortWrite }

func TestWriteErrorEndsTheStream(t *testing.T) {
	yielded := 0
	outcomes := func(yield func(num.Value, num.Figure) bool) {
		for yielded < 1e6 && yield(num.Whole(1), frac(1, 2)) {
			yielded++
		}
	}
	r := of(overlay(report.Exactly, weighted("d6", dice(1, 6))))
	r.Data = &report.Odds{Answers: []report.Answer{{Outcomes: outcomes}}}
	for _, name := range Formats() {
		if err := Write(fullDisk{}, r, Format(name), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("%s: error %v", name, err)
		}
	}
	if yielded > 1e4 {
		t.Errorf("%d outcomes were asked for after the writer failed", yielded)
	}
}

// BenchmarkJSON writes a sum of thirty hits: 88,000 fractions of 700 bits.
func BenchmarkJSON(b *testing.B) {
	denominator := new(big.Int).Exp(big.NewInt(5*1136*1136), big.NewInt(30), nil)
	outcomes := func(yield func(num.Value, num.Figure) bool) {
		n := big.NewInt(7)
		for i := range int64(88000) {
			n = new(big.Int).Mul(n, big.NewInt(1<<61-1))
			if !yield(num.Whole(i), num.Ratio(n.Mod(n, denominator), denominator)) {
				return
			}
		}
	}
	r := &report.Report{Data: &report.Odds{Answers: []report.Answer{{Outcomes: outcomes}}}}
	for b.Loop() {
		if err := Write(io.Discard, r, JSON, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func TestParts(t *testing.T) {
	r := of(report.Sentence("It is {} or {}.", report.Chance(frac(1, 3)), report.Count(2).Highlight()),
		&report.Table{Hidden: true, Columns: []string{"n"}, Rows: counting(1, new(0)).Rows},
		counting(600, new(0)),
		overlay(report.Exactly, weighted("d2", dice(1, 2)), truth("coin", 1, 2)))
	parts := Parts(r, Options{Pixels: 300})
	var kinds []string
	for _, p := range parts {
		kinds = append(kinds, p.Kind)
	}
	if !slices.Equal(kinds, []string{"line", "table", "chart", "table", "outcomes"}) {
		t.Fatal(kinds)
	}
	want := []Run{{"It is 33.33% (1/3) or ", false}, {"2", true}, {".", false}}
	if !slices.Equal(parts[0].Runs, want) {
		t.Error(parts[0].Runs)
	}
	long := parts[1]
	if len(long.Columns[0].Cells) != 500 || long.Runs[0].Text != "… and 100 more" {
		t.Error(len(long.Columns[0].Cells), long.Runs)
	}
	if !strings.Contains(parts[2].SVG, `width="300"`) || parts[4].Columns[2].Cells[1].Text != "50%" {
		t.Error(parts[2:])
	}
}
