package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// sweep holds a mean and a variance in one register, so that a move takes one sum and two
// fused products. The choices and moves of the states follow each other, so it only runs on.
func sweep() {
	build.TEXT("sweepAVX2", build.NOSPLIT,
		"func(now, later [][2]float64, firstChoice, firstMove, to, part []int32, parts [][4]float64, scalars *[3]float64, most *[2]float64)")
	base := func(slice string) reg.Register { return build.Load(build.Param(slice).Base(), build.GP64()) }
	index := func(list, i reg.Register, skip int) operand.Mem {
		return operand.Mem{Base: list, Index: i, Scale: 4, Disp: 4 * skip}
	}
	shift, tie, share, most, size := build.XMM(), build.XMM(), build.XMM(), build.XMM(), build.XMM()
	scalars := build.Load(build.Param("scalars"), build.GP64())
	for i, x := range []reg.VecVirtual{shift, tie, share} {
		build.VMOVSD(entry(scalars, i), x)
	}
	build.VXORPD(most, most, most)
	build.VPCMPEQD(size, size, size)
	build.VPSRLQ(operand.U8(1), size, size) // all but the signs

	now, left := load("now")
	later, firstChoice, firstMove, to, part, parts := base("later"), base("firstChoice"), base("firstMove"), base("to"), base("part"), base("parts")
	choice, move := build.GP64(), build.GP64()
	build.MOVLQSX(operand.Mem{Base: firstChoice}, choice)
	build.MOVLQSX(index(firstMove, choice, 0), move)
	ahead := func(label string, sum reg.VecVirtual) {
		end, target, step := build.GP64(), build.GP64(), build.GP64()
		x, p, squares := build.XMM(), build.XMM(), build.XMM()
		build.INCQ(choice)
		build.MOVLQSX(index(firstMove, choice, 0), end)
		build.VXORPD(sum, sum, sum)
		build.VXORPD(squares, squares, squares)
		build.Label(label)
		build.MOVL(index(to, move, 0), target.As32())
		build.MOVL(index(part, move, 0), step.As32())
		build.ADDQ(target, target)
		build.SHLQ(operand.U8(5), step)
		build.VMOVUPD(operand.Mem{Base: later, Index: target, Scale: 8}, x)
		build.VADDPD(operand.Mem{Base: parts, Index: step, Scale: 1}, x, x)
		build.VMULPD(operand.Mem{Base: parts, Index: step, Scale: 1, Disp: 16}, x, p)
		build.VADDPD(p, sum, sum)
		build.VFMADD231SD(p, x, squares)
		build.INCQ(move)
		build.CMPQ(move, end)
		build.JL(operand.LabelRef(label))
		build.VPSLLDQ(operand.U8(8), squares, squares)
		build.VADDPD(squares, sum, sum)
	}
	best, other, bar := build.XMM(), build.XMM(), build.XMM()
	build.Label("state")
	ahead("first", best)
	build.ADDQ(operand.U8(4), firstChoice)
	build.CMPL(choice.As32(), operand.Mem{Base: firstChoice})
	build.JL(operand.LabelRef("rival"))
	build.Label("done")
	build.VMULSD(best, best, other)
	build.VUNPCKLPD(other, shift, other)
	build.VSUBPD(other, best, best)
	build.VMOVUPD(best, operand.Mem{Base: now})
	build.VANDPD(size, best, best)
	build.VMAXPD(best, most, most)
	build.ADDQ(operand.U8(16), now)
	build.DECQ(left)
	build.JG(operand.LabelRef("state"))
	build.VMOVUPD(most, operand.Mem{Base: build.Load(build.Param("most"), build.GP64())})
	build.RET()

	build.Label("rival")
	ahead("next", other)
	build.VMULSD(best, share, bar)
	build.VADDSD(tie, bar, bar)
	build.VADDSD(best, bar, bar)
	build.VCMPSD(operand.U8(1), other, bar, bar) // bar < other
	build.VMOVDDUP(bar, bar)
	build.VBLENDVPD(bar, other, best, best)
	build.CMPL(choice.As32(), operand.Mem{Base: firstChoice})
	build.JL(operand.LabelRef("rival"))
	build.JMP(operand.LabelRef("done"))
}
