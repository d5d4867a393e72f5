// Package eval runs a compiled program exactly, over every branch at once.
//
// # The machine
//
// The machine carries a list of worlds, the possible values of the live names, through the
// statements. Equal worlds merge after each. These keep the list short, so that a program
// written the obvious way is fast:
//
//   - A name is dropped after its last use.
//   - A name holds a whole distribution, and is split into worlds only when a statement needs
//     its value twice. So total += d6 is a convolution.
//   - A def is evaluated once for each set of arguments.
//   - A loop or a decision is stated to package markov. One with too many states, or with wide
//     names, is run turn by turn.
//   - A question about pools goes to package multiset, or to package dice if it is a lone
//     total, count or rank.
//
// The tree of "luck explain" is recorded from this same evaluation. Package sample shares only
// the program, and asks here only for best play and for statistics that a run computes with,
// so tests can set the one against the other.
//
// # Compiled loops
//
// A program with a loop has a second route, through package vm, and route.go picks. Compiled code
// is tried first unless the distribution of a repeat is wanted, and gives way as soon as the
// machine is plainly the better. Its state leaves out accumulators, whose gains ride on the
// moves; the count of a loop that only counts; and names that are constant or never read again.
//
// # Loops that are cut
//
// A loop that is too large to be exact is pruned: states and totals of negligible chance join
// the cut. If the cut blurs a mean, or a chance that is asked for, the run starts again with a
// finer one. To bound a mean, two things are proved of what was cut. The first is how many
// passes are left, by one of these:
//
//   - From any state, the loop ends within a few passes with some least chance.
//   - A sum that the condition compares drifts toward its limit.
//   - The names that steer the loop have finitely many states, or their differences do.
//
// The second is that each name grows no faster than a polynomial in the passes. Without both,
// the mean has no bound, and says so.
package eval
