package kernel

import (
	"fmt"
	"testing"
)

// report adds the estimate of a cost function, and the error bound, to a benchmark's line.
func report(b *testing.B, estimate float64, r Result) {
	b.ReportMetric(estimate, "estimated-ns")
	b.ReportMetric(r.Rel*1e12, "rel-ppt")
}

func BenchmarkPlainLoop4096(b *testing.B) {
	x, y := named("noise", 4096), named("ramp", 4096)
	for b.Loop() {
		out := make([]float64, len(x)+len(y)-1)
		for i, p := range x {
			row := out[i:][:len(y)]
			for j, q := range y {
				row[j] += p * q
			}
		}
	}
}

func BenchmarkDirect4096(b *testing.B) {
	x, y := named("noise", 4096), named("ramp", 4096)
	for b.Loop() {
		if _, _, err := byFilter(b.Context(), make([]float64, len(x)+len(y)-1), x, y); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkConvolve(b *testing.B) {
	for _, c := range []struct {
		x, y   string
		nx, ny int
	}{
		{"flat", "flat", 6, 6}, {"ramp", "ramp", 20, 20}, {"ramp", "ramp", 6, 500}, {"ramp", "ramp", 549, 1136},
		{"noise", "ramp", 4096, 4096}, {"ramp", "ramp", 16384, 16384}, {"bell", "bell", 16384, 16384},
		{"ramp", "ramp", 1e6, 1e6}, {"bell", "bell", 1e6, 1e6}, {"flat", "ramp", 1e6, 1e6}, {"ramp", "bell", 3000, 1e6},
		{"bimodal", "bimodal", 1e5, 1e5}, {"gap", "gap", 1e5, 1e5}, {"sparse", "sparse", 1e5, 1e5}, {"parity", "parity", 1e5, 1e5},
	} {
		b.Run(fmt.Sprintf("%s%d*%s%d", c.x, c.nx, c.y, c.ny), func(b *testing.B) {
			x, y := named(c.x, c.nx), named(c.y, c.ny)
			var r Result
			for b.Loop() {
				r = must(Convolve(b.Context(), x, y))
			}
			report(b, ConvolveCost(c.nx, c.ny), r)
		})
	}
}

func BenchmarkPower(b *testing.B) {
	for _, c := range []struct {
		name string
		a    []float64
		n    int
	}{
		{"3d6", named("flat", 6), 3}, {"100d6", named("flat", 6), 100}, {"1000d6", named("flat", 6), 1000},
		{"100d100", named("flat", 100), 100}, {"1000d100", named("flat", 100), 1000}, {"1000000d6", named("flat", 6), 1e6},
		{"crit3", critHit(63, 1198), 3}, {"crit30", critHit(63, 1198), 30}, {"crit300", critHit(63, 1198), 300},
		{"narrowCrit30", critHit(1000, 1040), 30}, {"narrowCrit300", critHit(1000, 1040), 300},
		{"rareProc1000", rareProc(5000), 1000},
		{"coin1e6", []float64{0.36, 0.64}, 1e6}, {"coin1e10", []float64{0.36, 0.64}, 1e10},
	} {
		b.Run(c.name, func(b *testing.B) {
			var r Result
			for b.Loop() {
				r = must(Power(b.Context(), c.a, c.n))
			}
			report(b, PowerCost(c.a, c.n), r)
		})
	}
}

func BenchmarkKeep(b *testing.B) {
	for _, c := range []struct{ n, faces, k int }{{4, 6, 3}, {100, 20, 50}, {4, 1000, 3}, {1000, 20, 500}, {3000, 6, 2999}} {
		b.Run(fmt.Sprintf("%dd%dk%d", c.n, c.faces, c.k), func(b *testing.B) {
			a := named("flat", c.faces)
			var r Result
			for b.Loop() {
				r = must(Keep(b.Context(), a, c.n, c.k))
			}
			report(b, KeepCost(c.faces, c.n, c.k), r)
		})
	}
}

func BenchmarkPassage(b *testing.B) {
	for _, c := range []struct {
		name string
		a    []float64
		life int
	}{
		{"crit", critHit(63, 1198), 2000}, {"crit", critHit(63, 1198), 1e5}, {"crit", critHit(63, 1198), 3e6},
		{"narrowCrit", critHit(1000, 1040), 1e5}, {"wideCrit", critHit(6300, 119800), 1e6},
		{"miss", swing(0.7, 48), 600}, {"miss", swing(0.7, 48), 1e6}, {"drop", swing(0.0004, 1), 3},
	} {
		b.Run(fmt.Sprint(c.name, c.life), func(b *testing.B) {
			var r Result
			var err error
			for b.Loop() {
				r, _, err = Passage(b.Context(), c.a, c.life, 1e-30)
			}
			report(b, PassageCost(c.a, c.life), must(r, err))
		})
	}
}

func BenchmarkTail(b *testing.B) {
	terms := []Term{{named("flat", 6), 1, 1000}}
	for b.Loop() {
		if _, _, _, err := Tail(b.Context(), terms, 4900); err != nil {
			b.Fatal(err)
		}
	}
}
