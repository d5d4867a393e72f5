package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"
)

// pagetest/gather.test.js gathers the same bytes.
func TestEveryKindOfHole(t *testing.T) {
	d := newDealer([]string{"41 #a", "41 +b 10 @c", "0e #a *d", "=e ~f"})
	code := "\x41\x81\x01" + "\x41\x85\x02\x10\x83\x04" + "\x41\x84\x02\x10\x07" + "\x0e\x02\x00\x01\x01" + "\x0b\xfc" + "\x41\x80"
	words := []byte("\xff\xff\xff\xff\x00\x01\x00\x00" + "\x02\x00\x00\x00\xfe\x00\x00\x00")
	d.code([]byte(code))
	d.put(254, d.put(254, words))
	want := `{"size":39,"idioms":[[65,257],[65,771,16,517],[14,257,1031],[1289,1547],[1805]]}` + "\n" +
		`{"at":0,"piles":[10,2,1,2,2,3,0,3,0,2,0,2,1,1,1]}` + "\n" +
		"\xfb\xfc\xfc\xfd\x0b\xff\x41\x80\xfe\xfe" +
		"\x81\x02" + "\x01" + "\x85\xff" + "\x02\x00" + "\x83\x04\x07" + "\x00\x01\x00" +
		"\x01\x04" + "\x80\x03" + "\x04" + "\x01" + "\xfc"
	if got := append(line(layout{len(code) + len(words), d.idioms}), slices.Concat(d.stretch(0)...)...); string(got) != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestNothingIsLostFromADamagedModule(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	module, start := sampleModule(random)
	if at, offsets := findFunctions(module); at != start || !slices.Equal(offsets, []int{28, 104, 152}) {
		t.Fatalf("the functions are at %d, and from there %v", at, offsets)
	}
	for trial := range 200 {
		damaged := slices.Clone(module[:len(module)-trial%2*random.IntN(len(module))])
		for range trial / 4 {
			damaged[random.IntN(len(damaged))] = byte(random.Uint32())
		}
		size := codeSize(damaged)
		if got := gather(t, deal(damaged[:size], damaged[size:])); !bytes.Equal(got, damaged) {
			t.Fatalf("got  %x\nwant %x", got, damaged)
		}
	}
}

func TestLongCodeIsDealtInStretches(t *testing.T) {
	module, _ := sampleModule(rand.New(rand.NewPCG(1, 2)))
	size := codeSize(module)
	code, data := bytes.Repeat(module[:size], 2*stretchSize/size+1), module[size:]
	if !bytes.Equal(gather(t, deal(code, data)), slices.Concat(code, data)) {
		t.Error("it does not come back")
	}
}

func TestBucketsAreDealtByRows(t *testing.T) {
	module, _ := sampleModule(rand.New(rand.NewPCG(1, 2)))
	d := newDealer(functionIdioms())
	d.data(module)
	if got := bytes.Count(d.piles[0], []byte{d.tokens[bucketRow]}); got != 32 {
		t.Errorf("%d rows, not the 32 of functions 1 and 2", got)
	}
}

// sampleModule has every idiom of code, and a table of three functions at start, with their buckets.
func sampleModule(random *rand.Rand) (module []byte, start int) {
	var code []byte
	idioms, _ := parseIdioms(codeIdioms())
	for _, s := range slices.Concat(idioms...) {
		if s.kind() == literal {
			code = append(code, byte(s))
		} else {
			code = binary.AppendUvarint(code, random.Uint64()>>random.IntN(64))
		}
	}
	const header = 72
	data := make([]byte, header+200)
	for i := range data {
		data[i] = byte(random.Uint32())
	}
	copy(data, tableMagic)
	for at, value := range map[int]uint32{
		countAt: 3, tableAt: header, header + 4: 28, header + 12: 104, header + 20: 152, header + 28 + tablesAt: 2,
	} {
		binary.LittleEndian.PutUint32(data[at:], value)
	}
	for i := range 3 * 16 {
		data = append(append(data, byte(i/16)), make([]byte, bucketSize-1)...)
	}
	module = appendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), code)
	module = appendSized(append(module, dataSection), data)
	return module, len(module) - len(data) + header
}

// gather is a plain twin of page/js/gather.js.
func gather(t *testing.T, parts [][]byte) []byte {
	var l layout
	if err := json.Unmarshal(parts[0], &l); err != nil {
		t.Fatal(err)
	}
	module, numbers, words := make([]byte, l.Size), map[[2]int]byte{}, map[int]int32{}
	for parts = parts[1:]; len(parts) > 0; {
		var s stretch
		if err := json.Unmarshal(parts[0], &s); err != nil {
			t.Fatal(err)
		}
		copy(module[s.At:], gatherStretch(l, parts[1:], numbers, words))
		parts = parts[1+len(s.Piles):]
	}
	return module
}

func gatherStretch(l layout, piles [][]byte, numbers map[[2]int]byte, words map[int]int32) (module []byte) {
	take := func(pile, later int) (number []byte) {
		for ; len(number) == 0 || number[len(number)-1] >= 0x80; pile = later {
			number, piles[pile] = append(number, piles[pile][0]), piles[pile][1:]
		}
		return number
	}
	near := func(pile int) []byte {
		number := take(pile, pile+1)
		for i, b := range number {
			number[i] = b&0x80 | (b+numbers[[2]int{pile, i}])&0x7f
			numbers[[2]int{pile, i}] = number[i]
		}
		return number
	}
	for _, token := range piles[0] {
		steps := idiom{step(token)}
		if i := int(token) - 256 + len(l.Idioms); i >= 0 {
			steps = l.Idioms[i]
		}
		var next []byte
		for _, s := range steps {
			switch pile := s.pile(); s.kind() {
			case literal:
				next = []byte{byte(s)}
			case number:
				next = take(pile, pile+1)
			case address:
				next = take(pile, pile)
			case nearNumber:
				next = near(pile)
			case nearList:
				for range valueOf(next) {
					module = append(module, near(pile)...)
				}
				next = near(pile)
			case word, nearWord:
				value, _ := binary.Varint(take(pile, pile+1))
				if s.kind() == word {
					words[pile] = 0
				}
				words[pile] += int32(value)
				next = binary.LittleEndian.AppendUint32(nil, uint32(words[pile]))
			case verbatimData:
				count := valueOf(take(pile, pile))
				next, piles[pile+1] = piles[pile+1][:count], piles[pile+1][count:]
			}
			module = append(module, next...)
		}
	}
	return module
}
