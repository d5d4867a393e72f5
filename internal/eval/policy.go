package eval

import (
	"math"
	"slices"

	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// A Decision is best play at one choose, as a table.
type Decision struct {
	Name    string   // of the let
	Options []string // as written
	Columns []string // the names that matter; a repeat's counter is "rounds left"
	Rows    []DecisionRow
}

// A DecisionRow is one situation that best play can reach.
type DecisionRow struct {
	State  []num.Value // by column
	Choice int
	Tied   []int // all the options that are as good, Choice among them
}

// A policy says which option a decision takes.
type policy struct {
	choices map[string]int // by situationKey
	table   Decision
}

// adopt records a solution in the program's decisions.
func (p *planner) adopt(best *solver) {
	if p.unsure || p.unbounded {
		p.m.optimum = best.worth[0].Mul(num.Exactly(num.Int(int64(p.objective.Goal))))
	}
	if p.unbounded {
		p.m.optimum = p.m.optimum.Widen(math.Inf(1))
	}
	p.m.policies = map[*ir.Var]*policy{}
	for s, numbers := range p.numbers {
		if s.Kind != ir.Assign {
			continue
		}
		policy := &policy{choices: numbers, table: Decision{Name: s.Var.Name}}
		p.m.policies[s.Var] = policy
		for key, i := range numbers {
			numbers[key] = max(best.choice[i], 0)
		}
		for _, option := range s.Value.Args {
			policy.table.Options = append(policy.table.Options, option.Text())
		}
		for _, i := range s.Known {
			policy.table.Columns = append(policy.table.Columns, p.m.prog.Main.Vars[i].Name)
		}
	}
	reached := make([]bool, len(p.situations))
	for queue := []int{0}; len(queue) > 0; queue = queue[1:] {
		at, choice := &p.situations[queue[0]], max(best.choice[queue[0]], 0)
		for _, m := range at.actions[choice].moves {
			if !reached[m.To] {
				reached[m.To], queue = true, append(queue, m.To)
			}
		}
		if at.at != nil && at.at.Chooses() && !slices.ContainsFunc(at.slots, func(s slot) bool { return s.v.Cut() }) {
			row := DecisionRow{Choice: choice, Tied: best.tied[queue[0]]}
			for _, i := range at.at.Known {
				row.State = append(row.State, at.slots[i].v)
			}
			p.m.policies[at.at.Var].table.Rows = append(p.m.policies[at.at.Var].table.Rows, row)
		}
	}
}

// decisions returns the tables of the decisions that best play reaches, in order.
func (m *machine) decisions() (tables []Decision) {
	ir.Walk(m.prog.Main.Body, func(s *ir.Stmt) {
		if policy := m.policies[s.Var]; s.Chooses() && len(policy.table.Rows) > 0 {
			slices.SortFunc(policy.table.Rows, func(a, b DecisionRow) int { return slices.CompareFunc(a.State, b.State, num.Value.Compare) })
			tables = append(tables, policy.table)
		}
	})
	return tables
}

// option returns the option that a decision takes, given the program's slots.
func (m *machine) option(s *ir.Stmt, slots []slot) int {
	m.key = situationKey(m.key[:0], slots, s.Known)
	return m.policies[s.Var].choices[string(m.key)]
}

// follow runs a decision by its policy.
func (m *machine) follow(s *ir.Stmt, f *frame, worlds []world) (out []world) {
	byOption := make([][]world, len(s.Value.Args))
	for _, w := range m.force(s.Span, f, worlds, s.Known) {
		k := m.option(s, w.slots)
		byOption[k] = append(byOption[k], w)
	}
	for k, option := range s.Value.Args {
		out = append(out, m.assign(s, option, f, byOption[k])...)
	}
	return out
}
