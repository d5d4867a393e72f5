// Package kernel works on vectors of float64 chances: slices in, slices out,
// each with a proven error bound.
//
// Every entry of an input is 0, which means impossible, or lies between Floor
// and about 1, and the entries add up to about 1 at most. Inputs are never
// changed. A method is picked from the input alone, never from a clock or the
// number of cores, though the last bits may differ between kinds of processor.
// The only errors are those of the context, and fault.ErrLimit for a vector
// too long to allocate.
//
// # Direct sums
//
// A sum of positive products has no cancellation, so each entry is right to
// within one unit of 2^-53 for each rounding that a term goes through, however
// small the entry is. Summing in blocks of 128 keeps that count near 128+n/128.
// One factor is scaled by 2^1000, which makes every product a normal number: a
// result is zero only if it is impossible. Empty blocks are skipped, as are
// those that together cannot amount to one rounding. A common stride is divided
// out, and a uniform operand is a sliding window that never subtracts.
//
// # Tilted transforms
//
// A Fourier transform is off by about 1e-14 of its largest entry, everywhere,
// which destroys tails. Multiplying entry i by r^i commutes with convolution
// and moves the largest entry to any chosen place. So a result takes a dozen or
// so tilts, each with a transform only as long as its bulk needs. Each comes
// with a bound on its noise, computed from the data: rounding, from the
// transform's 4.34 units a level; what wraps round, by Chernoff's inequality;
// and what was dropped. An entry is kept only if the noise is under 1e-11 of it
// (4e-11 in Power and Passage), and Rel is the worst share that was kept.
//
// What no tilt proves is worked out directly: the last entries at each end, and
// valleys between modes. Impossible entries come from a separate count of the
// ways to each index. A power of two far clusters is taken one component at a time.
// Other deep valleys cost up to a direct convolution, which the cost functions
// do not foresee.
//
// Raising a spectrum to the n-th power multiplies its error by n, but leaves
// only a few dozen frequencies that matter. Those are evaluated again in double
// length, so Rel stays the same up to n = 1e12. Where Power must fall back on
// repeated squaring, Rel can be some tens of times n·2^-53.
//
// # The other questions
//
// Passage reads the chance that hit n kills as one coefficient of a product,
// which is an inner product of spectra. One tilt serves a run of n, at one
// multiplication for each frequency that matters. Misses are left out, and put
// back as a binomial mixture. Keep conditions on the k-th highest face, and
// sums only positive terms. Tail tilts every term so that the threshold is the
// mean, and carries the scale in a number with a 64-bit exponent.
package kernel
