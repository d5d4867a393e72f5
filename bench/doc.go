// Command bench measures luck beside other tools, checks that their answers agree, and prints
// the tables of docs/benchmarks.md. It downloads nothing. Its exit status is 1 if a section
// could not run or an answer disagreed.
//
//	go run ./bench -icepool ../icepool/src
//	go run ./bench -sections flint,numpy -workloads 1000d6
//
// Times are by the clock, so use a quiet machine. Both sides report the least of five timings (25
// for a whole process of luck or grep), and of fewer when they are slow. A timing in process is
// the mean of a batch of calls, so it includes garbage collection. Peak memory is the greatest
// resident size. The kernels have benchmarks of their own:
//
//	go test -run '^$' -bench . ./internal/nat ./internal/kernel
//
// # Icepool
//
// The sections icepool and pools need Python 3.11 or later, and Icepool 2.2.2 through -icepool or
// PYTHONPATH. luck is timed through its public API. Icepool caches results, so each of its timings
// is the first call in a new process, which is limited to 3 GB on Linux. The two means must be the
// same fraction, or equal to nine digits where luck's is not exact. For htk_mean_miss, Icepool
// computes only the mean, and luck the distribution up to a cut.
//
// A whole process is "luck FILE --summary --exact" (without --exact for the three workloads that
// are not), beside Python's start, the import from bytecode, the workload and its mean.
//
// # Fights
//
// Each example is run as it stands, and --play best includes the search for a short list. Sampling
// is for the example's own length, or else five minutes. The fights needed, of two builds together,
// for a two-sided test at 5% to find a change of 0.1% four times in five are
// 4 × (2.80 × sd / (0.001 × mean))², from the exact mean and sd. That takes the two samples as
// independent; sharing their random numbers can need fewer. A trial's mean must lie within two of
// its intervals of the exact one.
//
// # States
//
// This needs PRISM 4.10, on the path or through -prism; an empty value leaves it out. The Go program
// in bench/reference needs about 3 GB at ten million states. It iterates until little changes, with
// no bound, and its mean must agree with that of "luck FILE --mean" within luck's bound plus nine digits.
//
// PRISM runs the .prism twin of each file in its sparse engine, with -epsilon 1e-10, and with the
// query and the quickest method that prism.go lists. Its mean must be within 1e-6 of luck's. It has no
// long-run reward for a decision process.
//
// The workloads named _1m and _10m run under the default limit on memory. The Go program counts their
// states and checks two of their means; the three rates rest on luck's own bound.
//
// # FLINT and numpy
//
// FLINT needs cc and its headers (libflint-dev on Debian). The quicker of fmpz_poly_pow and
// fmpz_poly_pow_multinomial counts.
//
// numpy comes from the Python that -python names, and should have OpenBLAS or MKL. It and luck's
// kernels both start from each roll's chances. "Direct" is the quicker of adding one roll at a time
// and repeated squaring. The FFT is one rfft for each roll and one irfft.
//
// # Logs
//
// The sections log and growth need room in the temporary directory for 500 MB. What luck counts must
// equal what the generator wrote. grep counts "Critical" in EverQuest's log, and "SPELL_DAMAGE" in World
// of Warcraft's, where about half the lines are attacks.
package main
