package main

import (
	"bytes"
	"compress/gzip"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSqueezeLosesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	cases := [][][]byte{
		{{1}},
		{nil, []byte("aaaa"), nil, []byte("aa"), nil},
		{make([]byte, 3*window)},
		{noise(random, blockSize, 256)},
		{noise(random, 3*window, 2)},
	}
	for _, distance := range []int{window - 1, window, window + 1} {
		cases = append(cases, [][]byte{bytes.Repeat(noise(random, distance, 256), 2)})
	}
	for range 10 {
		data := repetitive(random, random.IntN(3*window)+1)
		cases = append(cases, slices.Collect(slices.Chunk(data, 1+random.IntN(len(data)))))
	}
	for i, parts := range cases {
		r, err := gzip.NewReader(bytes.NewReader(squeeze(parts)))
		if err != nil {
			t.Fatalf("case %d: %v", i, err)
		}
		r.Multistream(false) // as in a browser
		if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, slices.Concat(parts...)) {
			t.Errorf("case %d does not come back (error: %v)", i, err)
		}
		if !r.ModTime.IsZero() {
			t.Errorf("case %d holds the time", i)
		}
	}
}

// Among short copies, as in a pile, the longest is often not the cheapest.
func TestSqueezeBeatsGzipOnShortCopies(t *testing.T) {
	data := noise(rand.New(rand.NewPCG(5, 6)), 4*window, 4)
	if got, plain := len(squeeze([][]byte{data})), len(gzipped(data)); got > plain*97/100 {
		t.Errorf("%d bytes, where package gzip takes %d", got, plain)
	}
}

func noise(random *rand.Rand, size, values int) []byte {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(random.IntN(values))
	}
	return data
}

// repetitive returns noise among copies of many lengths and distances.
func repetitive(random *rand.Rand, size int) (data []byte) {
	for len(data) < size {
		data = append(data, noise(random, 1+random.IntN(8), 16)...)
		distance := 1 + random.IntN(len(data))>>random.IntN(12)
		for range random.IntN(2*maxCopy) >> random.IntN(8) {
			data = append(data, data[len(data)-distance])
		}
	}
	return data[:size]
}
