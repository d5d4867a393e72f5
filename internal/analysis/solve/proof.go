package solve

import (
	"context"
	"slices"

	"github.com/luck/luck/internal/ir/dependence"
	"github.com/luck/luck/internal/num"
)

// proofBits limits the size of a gap that is interpolated, which keeps Sturm's
// chain to a fraction of a second.
const proofBits = 2048

// prove returns a point at every root and one between each two, or nil if the
// sides are not known to be polynomials with exact values.
func (s *solver) prove(ctx context.Context, scan []point) ([]point, error) {
	if s.Whole || slices.ContainsFunc(scan, func(p point) bool { return !p.gap.IsExact() }) {
		return nil, nil
	}
	var points []point
	for _, piece := range s.Pieces {
		gap, ok, err := s.fit(ctx, piece, scan)
		if !ok {
			return nil, err
		}
		found, err := gap.signs(ctx, piece.Lo, piece.Hi)
		if err != nil {
			return nil, err
		}
		points = append(points, found...)
	}
	return slices.CompactFunc(points, func(p, q point) bool { return p.X.Equal(q.X) }), nil
}

// fit interpolates the gap on one piece. The scan's points check the result, and
// so the bound on its degree.
func (s *solver) fit(ctx context.Context, piece dependence.PolynomialPiece, scan []point) (gap polynomial, ok bool, err error) {
	xs := spaced(piece.Lo, piece.Hi, int64(max(piece.Degree, 1)))
	nodes, err := s.evaluate(ctx, xs, nil)
	if err != nil {
		return nil, false, err
	}
	ys := make([]num.Rat, len(xs))
	for i, node := range nodes {
		ys[i], ok = node.gap.Rat()
		if !ok || ys[i].Bits() > proofBits {
			return nil, false, nil
		}
	}
	gap = interpolate(xs, ys)
	for _, p := range scan {
		if p.X.Cmp(piece.Lo) < 0 || p.X.Cmp(piece.Hi) > 0 {
			continue
		}
		if y, _ := p.gap.Rat(); !y.Equal(gap.at(p.X)) {
			return nil, false, nil
		}
	}
	return gap, true, nil
}

// signs returns p's sign at both ends of a piece, at each root, and between.
func (p polynomial) signs(ctx context.Context, lo, hi num.Rat) ([]point, error) {
	pointAt := func(x num.Rat) point {
		y := p.at(x)
		return point{Sample: Sample{X: x}, gap: num.Exactly(y), sign: y.Sign()}
	}
	roots, err := p.roots(ctx, lo, hi)
	points := []point{pointAt(lo)}
	for _, root := range append(roots, bracket{hi, hi}) {
		last := points[len(points)-1]
		if root.hi.Equal(last.X) {
			continue
		}
		next := pointAt(root.hi)
		next.slack = root.hi.Sub(root.lo)
		if next.slack.Sign() > 0 {
			next.sign = 0
		}
		points = append(points, pointAt(last.X.Add(root.lo).Div(num.Int(2))), next)
	}
	return points, err
}
