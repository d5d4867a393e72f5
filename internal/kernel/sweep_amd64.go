//go:build !purego

package kernel

// best is Run with no record of choices, at the machine's best speed.
func (w *Sweep) best(now, later []Moments, from, to int) (most Moments) {
	if !hasAVX2() || from == to {
		return w.runGo(now, later, from, to, nil, false)
	}
	scalars := [3]float64{w.Shift, w.Tie, w.TieShare}
	sweepAVX2(now[from:to], later, w.FirstChoice[from:to+1], w.FirstMove, w.To, w.Part, w.Parts, &scalars, &most)
	return most
}

//go:noescape
func sweepAVX2(now, later []Moments, firstChoice, firstMove, to, part []int32, parts []Step, scalars *[3]float64, most *Moments)
