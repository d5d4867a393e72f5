package kernel

import (
	"context"
	"math"
	"slices"
	"sort"
)

// unknown marks an entry that is yet to be worked out.
const unknown = -1

// A filter is one operand of a direct convolution: reversed, lifted, and cut
// into blocks, of which the empty ones are left out.
type filter struct {
	blocks []block
	length int
	depth  int // the most roundings that a term of an output goes through
}

type block struct {
	start int
	taps  []float64
	at    []uint8 // if the block is sparse, each tap's distance from start
	mass  float64
}

func newFilter(a []float64) filter {
	taps := make([]float64, roundUp(len(a), tapRound))
	for i, x := range a {
		taps[len(a)-1-i] = x * lift
	}
	f := filter{length: len(a), blocks: make([]block, 0, len(a)/blockLen+1)}
	for start := 0; start < len(taps); start += blockLen {
		b := block{start: start, taps: taps[start:min(start+blockLen, len(taps))]}
		n := nonzeros(b.taps)
		if n == 0 {
			continue
		}
		b.mass = sum(b.taps)
		if 2*n < len(b.taps) {
			b.at = make([]uint8, 0, n)
			for i, x := range b.taps {
				if x != 0 {
					b.taps[len(b.at)] = x
					b.at = append(b.at, uint8(i))
				}
			}
			b.taps = b.taps[:n]
		}
		f.blocks = append(f.blocks, b)
		f.depth = max(f.depth, n)
	}
	f.depth += len(f.blocks) + 1 // the last pays for the blocks that are skipped
	return f
}

func roundUp(n, step int) int { return (n + step - 1) / step * step }

// A signal is the other operand, with room for a tile to overhang either end.
type signal struct {
	padded []float64
	peaks  []float64 // peaks[c] bounds what a block reads if it starts in chunk c of padded
	length int
}

const (
	overhang  = 2 * blockLen
	fewBlocks = 4 // under this, it is not worth looking for any to skip
)

func newSignal(b []float64, f *filter) signal {
	n := roundUp(len(b), blockLen) + 2*overhang
	room := make([]float64, n+n/blockLen)
	s := signal{padded: room[:n], peaks: room[n:], length: len(b)}
	copy(s.padded[overhang:], b)
	if len(f.blocks) < fewBlocks {
		return s
	}
	for at := 0; at < len(b); at += blockLen {
		peak := 0.0
		for _, x := range b[at:min(at+blockLen, len(b))] {
			if x > peak {
				peak = x
			}
		}
		for c := at / blockLen; c <= (at+overhang)/blockLen; c++ {
			s.peaks[c] = max(s.peaks[c], peak)
		}
	}
	return s
}

// fill sets out, which is at most a tile, to the entries of the product from
// index t on.
//
// Far from the bulk of a sum nearly all products are too small to matter. So
// the blocks that may give the most go first; the least entry so far then says
// which of the others cannot, all together, amount to one rounding.
func (f *filter) fill(out []float64, t int, s *signal) {
	shift := t - (f.length - 1) // tap j meets b[shift+j+i] in out[i]
	first := sort.Search(len(f.blocks), func(i int) bool { return shift+f.blocks[i].start+blockLen+tileLen > 1 })
	count := sort.Search(len(f.blocks)-first, func(i int) bool { return shift+f.blocks[first+i].start >= s.length })
	blocks := f.blocks[first : first+count]
	bound := func(b *block) float64 { return b.mass * s.peaks[uint(overhang+shift+b.start)/blockLen] }

	var acc tile
	run := func(above, upTo float64) {
		for i := range blocks {
			b := &blocks[i]
			x := bound(b)
			if x <= above || x > upTo {
				continue
			}
			from := shift + b.start
			if b.at != nil {
				sparse(&acc, b.taps, b.at, s.padded[overhang+from:])
				continue
			}
			lo := max(0, -from-tileLen+1) / tapRound * tapRound
			hi := min(len(b.taps), roundUp(s.length-from, tapRound))
			if lo < hi {
				dense(&acc, b.taps[lo:hi], s.padded[overhang+from+lo:])
			}
		}
	}
	if len(blocks) < fewBlocks {
		run(-1, math.Inf(1))
	} else {
		var large float64
		for i := range blocks {
			large = max(large, bound(&blocks[i])*0x1p-20)
		}
		run(large, math.Inf(1))
		run(slices.Min(acc[:len(out)])*0x1p-54/float64(len(blocks)), large)
	}
	for i := range out {
		out[i] = lower(acc[i])
	}
}

// apply sets out to the entries of the product of f and b from index lo on,
// and returns their relative error. With onlyUnknown, it passes over the tiles that
// have no unknown entry.
func (f *filter) apply(ctx context.Context, out []float64, lo int, b []float64, onlyUnknown bool) (float64, error) {
	s := newSignal(b, f)
	const jobWork = 1 << 21 // products: about 0.1 ms
	share := roundUp(jobWork/(min(len(f.blocks)*blockLen, f.length, len(b))+16)+1, tileLen)
	err := onAllCores(ctx, (len(out)+share-1)/share, func(job int) {
		for at := job * share; at < min((job+1)*share, len(out)); at += tileLen {
			part := out[at:min(at+tileLen, len(out))]
			if !onlyUnknown || slices.Contains(part, unknown) {
				f.fill(part, lo+at, &s)
			}
		}
	})
	return float64(f.depth) * unit, err
}

// scatter sets out, which is zero, to the first entries of the product of a
// and b, one pair of possible entries at a time. It suits operands that are
// tiny or nearly empty.
func scatter(ctx context.Context, out, a, b []float64) (float64, error) {
	at := make([]int32, 0, 64)
	for j, y := range b {
		if y != 0 {
			at = append(at, int32(j))
		}
	}
	rows := 0
	for i, x := range a[:min(len(a), len(out))] {
		if x == 0 {
			continue
		}
		rows++
		if rows%64 == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		x *= lift
		row := out[i:]
		for _, j := range at {
			if int(j) >= len(row) {
				break
			}
			row[j] += x * b[j]
		}
	}
	for i, x := range out {
		out[i] = lower(x)
	}
	return float64(min(rows, len(at))) * unit, ctx.Err()
}

// slide sets out, which is zero, to the first entries of the product of b and
// a run of width entries that all equal c. It takes linear time and, unlike a
// difference of running sums, keeps the tails: with b cut into pieces of that
// width, any window is the end of one piece and the start of the next.
func slide(out, b []float64, width int, c float64) float64 {
	for at := 0; at < min(len(b), len(out)); at += width {
		piece := b[at:min(at+width, len(b))]
		var s dd
		for i := range min(width, len(out)-at) {
			if i < len(piece) {
				s = s.plus(piece[i])
			}
			out[at+i] += s.float()
		}
		s = dd{}
		for i := len(piece) - 1; i > 0; i-- {
			s = s.plus(piece[i])
			t := at + i + width - 1
			if t < len(out) {
				out[t] = s.float()
			}
		}
	}
	c *= lift
	for i, x := range out {
		out[i] = lower(x * c)
	}
	drift := float64(width) * unit
	return 3*unit + drift*drift
}
