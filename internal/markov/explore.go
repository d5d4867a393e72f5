package markov

import (
	"math"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
)

// ErrTooLarge is the error of an exploration that passes its [Bounds].
var ErrTooLarge = fault.Limitf("there are more states than the limit")

// A Model is the states of some rule, and what is known of their choices. It
// expands each state once, however often it is explored.
type Model struct {
	*Space
	calc *dist.Calc
	held budget.Holding // for all of it, and the last graph that it gave

	known   *Graph  // the choices of the states that were expanded, in that order
	rows    []int32 // by state: its place in known plus 1, or 0
	numbers []int32 // by state, during an exploration: its number in the graph plus 1, or 0
}

// NewModel returns a model whose states have so many columns. It must be released.
func NewModel(calc *dist.Calc, columns int) *Model {
	return &Model{Space: NewSpace(columns), calc: calc, held: calc.Account().Hold(), known: newGraph()}
}

// Release takes m's memory off the account.
func (m *Model) Release() { m.held.Release() }

// Bounds limit an exploration.
type Bounds struct {
	Depth int // in moves from the start; the states that far off are left as ends
	// The most that the model may come to hold.
	States, Moves int
	Bytes         int // of the big numbers in its states
	// Past so many states, if not 0, it gives up once they are on course for too many, or for a long walk.
	Hopeful int
}

// Explore returns the graph of the states that can be reached from start, numbered
// breadth first. Expand gives the choices of a state, and adds to the model's Space
// the states that they lead to. If it is nil, states that were never expanded are ends.
func (m *Model) Explore(start []Move, b Bounds, expand func(state int) ([]Choice, error)) (*Graph, error) {
	g := newGraph()
	defer func() {
		for _, state := range g.Origin {
			m.numbers[state] = 0
		}
	}()
	for _, move := range start {
		g.Start = append(g.Start, Move{m.number(g, move.To), move.Part})
	}
	for depth := 0; depth < b.Depth && g.Len() < len(g.Origin); depth++ {
		fresh := g.Origin[g.Len():]
		left := float64(b.Depth - depth)
		states, work := float64(g.Len())+float64(len(fresh))*left, 100*float64(len(g.to))*left
		if b.Hopeful > 0 && g.Len() > b.Hopeful && (states > float64(b.States) || work > longRepeat) {
			return nil, ErrTooLarge
		}
		for _, state := range fresh {
			if expand == nil && m.rows[state] == 0 {
				g.endState()
				continue
			}
			if err := m.expand(int(state), expand); err != nil {
				return nil, err
			}
			if m.Len() > min(b.States, math.MaxInt32/2) || len(m.known.to) > min(b.Moves, math.MaxInt32/2) || m.large > b.Bytes {
				return nil, ErrTooLarge
			}
			if err := m.copyRow(g, int(m.rows[state])-1); err != nil {
				return nil, err
			}
		}
	}
	for g.Len() < len(g.Origin) {
		g.endState()
	}
	return g, nil
}

// number returns a state's number in g, to which it may be new.
func (m *Model) number(g *Graph, state int) int {
	m.grow(state + 1)
	if m.numbers[state] == 0 {
		g.Origin = append(g.Origin, int32(state))
		m.numbers[state] = int32(len(g.Origin))
	}
	return int(m.numbers[state]) - 1
}

// grow makes room for so many states.
func (m *Model) grow(states int) {
	m.rows, m.numbers = padded(m.rows, states), padded(m.numbers, states)
}

// padded returns list with zeros added, up to a length of n.
func padded[T any](list []T, n int) []T { return append(list, make([]T, max(0, n-len(list)))...) }

func (m *Model) expand(state int, expand func(state int) ([]Choice, error)) error {
	if m.rows[state] != 0 {
		return nil
	}
	choices, err := expand(state)
	if err != nil {
		return err
	}
	for _, c := range choices {
		for _, move := range c.Moves {
			m.known.addMove(move.To, move.Part)
		}
		m.known.endChoice(c.Reward)
	}
	m.known.endState()
	m.rows[state] = int32(m.known.Len())
	return nil
}

// copyRow adds to g the next state, with the choices in a row of known.
func (m *Model) copyRow(g *Graph, row int) error {
	before := len(g.to)
	for c, end := m.known.choices(row); c < end; c++ {
		to, part := m.known.moves(c, c+1)
		for k := range to {
			g.addMove(m.number(g, int(to[k])), m.known.parts.list[part[k]])
		}
		g.endChoice(m.known.rewardOf(c))
	}
	g.endState()
	shared := float64(g.large)
	if err := m.held.Resize(float64(m.Bytes()+8*cap(m.rows)) + m.known.bytes() + g.bytes() - shared); err != nil {
		return err
	}
	return m.calc.Spend(float64(300 + 200*(len(g.to)-before)))
}

func (g *Graph) rewardOf(choice int) num.Figure { return g.rewards.list[g.reward[choice]] }
