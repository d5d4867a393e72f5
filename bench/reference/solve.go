package main

import "math"

type state [5]int16

// A step lists a state's actions: it calls act with each one's mean gain, and then move for each outcome.
type step func(s state, act func(gain float64), move func(to state, p float64))

// A model holds compressed sparse rows. State 0 is the start.
type model struct {
	states         []state
	actions, moves []int32
	gain, p        []float64
	to             []int32
}

func explore(start state, next step) *model {
	m, index := &model{states: []state{start}}, map[state]int32{start: 0}
	act := func(gain float64) { m.gain, m.moves = append(m.gain, gain), append(m.moves, int32(len(m.to))) }
	move := func(to state, p float64) {
		if p == 0 {
			return
		}
		i, seen := index[to]
		if !seen {
			i = int32(len(m.states))
			index[to], m.states = i, append(m.states, to)
		}
		m.to, m.p = append(m.to, i), append(m.p, p)
	}
	for i := 0; i < len(m.states); i++ { //nolint:intrange // the list grows
		m.actions = append(m.actions, int32(len(m.gain)))
		next(m.states[i], act, move)
	}
	m.actions, m.moves = append(m.actions, int32(len(m.gain))), append(m.moves, int32(len(m.to)))
	return m
}

// value is the best that state s can do, if each state is worth v afterwards.
func (m *model) value(s int, v []float64) float64 {
	best := math.Inf(-1)
	for a := m.actions[s]; a < m.actions[s+1]; a++ {
		x := m.gain[a]
		for k := m.moves[a]; k < m.moves[a+1]; k++ {
			x += m.p[k] * v[m.to[k]]
		}
		if x > best {
			best = x
		}
	}
	return best
}

// turns is the length of a fight.
const turns = 300

// horizon is backward induction over those turns.
func (m *model) horizon() float64 {
	v, w := make([]float64, len(m.states)), make([]float64, len(m.states))
	for range turns {
		for s := range w {
			w[s] = m.value(s, v)
		}
		v, w = w, v
	}
	return v[0]
}

// rate is relative value iteration, damped so that periodic chains settle.
func (m *model) rate() float64 {
	v, w := make([]float64, len(m.states)), make([]float64, len(m.states))
	for {
		low, high := math.Inf(1), math.Inf(-1)
		for s := range w {
			d := m.value(s, v) - v[s]
			low, high, w[s] = min(low, d), max(high, d), v[s]+d/2
		}
		if high-low < 1e-10*math.Abs(high) {
			return (low + high) / 2
		}
		for s := range v {
			v[s] = w[s] - w[0]
		}
	}
}

// total is Gauss-Seidel with over-relaxation, until nothing moves. A state with no action is worth end(s).
func (m *model) total(omega float64, end func(state) float64) float64 {
	v := make([]float64, len(m.states))
	for change := 1.0; change > 1e-13; {
		change = 0
		for s := len(v) - 1; s >= 0; s-- {
			if m.actions[s] == m.actions[s+1] {
				v[s] = end(m.states[s])
				continue
			}
			d := m.value(s, v) - v[s]
			v[s], change = v[s]+omega*d, max(change, math.Abs(d)/max(1, math.Abs(v[s])))
		}
	}
	return v[0]
}
