// Package markov finds, packs, stores and solves states. It knows no syntax.
//
// A [Model] explores the states that some rule leads to, into a [Graph]. That is
// solved as a Markov chain that keeps a running total ([Graph.Repeat], [Graph.Absorb]),
// or as a decision process ([Graph.Maximize]). A [Horizon] is a decision process whose
// states need no exploring, and package passage has the chain that only counts down.
//
// # Methods
//
// A small chain is solved in fractions. A large one is solved in floats by whatever is fast, and
// the result is then proved by a check that allows for rounding. No bound is read off the size
// of a last step.
//
//   - [Graph.Passes]: backward induction, bounded by the sum of each pass's rounding. Once some
//     passes add alike to every state, the rest is a multiplication.
//   - [Graph.Totals]: the strongly connected components in order and, within one, policy iteration
//     with BiCGSTAB. One sweep confirms an upper and a lower guess.
//   - [Graph.Rates]: the same in each maximal end component, bounded by the least and the greatest
//     residual; then a total, for the one in which play ends. A ratio takes Dinkelbach's method.
//   - [Graph.Until]: the characteristic function of the damage so far, carried through the chain,
//     so that the life is no part of the state.
//   - A variance is the mean total of the squares of each move's surprise.
//
// Where that leaves a bound wider than 1 part in 1e10, state elimination is tried, which keeps
// the relative error small but is affordable only for some thousands of states.
//
// Timers that do not bear on each other are multiplied all the same. Where play settles in ways
// that gain differently, every pass is worked through, and each adds about 1e-15 to the bound.
package markov
