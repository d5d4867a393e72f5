package subject

import (
	"strconv"

	"github.com/luck/luck/internal/syntax"
)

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
// A lone answer takes its subject's name, unless it has a label of its own.
func (l *Loader) Labels() []string {
	var all, owners []string
	for _, s := range l.Subjects {
		shows := s.shows()
		for _, show := range shows {
			label := s.name
			if len(shows) > 1 || show.Label != "" || label == "" {
				label = showLabel(show)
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
		if count[label] > 1 && len(l.Subjects) > 1 && owners[i] != "" && owners[i] != label {
			all[i] += " (" + owners[i] + ")"
		}
		seen[all[i]]++
		if seen[all[i]] > 1 {
			all[i] += " #" + strconv.Itoa(seen[all[i]])
		}
	}
	return all
}
