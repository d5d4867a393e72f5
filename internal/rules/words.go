package rules

import (
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/words"
)

func indexPlain(list []string, name string) int {
	if i := slices.Index(list, name); i >= 0 {
		return i
	}
	name = words.Key(name)
	return slices.IndexFunc(list, func(s string) bool { return words.Key(s) == name })
}

func names[T any](list []T, name func(T) string) []string {
	out := make([]string, len(list))
	for i, item := range list {
		out[i] = name(item)
	}
	return out
}

// nearest returns the valid name that word misspells or, failing that, the
// first that contains it.
func nearest(word string, valid []string) string {
	forms := names(valid, words.Key)
	word = words.Key(word)
	near := fault.Nearest(word, forms)
	for i, form := range forms {
		if near != "" && form == near || near == "" && len(word) > 3 && strings.Contains(form, word) {
			return valid[i]
		}
	}
	return ""
}

// suggest ends an error about an unknown word with what would work.
func suggest(word string, valid []string) string {
	if near := nearest(word, valid); near != "" {
		return "; did you mean " + near + "?"
	}
	if len(valid) == 0 {
		return "; none is defined"
	}
	return "; use " + words.List(valid, "or")
}

// hint is suggest for a list that may be too long to print.
func (p *Pack) hint(word string, valid []string) fault.Worder {
	if len(valid) > 12 && nearest(word, valid) == "" {
		return fault.Typed("; `luck games %s` lists them", p.ID)
	}
	return fault.Notef("%s", suggest(word, valid))
}

// RankText returns the effect's ranks as "1 to 6" or "4 and 12", or "" if it has none.
func (e *Effect) RankText() string {
	if n := len(e.Ranks); n > 2 && e.Ranks[n-1]-e.Ranks[0] == n-1 {
		return strconv.Itoa(e.Ranks[0]) + " to " + strconv.Itoa(e.Ranks[n-1])
	}
	return words.List(names(e.Ranks, strconv.Itoa), "and")
}

// Format returns x as a user would type it for this stat.
func (s *Stat) Format(x num.Rat) string {
	switch s.Unit {
	case Percent:
		return x.Mul(num.Int(100)).Decimal() + "%"
	case Switch:
		return strconv.FormatBool(x.Sign() > 0)
	default:
		return x.Decimal()
	}
}
