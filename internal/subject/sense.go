package subject

import (
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/syntax"
)

// Senses returns what each of s's answers means to a player. Outside a game that is nothing.
func (s *Subject) Senses() []rules.Sense {
	switch {
	case s.Build == nil:
		return make([]rules.Sense, s.Answers())
	case s.IsFight() && s.Fight.Life.Sign() > 0:
		return []rules.Sense{s.Build.FightSense().Reversed()}
	case s.IsFight():
		return []rules.Sense{s.Build.FightSense()}
	}
	var stmts []syntax.Stmt
	for _, c := range s.bindings {
		stmts = append(stmts, &syntax.Assign{Name: syntax.Name{Name: c.Name}, Op: c.Op, Value: c.Value})
	}
	var answers []syntax.Expr
	for _, show := range s.shows() {
		answers = append(answers, show.Value)
	}
	return s.Build.Senses(append(stmts, s.Program.Stmts...), answers...)
}

// Senses returns that of each answer, in the order of [Loader.Labels].
func (l *Loader) Senses() (senses []rules.Sense) {
	for _, s := range l.Subjects {
		senses = append(senses, s.Senses()...)
	}
	return senses
}
