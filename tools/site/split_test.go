package main

import (
	"bytes"
	"encoding/binary"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pagetest/loading.test.js assembles the same bytes.
func TestSplit(t *testing.T) {
	p := program{head: []byte("\x00asm\x01\x00\x00\x00"), bodies: [][]byte{[]byte("a"), []byte("bb"), []byte("c"), []byte("d")}, memory: []byte("m")}
	const one, two = "\x0a\x00\x41\x00\x41\x01\x3a\x00\x00\x00\x0b", "\x0a\x00\x41\x00\x41\x02\x3a\x00\x00\x00\x0b"
	want := []string{
		string(p.head) + "\x0a\x24\x04" + two + one + "\x01c" + two + "\x0b\x07\x01\x00\x41\x00\x0b\x01m",
		"\x02bb",
		"\x01a\x01d",
	}
	for i, got := range split(p, []int{2, 1, 0, 2}, 3) {
		if string(got) != want[i] {
			t.Errorf("part %d is %q, not %q", i, got, want[i])
		}
	}
}

func TestAFunctionGoesInTheFirstPartThatMayNeedIt(t *testing.T) {
	const large = smallBody + 1
	parts := []part{{sources: "late/but"}, {sources: "middle/"}, {sources: "late/"}}
	cases := []struct {
		function
		want int
		why  string
	}{
		0:  {function{source: "a.go", calls: []int{1}, values: []int{9}}, 0, "nothing is seen to call it"},
		1:  {function{source: "late/a.go", size: large, calls: []int{2, 3}, values: []int{10}}, 0, "the first part calls it"},
		2:  {function{source: "late/a.go", size: large, calls: []int{5}}, 2, "only its own part calls it"},
		3:  {function{source: "late/a.go", size: smallBody}, 0, "it is small"},
		4:  {function{source: "middle/a.go", calls: []int{4, 5}}, 1, "only it calls itself"},
		5:  {function{source: "library.go", size: large}, 1, "its first caller is there"},
		6:  {function{source: "late/a.go", startup: true, calls: []int{7}, values: []int{11}}, 0, "it runs at start-up"},
		7:  {function{source: "late/a.go", size: large, calls: []int{8}}, 0, "start-up calls it"},
		8:  {function{source: "late/a.go", size: large}, 0, "start-up comes to call it"},
		9:  {function{source: "middle/a.go"}, 1, "it is only named earlier"},
		10: {function{source: "late/a.go", size: large}, 0, "it is a closure of one that is there"},
		11: {function{source: "late/a.go", calls: []int{12}}, 2, "start-up only names it"},
		12: {function{source: "late/but.go", size: large, inData: true}, 0, "a table holds it"},
	}
	var functions []function
	for _, c := range cases {
		functions = append(functions, c.function)
	}
	for i, got := range assign(functions, parts) {
		if c := cases[i]; got != c.want {
			t.Errorf("function %d is in part %d, and belongs in %d since %s", i, got, c.want, c.why)
		}
	}
}

func TestARehearsalLeavesWhatRan(t *testing.T) {
	const large = 1000
	functions := []function{
		{size: large, calls: []int{1, 2}}, // ran first
		{size: 10},
		{size: large},
		{size: large}, // ran in the second round
		{size: large, source: "runtime/mgc.go"},
		{size: large},
		{size: large}, // ran first, though its source is late
	}
	partOf := []int{0, 0, 0, 0, 0, 4, 3}
	refine(partOf, functions, [][]bool{{0: true, 6: true}, {0: true, 3: true, 6: true}})
	if want := []int{0, 0, 2, 1, 0, 4, 0}; !slices.Equal(partOf, want) {
		t.Errorf("got %v, want %v", partOf, want)
	}
}

// compiled returns a program as this release of Go compiles it.
func compiled(t *testing.T, text string) program {
	source := filepath.Join(t.TempDir(), "small.go")
	if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	wasm, err := compile(source)
	if err != nil {
		t.Fatal(err)
	}
	p, err := parse(wasm)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestWhatGoCompiles(t *testing.T) {
	p := compiled(t, `package main
		type shape interface{ area() int }
		type square struct{ side int }
		func (s square) area() int { return s.side }
		func called() {}
		func named() {}
		var held shape
		var f func()
		func init() { called() }
		func main() { f, held = named, square{1}; f(); held.area() }`)
	table, err := symbols(p.memory)
	if err != nil {
		t.Fatal(err)
	}
	place := func(name string) int { return int(table.LookupFunc(name).Entry) - firstEntry }
	main, start, called, named, method := place("main.main"), place("main.init.0"), place("main.called"), place("main.named"), place("main.(*square).area")
	runtimes := place("runtime.main")

	functions, err := survey(p)
	if err != nil {
		t.Fatal(err)
	}
	for claim, holds := range map[string]bool{
		"init alone runs at start-up":           functions[start].startup && !functions[main].startup,
		"init calls called":                     slices.Contains(functions[start].calls, called),
		"main names named":                      slices.Contains(functions[main].values, named) && !slices.Contains(functions[main].calls, named),
		"a table holds the method, and no more": functions[method].inData && !functions[named].inData && !functions[called].inData,
		"a wrapper has its method's source":     strings.HasSuffix(functions[method].source, "small.go"),
	} {
		if !holds {
			t.Errorf("the survey misses that %s", claim)
		}
	}

	stripped := bytes.Clone(p.memory)
	if err := strip(stripped); err != nil {
		t.Fatal(err)
	}
	after, err := symbols(stripped)
	if err != nil {
		t.Fatal(err)
	}
	if own, kept := after.Funcs[main].Name, after.Funcs[runtimes].Name; own+"\x00" != anonymous || kept != "runtime.main" {
		t.Errorf("the names are now %q and %q", own, kept)
	}
	// The collector needs each function's sizes of frames, and its maps of pointers.
	rows, offsets := findFunctions(p.memory)
	for i, offset := range offsets {
		row := rows + offset
		columns := []int{framesAt}
		if wordAt(p.memory, row+tablesAt) > 1 {
			columns = append(columns, functionSize+4)
		}
		for _, at := range columns {
			if got, want := valuesOf(stripped, row+at), valuesOf(p.memory, row+at); !slices.Equal(got, want) {
				t.Fatalf("%s has the table %v at %d, not %v", table.Funcs[i].Name, got, at, want)
			}
		}
	}
}

func TestAStrippedProgramCollectsPanicsAndRecovers(t *testing.T) {
	if _, err := exec.LookPath("node"); err != nil {
		t.Skip("it takes Node to run one")
	}
	p := compiled(t, `package main
		import ("fmt"; "runtime")
		type T struct{ a int }
		func (T) String() string { return "t" }
		func sum(n int, last *int) int {
			if n == 0 { runtime.GC(); return 0 }
			return sum(n-1, &n) + *last
		}
		func main() {
			defer func() { fmt.Println(recover()) }()
			fmt.Println((*T)(nil), sum(1000, new(int)))
			var none []int
			_ = none[sum(3, new(int))]
		}`)
	if err := strip(p.memory); err != nil {
		t.Fatal(err)
	}
	folder := t.TempDir()
	loader, err := goLoader()
	if err == nil {
		err = write(folder, map[string][]byte{"loader.cjs": loader, "a.wasm": p.module()})
	}
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("node", "-e", `require("./loader.cjs"); const go = new Go();
		go.run(new WebAssembly.Instance(new WebAssembly.Module(fs.readFileSync("a.wasm")), go.importObject))`)
	cmd.Dir = folder
	// The sums are those of 2 to 1000, and of 2 and 3.
	const want = "<nil> 500499\nruntime error: index out of range [5] with length 0\n"
	if got, err := cmd.CombinedOutput(); string(got) != want {
		t.Errorf("it prints %s (error: %v)", got, err)
	}
}

// valuesOf reads the table that a word points to, as the runtime's function step does.
func valuesOf(memory []byte, word int) (numbers []uint64) {
	header, place := bytes.Index(memory, []byte(tableMagic)), wordAt(memory, word)
	for r := bytes.NewReader(memory[header+wordAt(memory, header+valuesAt)+place:]); place != 0; {
		change, _ := binary.ReadUvarint(r)
		if change == 0 && numbers != nil {
			break
		}
		length, _ := binary.ReadUvarint(r)
		numbers = append(numbers, change, length)
	}
	return numbers
}
