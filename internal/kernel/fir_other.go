//go:build !amd64 || purego

package kernel

func dense(out *tile, taps, src []float64) { denseGo(out, taps, src) }

func sparse(out *tile, taps []float64, at []uint8, src []float64) { sparseGo(out, taps, at, src) }

func addScaledFast(_, _ []float64, _ float64) int { return 0 }
