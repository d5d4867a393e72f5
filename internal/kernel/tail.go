package kernel

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A Term is the sum of Count draws from P, each worth Stride times its index.
type Term struct {
	P             []float64
	Stride, Count int
}

// Tail returns the chance that the sum of independent terms is at least t, as
// mant × 2^exp with mant in [0.5, 1), or 0 if that is impossible. The truth is
// within rel times that. Strides may have either sign.
//
// It tilts every term so that the mean of the sum is t. The outcomes that
// matter then have ordinary chances, and the tilt's own factor takes the range.
func Tail(ctx context.Context, terms []Term, t int) (mant float64, exp int, rel float64, err error) {
	s, t, scale, err := normalise(terms, t)
	if err != nil || scale.m.hi == 0 {
		return 0, 0, 0, err
	}
	rel = 4 * unit
	switch {
	case t > s.top():
		return 0, 0, 0, nil
	case t <= 0:
		for _, term := range s {
			scale = scale.mul(evaluate(term.P, wideOne).pow(term.Count))
			rel += 2 * ddUnit * float64(len(term.P)) * float64(term.Count)
		}
	default:
		var tail wide
		tail, rel, err = s.tail(ctx, t)
		if err != nil {
			return 0, 0, 0, err
		}
		scale = scale.mul(tail)
	}
	return scale.m.hi / 2, scale.exp + 1, rel, nil
}

// normalise turns terms into a total with no common stride and the longest
// stride last, and moves t to match. The terms of one value leave only their mass.
func normalise(terms []Term, t int) (s total, moved int, mass wide, err error) {
	mass = wideOne
	step, reach := 0, 0.0
	for _, term := range terms {
		reach += math.Abs(float64(len(term.P)) * float64(term.Stride) * float64(term.Count))
		if err := checkTop(reach); err != nil {
			return nil, 0, wide{}, err
		}
	}
	t = min(max(t, -1<<62), 1<<62-1)
	for _, term := range terms {
		lo, hi := span(term.P, 0)
		p := term.P[lo:hi]
		if term.Stride < 0 {
			p = slices.Clone(p)
			slices.Reverse(p)
			lo = hi - 1
		}
		t -= lo * term.Stride * term.Count
		if len(p) < 2 || term.Stride == 0 || term.Count == 0 {
			mass = mass.mul(evaluate(p, wideOne).pow(term.Count))
			continue
		}
		g := stride(p, 0)
		s = append(s, Term{squeeze(p, g), g * max(term.Stride, -term.Stride), term.Count})
		step = gcd(s[len(s)-1].Stride, step)
	}
	for i := range s {
		s[i].Stride /= step
	}
	if t > 0 && step > 0 {
		t = (t-1)/step + 1
	}
	slices.SortStableFunc(s, func(a, b Term) int { return cmp.Compare(a.Stride, b.Stride) })
	return s, t, mass, nil
}

// tail returns the chance that s is at least t, which must be possible.
func (s total) tail(ctx context.Context, t int) (wide, float64, error) {
	theta, _ := s.aim(float64(t), 0, 0)
	r := wideExp(max(theta, 0))
	scale := r.pow(-t)
	head := Result{P: []float64{1}}
	var last Result
	for i, term := range s {
		exact, mass := tilted(term.P, r.pow(term.Stride))
		p := make([]float64, len(exact))
		for j, x := range exact {
			p[j] = reduce(x, 0).chance()
		}
		scale = scale.mul(mass.pow(term.Count))
		var err error
		last, err = Power(ctx, p, term.Count)
		if err != nil {
			return wide{}, 0, err
		}
		n := float64(term.Count)
		drift := unit + 4*ddUnit*float64(len(p))*float64(term.Stride)
		last.Rel = compound(last.Rel, math.Expm1(n*drift))
		last.Abs = (last.Abs + n*floorError(p)) * (1 + last.Rel)
		if i == len(s)-1 {
			break
		}
		last, err = last.spread(term.Stride)
		if err == nil {
			head, err = join(ctx, head, last, plainGoal())
		}
		if err != nil {
			return wide{}, 0, err
		}
	}

	tail, err := discounted(ctx, head, last, s[len(s)-1].Stride, t, wideOne.div(r))
	if err != nil {
		return wide{}, 0, err
	}
	rel := compound(compound(head.Rel, last.Rel), 4*unit+8*ddUnit*float64(s.top()))
	abs := head.Abs*last.mass() + last.Abs*head.mass()
	if tail.m.hi == 0 {
		return scale.mul(widen(abs)), 1, nil
	}
	return scale.mul(tail), rel + widen(2*abs).div(tail).dd().hi, nil
}

// discounted returns the sum, over the values v >= t of x plus step times y, of
// their chance times back^(v-t). It takes linear time, however long the step.
func discounted(ctx context.Context, x, y Result, step, t int, back wide) (wide, error) {
	var tail, past wide // past is the sum of x.P[i]·back^(i-at) over i >= at
	at := len(x.P)
	for j, p := range y.P {
		if j%4096 == 0 && ctx.Err() != nil {
			return wide{}, ctx.Err()
		}
		need := t - (y.Start+j)*step - x.Start
		for ; at > max(need, 0); at-- {
			past = past.mul(back).add(widen(x.P[at-1]))
		}
		if need < at {
			past, at = past.mul(back.pow(at-need)), need
		}
		tail = tail.add(past.mul(widen(p)))
	}
	return tail, nil
}
