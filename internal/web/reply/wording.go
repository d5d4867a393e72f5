package reply

import (
	"cmp"
	"strings"

	"github.com/luck/luck/internal/fault"
)

// Wording is that of the page, which has boxes and tabs where the command line has flags and commands.
func (q Question) Wording() fault.Wording {
	command := func(c fault.Command) string { return "“" + cmp.Or(q.Places[c], string(c)) + "”" }
	return fault.Wording{Setting: q.word, Command: command, Forms: true}
}

func fieldOf(o fault.Option) string { return strings.ReplaceAll(string(o), "-", "_") }

// word names an option by its box on the page. A limit has none.
func (q Question) word(s fault.Setting) string {
	limit, isLimit := strings.CutPrefix(string(s.Option), "max-")
	switch {
	case isLimit && q.Served:
		return "the server's limit on " + limit
	case isLimit:
		return "the luck program's limit on " + limit
	}
	label := "“" + cmp.Or(q.Labels[fieldOf(s.Option)], string(s.Option)) + "”"
	if s.Value == "" {
		return label
	}
	return label + ": " + s.Value
}
