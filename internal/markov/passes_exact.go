package markov

import (
	"math/big"
	"slices"

	"github.com/luck/luck/internal/nat"
	"github.com/luck/luck/internal/num"
)

// In fractions, a pass is worked back through in whole numbers over known denominators, which
// need no reducing. With the chances over a unit U, and the gains over G, a state that is
// e tiers from the end has its mean over G·U^e and its mean square over G²·U^e.

// A fractionTrack is one tally, in such whole numbers.
type fractionTrack struct {
	spread        bool
	over          *big.Int   // G
	gain, square  []*big.Int // by part
	mean, squares [2][]big.Int
}

// longestUnit is the most bits of a common denominator that is worth the try.
const longestUnit = 1 << 14

// commonUnit returns the least number that makes some figures whole, or nil if they are not
// exact or it is too long.
func commonUnit(figures []num.Figure, limit bool) *big.Int {
	step := num.Int(1)
	for _, f := range figures {
		r, exact := f.Rat()
		if !exact || limit && step.Bits() > longestUnit {
			return nil
		}
		step = step.GCD(r)
	}
	return step.Big().Denom()
}

func wholes(figures []num.Figure, unit *big.Int) []*big.Int {
	list := make([]*big.Int, len(figures))
	for i, f := range figures {
		r, _ := f.Rat()
		list[i] = new(big.Int).Quo(unit, r.Big().Denom())
		list[i].Mul(list[i], r.Big().Num())
	}
	return list
}

// newFractionTrack returns nil if a tally does not suit.
func (p *schedule) newFractionTrack(t *Tally, last []stretch) *fractionTrack {
	var means, squares []num.Figure
	for _, gain := range slices.Concat(t.Gains, t.After) {
		means = append(means, gain.Mean)
		if t.Spread {
			squares = append(squares, gain.Variance.Add(gain.Mean.Mul(gain.Mean)))
		}
	}
	track := &fractionTrack{spread: t.Spread, over: commonUnit(slices.Concat(means, squares), !p.calc.Exact())}
	if track.over == nil {
		return nil
	}
	track.gain, track.square = wholes(means, track.over), wholes(squares, new(big.Int).Mul(track.over, track.over))
	for i := range 2 {
		track.mean[i], track.squares[i] = make([]big.Int, p.Len()), make([]big.Int, p.Len())
	}
	for _, states := range last {
		for s := states.from; s < states.to && t.Exit != nil; s++ {
			track.mean[0][s].Set(track.gain[len(t.Gains)+int(t.Exit[s])])
			if t.Spread {
				track.squares[0][s].Set(track.square[len(t.Gains)+int(t.Exit[s])])
			}
		}
	}
	return track
}

// A fractionPass is the state of that work.
type fractionPass struct {
	*schedule
	chance []*big.Int // by part
	tier   []int32    // by state: that of its value, counted from 1, or 0 if it is of the next pass
	powers []*big.Int // of U, up to the number of tiers
	scale  *big.Int   // U^e, for the next pass

	term, other, rival big.Int // scratch
}

// inFractions returns nil if they cannot be afforded.
func (p *schedule) inFractions(n int, tallies []Tally) ([][]Gain, error) {
	const leastStep = 80 // for a move of one tally
	visits := p.visits(n) * float64(len(tallies))
	if tallies[0].Spread {
		visits *= 2.5
	}
	if !p.calc.Affords(nat.Cost{Nanos: leastStep*visits + 500*float64(len(p.parts.list))}) {
		return nil, nil
	}
	weights := make([]num.Figure, len(p.parts.list))
	for i, part := range p.parts.list {
		weights[i] = part.W.Figure()
	}
	unit := commonUnit(weights, !p.calc.Exact())
	if unit == nil {
		return nil, nil
	}
	words := float64(n) * float64(len(p.tiers)*(unit.BitLen()-1)) / 64
	cost := nat.Cost{Nanos: visits * words * float64(len(unit.Bits())), Bytes: float64(4*p.Len()*len(tallies)) * (64 + 8*words)}
	if !p.calc.Affords(cost) {
		return nil, nil
	}
	if err := p.calc.Reserve(cost.Bytes); err != nil {
		return nil, err
	}
	var tracks []*fractionTrack
	for i := range tallies {
		tracks = append(tracks, p.newFractionTrack(&tallies[i], p.active(nil, p.heads(), n)))
	}
	if slices.Contains(tracks, nil) {
		return nil, nil
	}
	f := &fractionPass{schedule: p, chance: wholes(weights, unit), tier: make([]int32, p.Len()), powers: []*big.Int{big.NewInt(1)}, scale: big.NewInt(1)}
	for i, tier := range p.tiers {
		f.powers = append(f.powers, new(big.Int).Mul(f.powers[i], unit))
		for s := tier[0]; s < tier[len(tier)-1]; s++ {
			f.tier[s] = int32((i + 1) % len(p.tiers))
		}
	}
	for pass := n - 1; pass >= 0; pass-- {
		if err := p.calc.Spend(100); err != nil {
			return nil, err
		}
		f.workBack(pass, tracks)
		p.calc.Report(float64(n-pass) / float64(n))
	}
	return f.results(tracks), nil
}

func (f *fractionPass) workBack(pass int, tracks []*fractionTrack) {
	for i, tier := range f.tiers {
		into, scale := (i+1)/len(f.tiers), new(big.Int).Mul(f.scale, f.powers[i])
		for _, states := range f.active(nil, tier, pass) {
			for s := states.from; s < states.to; s++ {
				c := f.choose(s, int32(i), scale, tracks[0], &tracks[0].mean[into][s])
				for k, t := range tracks {
					if k > 0 {
						f.mean(c, int32(i), scale, t, &t.mean[into][s])
					}
					if t.spread {
						f.square(c, int32(i), scale, t, &t.squares[into][s])
					}
				}
			}
		}
	}
	f.scale.Mul(f.scale, f.powers[len(f.tiers)])
	for _, t := range tracks {
		t.mean[0], t.mean[1], t.squares[0], t.squares[1] = t.mean[1], t.mean[0], t.squares[1], t.squares[0]
	}
}

// choose sets the mean of a state, and returns the first choice that gives it.
func (f *fractionPass) choose(s, tier int32, scale *big.Int, t *fractionTrack, best *big.Int) int32 {
	chosen := f.firstChoice[s]
	f.mean(chosen, tier, scale, t, best)
	for c := chosen + 1; c < f.firstChoice[s+1]; c++ {
		f.mean(c, tier, scale, t, &f.rival)
		if f.rival.Cmp(best) > 0 {
			chosen = c
			best.Set(&f.rival)
		}
	}
	return chosen
}

// add adds to sum the chance of a move times x, which is of its target's tier, and times the
// move's own gain, which has yet to be scaled.
func (f *fractionPass) add(sum *big.Int, move, tier int32, x, gain, scale *big.Int) {
	if lag := tier - f.tier[f.to[move]]; lag > 0 {
		x = f.other.Mul(x, f.powers[lag])
	}
	if gain.Sign() != 0 {
		x = f.other.Add(x, f.term.Mul(gain, scale))
	}
	sum.Add(sum, f.term.Mul(x, f.chance[f.part[move]]))
}

func (f *fractionPass) mean(c, tier int32, scale *big.Int, t *fractionTrack, sum *big.Int) {
	sum.SetInt64(0)
	for k := f.firstMove[c]; k < f.firstMove[c+1]; k++ {
		f.add(sum, k, tier, &t.mean[0][f.to[k]], t.gain[f.part[k]], scale)
	}
}

// square is mean for the mean square, x² + 2xy + y² for a gain x and a rest y.
func (f *fractionPass) square(c, tier int32, scale *big.Int, t *fractionTrack, sum *big.Int) {
	sum.SetInt64(0)
	for k := f.firstMove[c]; k < f.firstMove[c+1]; k++ {
		rest := &t.squares[0][f.to[k]]
		if gain := t.gain[f.part[k]]; gain.Sign() != 0 {
			f.rival.Mul(gain, &t.mean[0][f.to[k]])
			rest = f.rival.Add(f.rival.Lsh(&f.rival, 1), rest)
		}
		f.add(sum, k, tier, rest, t.square[f.part[k]], scale)
	}
}

func (f *fractionPass) results(tracks []*fractionTrack) [][]Gain {
	all := make([][]Gain, len(tracks))
	for i, t := range tracks {
		over := new(big.Int).Mul(f.scale, t.over)
		for _, m := range f.Start {
			gain := Gain{Mean: num.Exactly(num.FromInts(&t.mean[0][m.To], over))}
			if t.spread {
				square := num.Exactly(num.FromInts(&t.squares[0][m.To], new(big.Int).Mul(over, t.over)))
				gain.Variance = square.Sub(gain.Mean.Mul(gain.Mean))
			}
			all[i] = append(all[i], gain)
		}
	}
	return all
}
