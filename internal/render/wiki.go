package render

import (
	"strconv"
	"strings"
)

// wiki is MediaWiki's markup.
type wiki struct{}

// escape uses character references, which hold in any context and cannot be
// closed early as <nowiki> can.
func (wiki) escape(text string) string {
	rest := strings.TrimLeft(text, " ")
	return text[:len(text)-len(rest)] + escapeWhere(rest, func(before, c, after byte) bool {
		switch c {
		case '|', '{', '}', '[', ']':
			return true
		case '\'':
			return before == 0 || after == 0 || after == c
		case '!', '~', '_':
			return after == c
		case '<', '&':
			return after != ' ' && after != '='
		case ':':
			return before == 0 || after == '/'
		case '*', '#', ';':
			return before == 0
		case '=':
			return before == 0 || after == 0
		case '-':
			return before == 0 && after == c
		}
		return false
	}, func(c byte) string { return "&#" + strconv.Itoa(int(c)) + ";" })
}

func (wiki) strong(s string) string { return "'''" + s + "'''" }

func (wiki) heading(s string) string { return "== " + s + " ==" }

func (wiki) item(depth int, s string) string { return strings.Repeat("*", depth+1) + " " + s }

func (wiki) verbatim(text string) string {
	return "<pre>\n" + strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(text) + "\n</pre>"
}

// table aligns the whole table right if most columns are figures, so that only
// the exceptions need an attribute.
func (w wiki) table(out *output, t Part) {
	numeric := 0
	for _, c := range t.Columns {
		if c.Numeric {
			numeric++
		}
	}
	right := 2*numeric > len(t.Columns)
	out.print(`{| class="wikitable"`)
	if right {
		out.print(` style="text-align: right"`)
	}
	if t.Title != "" {
		out.print("\n|+ ", w.escape(t.Title))
	}
	separator := "\n|-\n! "
	for _, c := range t.Columns {
		out.print(separator, w.escape(c.Name))
		separator = " !! "
	}
	for row := range t.Columns[0].Cells {
		separator = "\n|-\n| "
		for _, c := range t.Columns {
			out.print(separator)
			if right && !c.Numeric {
				out.print(`style="text-align: left" | `)
			}
			out.print(markUp(w, c.Cells[row]))
			separator = " || "
		}
	}
	out.print("\n|}\n")
}
