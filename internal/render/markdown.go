package render

import (
	"strings"

	"github.com/luck/luck/internal/glyphs"
)

// markdown is GitHub's dialect, which has tables.
type markdown struct{}

// escape leaves alone what cannot be markup where it stands, such as the signs
// of "a * b >= crit_chance", so that the source stays readable.
func (markdown) escape(text string) string {
	text = escapeWhere(text, func(before, c, after byte) bool {
		switch c {
		case '\\', '`', '[', ']', '|', '~', '$':
			return true
		case '*':
			return before != ' ' || after != ' '
		case '_':
			return !isAlphanumeric(before) || !isAlphanumeric(after)
		case '<', '&':
			return after != ' ' && after != '='
		case ':':
			return after == '/'
		case '#':
			return before == 0 || after == 0
		}
		return false
	}, func(c byte) string {
		if c == '<' {
			return "&lt;"
		}
		return `\` + string(c)
	})
	// What would start a quotation, a list or a rule.
	rest := strings.TrimLeft(text, " ")
	if strings.HasPrefix(rest, ">") || strings.HasPrefix(rest, "- ") || strings.HasPrefix(rest, "+ ") || strings.HasPrefix(rest, "--") || strings.HasPrefix(rest, "* ") || strings.HasPrefix(rest, "#") {
		return text[:len(text)-len(rest)] + `\` + rest
	}
	mark := strings.TrimLeft(rest, "0123456789")
	if mark != rest && (strings.HasPrefix(mark, ". ") || strings.HasPrefix(mark, ") ")) {
		return text[:len(text)-len(mark)] + `\` + mark
	}
	return text
}

func (markdown) strong(s string) string { return "**" + strings.TrimSpace(s) + "**" }

func (markdown) heading(s string) string { return "## " + s }

func (markdown) item(depth int, s string) string { return strings.Repeat("  ", depth) + "- " + s }

func (markdown) verbatim(text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + "\n" + text + "\n" + fence
}

// table pads its columns, so that it can be read unrendered too.
func (m markdown) table(out *output, t Part) {
	if t.Title != "" {
		out.print(m.strong(m.escape(t.Title)), "\n\n")
	}
	texts, widths := make([][]string, len(t.Columns)), make([]int, len(t.Columns))
	for i, c := range t.Columns {
		texts[i] = []string{m.escape(c.Name), "---"}
		for _, e := range c.Cells {
			texts[i] = append(texts[i], markUp(m, e))
		}
		widths[i] = min(60, int(glyphs.Terminal().Widest(texts[i])))
		texts[i][1] = strings.Repeat("-", widths[i])
		if c.Numeric {
			texts[i][1] = texts[i][1][1:] + ":"
		}
	}
	for row := range texts[0] {
		for i, c := range t.Columns {
			out.print("| ", pad(texts[i][row], widths[i], c.Numeric), " ")
		}
		out.print("|\n")
	}
}
