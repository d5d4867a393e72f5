package main

import (
	"math"
	"math/bits"
	"slices"

	"github.com/andybalholm/brotli/flate"
	"github.com/andybalholm/brotli/matchfinder"
)

// What DEFLATE allows: see RFC 1951.
const (
	minCopy = 3
	maxCopy = 258
	window  = 1 << 15
)

const (
	blockSize = 1 << 15
	rounds    = 4  // of choosing a block's path, each at the prices that the last one set
	tail      = 24 // the places at the end of a longest copy that are searched
)

// squeeze gzips parts about 5% smaller than [gzipped] would. Package gzip takes the longest
// copy that it sees, and this takes the cheapest path through each block. A part starts a
// block, so that it gets codes that suit it. The parts must not all be empty.
func squeeze(parts [][]byte) []byte {
	f := finder{data: slices.Concat(parts...), roots: make([]int32, 1<<(8*minCopy))}
	encoder := flate.NewGZIPEncoder()
	var out []byte
	for _, part := range parts {
		p := pricesOf(nil, nil)
		for block := range slices.Chunk(part, blockSize) {
			copies := f.next(len(block))
			var path []move
			for range rounds {
				path = cheapest(block, copies, p)
				p = pricesOf(block, path)
			}
			out = encoder.Encode(out, block, matches(path), f.at == len(f.data))
		}
	}
	clear(out[4:8]) // the time, which would make every build differ
	return out
}

// A move copies bytes from some distance back. With no distance, it is one literal byte.
type move struct{ length, distance uint16 }

// A finder sorts the places in data by the bytes that start there. It has a binary tree
// for each first minCopy bytes, in which a place is above all earlier ones.
type finder struct {
	data []byte
	at   int
	// A link is 1 more than a place, or 0 for none.
	roots    []int32
	children [window][2]int32 // the lesser and the greater
}

// next returns the copies that could start at each of the next size places.
func (f *finder) next(size int) [][]move {
	copies := make([][]move, size)
	skip := 0
	for i := range copies {
		// To search all through the longest copies would be slow, and gain little.
		if i >= skip && f.at+minCopy <= len(f.data) {
			copies[i] = f.insert()
		}
		if n := len(copies[i]); n > 0 && copies[i][n-1].length == maxCopy && skip+tail <= i {
			skip = i + maxCopy - tail
		}
		f.at++
	}
	return copies
}

// insert makes the current place a root, by splitting the old tree around it. It returns
// the ever longer and farther copies that it meets on the way down.
func (f *finder) insert() (found []move) {
	want := f.data[f.at:min(f.at+maxCopy, len(f.data))]
	root, own := &f.roots[int(want[0])<<16|int(want[1])<<8|int(want[2])], &f.children[f.at%window]
	from, best := int(*root)-1, 0
	*root = int32(f.at + 1)
	// On each side, the link to fill next, and how much of want the latest place had.
	open, shared := [2]*int32{&own[0], &own[1]}, [2]int{minCopy, minCopy}
	for from >= 0 && f.at-from < window {
		have, below, length := f.data[from:], &f.children[from%window], min(shared[0], shared[1])
		for length < len(want) && have[length] == want[length] {
			length++
		}
		if length > best {
			best, found = length, append(found, move{uint16(length), uint16(f.at - from)})
		}
		if length == len(want) {
			*open[0], *open[1] = below[0], below[1]
			return found
		}
		side := 0
		if have[length] > want[length] {
			side = 1
		}
		*open[side] = int32(from + 1)
		open[side], shared[side] = &below[1-side], length
		from = int(below[1-side]) - 1
	}
	*open[0], *open[1] = 0, 0
	return found
}

// cheapest returns the moves that write block in the fewest bits.
func cheapest(block []byte, copies [][]move, p *prices) (path []move) {
	// From each place, the cost of the rest and the first move.
	cost, first := make([]float32, len(block)+1), make([]move, len(block))
	for i, b := range slices.Backward(block) {
		cost[i], first[i] = p.symbols[b]+cost[i+1], move{length: 1}
		length := minCopy
		for _, c := range copies[i] {
			code, extra := distanceCode(c.distance)
			far := p.distances[code] + float32(extra)
			for ; length <= min(int(c.length), len(block)-i); length++ {
				if sum := far + p.lengths[length] + cost[i+length]; sum < cost[i] {
					cost[i], first[i] = sum, move{uint16(length), c.distance}
				}
			}
		}
	}
	for i := 0; i < len(block); i += int(first[i].length) {
		path = append(path, first[i])
	}
	return path
}

// prices are in bits.
type prices struct {
	symbols   [286]float32 // the bytes, the end of a block, and the codes of lengths
	distances [30]float32  // by code
	lengths   [maxCopy + 1]float32
}

// pricesOf estimates the Huffman codes that a path through block would get.
func pricesOf(block []byte, path []move) *prices {
	var p prices
	for _, m := range path {
		if m.distance == 0 {
			p.symbols[block[0]]++
		} else {
			length, _ := lengthCode(m.length)
			distance, _ := distanceCode(m.distance)
			p.symbols[length]++
			p.distances[distance]++
		}
		block = block[m.length:]
	}
	countsToBits(p.symbols[:])
	countsToBits(p.distances[:])
	for length := uint16(minCopy); length <= maxCopy; length++ {
		code, extra := lengthCode(length)
		p.lengths[length] = p.symbols[code] + float32(extra)
	}
	return &p
}

func countsToBits(counts []float32) {
	const unseen = 0.5 // keeps every price finite
	var total float32
	for _, n := range counts {
		total += n + unseen
	}
	for i, n := range counts {
		counts[i] = max(1, float32(math.Log2(float64(total/(n+unseen)))))
	}
}

// lengthCode also returns how many bits follow the code, as does distanceCode.
func lengthCode(length uint16) (code, extra int) {
	if length == maxCopy {
		return 285, 0
	}
	extra = max(0, bits.Len16(length-minCopy)-3)
	return 257 + 4*extra + int(length-minCopy)>>extra, extra
}

func distanceCode(distance uint16) (code, extra int) {
	extra = max(0, bits.Len16(distance-1)-2)
	return 2*extra + int(distance-1)>>extra, extra
}

// matches puts a path as the encoder takes it.
func matches(path []move) []matchfinder.Match {
	list := make([]matchfinder.Match, 1)
	for _, m := range path {
		if last := &list[len(list)-1]; m.distance == 0 {
			last.Unmatched++
		} else {
			last.Length, last.Distance = int(m.length), int(m.distance)
			list = append(list, matchfinder.Match{})
		}
	}
	return list
}
