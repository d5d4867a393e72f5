// Package sample runs a compiled program along one random path at a time: a few
// times to show the dice, or many times to estimate its answers.
//
// A program is turned into closures once. They work in machine integers where they
// can, and in [num.Value] otherwise, so every run is exact arithmetic on random draws.
//
// # Estimates
//
// The limit of work holds for each run, and memory does not grow with their number: past 100,000
// different outcomes, the quantiles come from that many runs. Package stats has the 95% intervals
// of a mean, a chance and a standard deviation. Besides those:
//
//   - A change between two subjects, which share their seed, comes from blocks of runs compared in pairs.
//   - Arithmetic on statistics, as in mean(a) / mean(b), is done on their intervals, which errs wide.
//     A statistic that the runs compute with, as in d20 > mean(d20), is worked out exactly.
//   - A rate shares its passes among 64 runs, and its interval comes from their spread. Each first warms
//     up for a random number of passes, 1,000 at least. A rate that is still drifting gets no interval.
package sample
