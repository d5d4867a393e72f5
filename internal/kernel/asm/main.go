// Command asm writes the AVX2 loops of package kernel. It is a module of its
// own so that luck does not depend on avo. Run `go generate` in the package.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes       = 4  // float64s in a register
	sums        = 10 // registers of outputs, enough to hide the latency of two FMA units
	tileLen     = 80 // as in package kernel
	tapRound    = 16 // likewise
	scaledRound = 16 // likewise
)

func main() {
	build.ConstraintExpr("!purego")
	dense()
	sparse()
	sweep()
	addScaled()
	build.Generate()
}

// dense takes together the taps that lie a whole register apart. They read the
// same vectors of src, so 13 loads feed 40 multiplications.
func dense() {
	build.TEXT("denseAVX2", build.NOSPLIT, "func(out *[80]float64, taps, src []float64)")
	tile(func(acc []reg.VecVirtual, src reg.Register) {
		taps, count := load("taps")
		at := build.GP64()
		build.MOVQ(src, at)
		build.Label("round")
		for phase := range lanes {
			var weights [tapRound / lanes]reg.VecVirtual
			for q := range weights {
				weights[q] = build.YMM()
				build.VBROADCASTSD(entry(taps, phase+lanes*q), weights[q])
			}
			for v := range sums + len(weights) - 1 {
				x := build.YMM()
				build.VMOVUPD(entry(at, phase+lanes*v), x)
				for q, w := range weights {
					if i := v - q; 0 <= i && i < sums {
						build.VFMADD231PD(x, w, acc[i])
					}
				}
			}
		}
		build.ADDQ(operand.U32(8*tapRound), taps)
		build.ADDQ(operand.U32(8*tapRound), at)
		build.SUBQ(operand.U32(tapRound), count)
		build.JG(operand.LabelRef("round"))
	})
}

func sparse() {
	build.TEXT("sparseAVX2", build.NOSPLIT, "func(out *[80]float64, taps []float64, at []uint8, src []float64)")
	tile(func(acc []reg.VecVirtual, src reg.Register) {
		taps, count := load("taps")
		offsets := build.Load(build.Param("at").Base(), build.GP64())
		at, w := build.GP64(), build.YMM()
		build.Label("tap")
		build.MOVBQZX(operand.Mem{Base: offsets}, at)
		build.LEAQ(operand.Mem{Base: src, Index: at, Scale: 8}, at)
		build.VBROADCASTSD(entry(taps, 0), w)
		for i, a := range acc {
			build.VFMADD231PD(entry(at, lanes*i), w, a)
		}
		build.ADDQ(operand.U8(8), taps)
		build.INCQ(offsets)
		build.DECQ(count)
		build.JG(operand.LabelRef("tap"))
	})
}

// addScaled takes a positive multiple of scaledRound entries. It raises each to least, so
// that no product takes the slow path of subnormal numbers.
func addScaled() {
	build.TEXT("addScaledAVX2", build.NOSPLIT, "func(dst, src []float64, c, least, floor float64)")
	dst := build.Load(build.Param("dst").Base(), build.GP64())
	src, count := load("src")
	c, least, floor, zero := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VBROADCASTSD(build.Load(build.Param("c"), build.XMM()), c)
	build.VBROADCASTSD(build.Load(build.Param("least"), build.XMM()), least)
	build.VBROADCASTSD(build.Load(build.Param("floor"), build.XMM()), floor)
	build.VXORPD(zero, zero, zero)
	build.Label("round")
	for i := 0; i < scaledRound; i += lanes {
		const differs = 4
		x, possible := build.YMM(), build.YMM()
		build.VMOVUPD(entry(src, i), x)
		build.VCMPPD(operand.U8(differs), zero, x, possible)
		build.VMAXPD(least, x, x)
		build.VMULPD(c, x, x)
		build.VMAXPD(floor, x, x)
		build.VANDPD(possible, x, x)
		build.VADDPD(entry(dst, i), x, x)
		build.VMOVUPD(x, entry(dst, i))
	}
	build.ADDQ(operand.U32(8*scaledRound), src)
	build.ADDQ(operand.U32(8*scaledRound), dst)
	build.SUBQ(operand.U32(scaledRound), count)
	build.JG(operand.LabelRef("round"))
	build.VZEROUPPER()
	build.RET()
}

// tile wraps body, which fills the registers acc from src, in a loop that adds
// them to each part of out in turn.
func tile(body func(acc []reg.VecVirtual, src reg.Register)) {
	out := build.Load(build.Param("out"), build.GP64())
	src := build.Load(build.Param("src").Base(), build.GP64())
	parts := build.GP64()
	build.MOVQ(operand.U32(tileLen/(sums*lanes)), parts)
	build.Label("part")
	acc := make([]reg.VecVirtual, sums)
	for i := range acc {
		acc[i] = build.YMM()
		build.VXORPD(acc[i], acc[i], acc[i])
	}
	body(acc, src)
	for i, a := range acc {
		build.VADDPD(entry(out, lanes*i), a, a)
		build.VMOVUPD(a, entry(out, lanes*i))
	}
	build.ADDQ(operand.U32(8*sums*lanes), out)
	build.ADDQ(operand.U32(8*sums*lanes), src)
	build.DECQ(parts)
	build.JG(operand.LabelRef("part"))
	build.VZEROUPPER()
	build.RET()
}

func load(slice string) (base, length reg.Register) {
	return build.Load(build.Param(slice).Base(), build.GP64()), build.Load(build.Param(slice).Len(), build.GP64())
}

func entry(base reg.Register, i int) operand.Mem { return operand.Mem{Base: base, Disp: 8 * i} }
