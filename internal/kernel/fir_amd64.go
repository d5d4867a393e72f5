//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../fir_amd64.s

func hasAVX2() bool { return cpu.X86.HasAVX2 && cpu.X86.HasFMA }

// dense is denseGo at the machine's best speed. There must be some taps.
func dense(out *tile, taps, src []float64) {
	if hasAVX2() {
		denseAVX2(out, taps, src[:len(taps)+tileLen-1])
	} else {
		denseGo(out, taps, src)
	}
}

// sparse is sparseGo at the machine's best speed. There must be some taps.
func sparse(out *tile, taps []float64, at []uint8, src []float64) {
	if hasAVX2() {
		sparseAVX2(out, taps, at, src[:int(at[len(taps)-1])+tileLen])
	} else {
		sparseGo(out, taps, at, src)
	}
}

// addScaledFast does the first entries of AddScaled, and returns how many. There must be a round of them.
func addScaledFast(dst, src []float64, c float64) int {
	n := len(src) / scaledRound * scaledRound
	if !hasAVX2() {
		return 0
	}
	addScaledAVX2(dst[:n], src[:n], c, Floor/2/min(c, 1), Floor)
	return n
}

//go:noescape
func addScaledAVX2(dst, src []float64, c, least, floor float64)

//go:noescape
func denseAVX2(out *[80]float64, taps, src []float64)

//go:noescape
func sparseAVX2(out *[80]float64, taps []float64, at []uint8, src []float64)
