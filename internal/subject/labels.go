package subject

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/syntax"
)

// A program whose text is longer is labelled by its answer. A brief label is cut to its width too.
const (
	longestName = 100
	briefWidth  = 48
)

// inlineName returns the name of a program that was given as text. It has none if
// its answers say it better.
func (l *Loader) inlineName(text string, program *syntax.Program) string {
	long := strings.Contains(text, "\n") || utf8.RuneCountInString(text) > longestName
	shows := (&Subject{Program: program}).shows()
	switch {
	case len(shows) == 0, !l.Brief && long, l.Brief && (len(shows) != 1 || shows[0].Label != ""):
		return ""
	case l.Brief && (long || glyphs.Columns(text) > briefWidth):
		return l.label(shows[0])
	}
	return text
}

// label returns what an answer is called by itself.
func (l *Loader) label(show *syntax.Show) string {
	if l.Brief && show.Label == "" {
		return glyphs.Terminal().Shorten(showLabel(show), briefWidth)
	}
	return showLabel(show)
}

// rename gives the subjects the user's names.
func (l *Loader) rename() error {
	if len(l.Names) > len(l.Subjects) {
		return fault.Inputf("%s names the subjects in order, and %q has none left to name; to name one of a program's answers, write show \"name\": in it",
			option("label"), l.Names[len(l.Subjects)])
	}
	for i, name := range l.Names {
		if l.renamed(i) {
			named := *l.Subjects[i]
			named.name, l.Subjects[i] = strings.TrimSpace(name), &named
		}
	}
	return nil
}

func (l *Loader) renamed(i int) bool { return i < len(l.Names) && strings.TrimSpace(l.Names[i]) != "" }

// shows returns the statements that give s's answers, in order. An objective is
// given as the show of its value. They come from the tree, since a subject is
// labelled before it has all its values, and so before it can be compiled.
func (s *Subject) shows() (shows []*syntax.Show) {
	for _, stmt := range s.Program.Stmts {
		switch stmt := stmt.(type) {
		case *syntax.Show:
			shows = append(shows, stmt)
		case *syntax.Objective:
			shows = append(shows, &syntax.Show{Value: stmt.Value})
		}
	}
	return shows
}

// Answers returns how many answers s has.
func (s *Subject) Answers() int { return len(s.shows()) }

// Title names s in a message or a heading.
func (s *Subject) Title() string {
	if s.name != "" {
		return s.name
	}
	shows := s.shows()
	return showLabel(shows[len(shows)-1])
}

func showLabel(show *syntax.Show) string {
	if show.Label != "" {
		return show.Label
	}
	return syntax.Format(show.Value)
}

// Labels returns a different label for each answer of each subject, in order.
// A lone answer takes its subject's name, unless it has a label of its own and
// the user gave no name.
func (l *Loader) Labels() []string {
	var all, owners []string
	for i, s := range l.Subjects {
		shows := s.shows()
		for _, show := range shows {
			label := s.name
			switch {
			case l.renamed(i) && len(shows) > 1:
				label = l.label(show) + " (" + s.name + ")"
			case !l.renamed(i) && (len(shows) > 1 || show.Label != "" || label == ""):
				label = l.label(show)
			}
			all, owners = append(all, label), append(owners, s.name)
		}
	}
	count := map[string]int{}
	for _, label := range all {
		count[label]++
	}
	seen := map[string]int{}
	for i, label := range all {
		if count[label] > 1 && len(l.Subjects) > 1 && owners[i] != "" && owners[i] != label && !strings.HasSuffix(label, "("+owners[i]+")") {
			all[i] += " (" + owners[i] + ")"
		}
		seen[all[i]]++
		if seen[all[i]] > 1 {
			all[i] += " #" + strconv.Itoa(seen[all[i]])
		}
	}
	return all
}

// Counterparts returns, for each answer in the order of [Loader.Labels], the index of
// the one with which it is compared. That is its own if there is none.
//
// The answers of a lone subject are each compared with its first. With several
// subjects, an answer is compared with the same answer of the first subject.
func (l *Loader) Counterparts() []int {
	first := l.Subjects[0].shows()
	all := make([]int, len(first))
	if len(l.Subjects) == 1 {
		return all
	}
	for i := range all {
		all[i] = i
	}
	for _, s := range l.Subjects[1:] {
		for _, k := range pair(first, s.shows()) {
			if k < 0 {
				k = len(all)
			}
			all = append(all, k)
		}
	}
	return all
}

// pair returns, for each of a rival's shows, the index of its like among the first subject's, or -1.
func pair(first, rival []*syntax.Show) []int {
	key := func(show *syntax.Show) string {
		if show.Label != "" {
			return strings.ToLower(strings.TrimSpace(show.Label))
		}
		return syntax.Format(show.Value)
	}
	free := map[string][]int{}
	for k, show := range first {
		free[key(show)] = append(free[key(show)], k)
	}
	pairs, taken := slices.Repeat([]int{-1}, len(rival)), make([]bool, len(first))
	for i, show := range rival {
		if like := free[key(show)]; len(like) > 0 {
			pairs[i], taken[like[0]], free[key(show)] = like[0], true, like[1:]
		}
	}
	// What has no namesake goes by its place, unless labels say that the two differ.
	for i, show := range rival {
		switch {
		case pairs[i] >= 0:
		case len(first) == 1 && !taken[0] && (len(rival) == 1 || first[0].Label == ""):
			pairs[i] = 0
		case len(first) == len(rival) && !taken[i] && show.Label == "" && first[i].Label == "":
			pairs[i] = i
		}
	}
	return pairs
}
