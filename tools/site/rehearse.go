package main

import (
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

//go:embed rehearse.js
var rehearsal []byte

// rehearse runs the engine in Node. It returns, for each round of rehearse.js, the functions that have run by its end.
func rehearse(p program) (rounds [][]bool, err error) {
	scratch, err := os.MkdirTemp("", "luck-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	loader, err := goLoader()
	if err != nil {
		return nil, err
	}
	if err := write(scratch, map[string][]byte{"rehearse.cjs": rehearsal, "loader.cjs": loader, "engine.wasm": probed(p).module()}); err != nil {
		return nil, err
	}
	cmd := exec.Command("node", filepath.Join(scratch, "rehearse.cjs"), "./loader.cjs", "engine.wasm", strconv.Itoa(len(p.bodies)/8+1))
	cmd.Dir, cmd.Stderr = scratch, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("rehearse.js: %w", err)
	}
	for text := range strings.FieldsSeq(string(out)) {
		bits, err := hex.DecodeString(text)
		if err != nil {
			return nil, fmt.Errorf("rehearse.js: %w", err)
		}
		ran := make([]bool, len(p.bodies))
		for i := range ran {
			ran[i] = bits[i/8]>>(i%8)&1 == 1
		}
		rounds = append(rounds, ran)
	}
	return rounds, nil
}

// probed has each function set its own bit, in the first page of memory, which Go never uses.
func probed(p program) program {
	const load8, or = 0x2d, 0x72
	p.bodies = slices.Clone(p.bodies)
	for i, body := range p.bodies {
		r := &reader{rest: body}
		for range r.number() { // its locals
			r.number()
			r.bytes(1)
		}
		place, bit := binary.AppendUvarint([]byte{0}, uint64(i/8)), byte(1)<<(i%8)
		p.bodies[i] = slices.Concat(body[:len(body)-len(r.rest)],
			[]byte{i32Const, 0, i32Const, 0, load8}, place, []byte{i32Const, bit | 0x80, bit >> 7, or, store8}, place, r.rest)
	}
	return p
}

// refine leaves in the rehearsed parts only what ran, the smallest functions that it could have
// called, and the runtime, which has a life of its own. The rest of them goes to the next part.
func refine(partOf []int, functions []function, rounds [][]bool) {
	const tiny = 400
	for i, f := range functions {
		if !strings.HasPrefix(strings.TrimPrefix(f.source, "internal/"), "runtime/") && !strings.HasPrefix(f.source, "syscall/js/") {
			partOf[i] = max(partOf[i], len(rounds))
		}
	}
	var need func(i, part int)
	need = func(i, part int) {
		partOf[i] = min(partOf[i], part)
		for _, callee := range functions[i].calls {
			if functions[callee].size <= tiny && part < partOf[callee] {
				need(callee, part)
			}
		}
	}
	for part, ran := range rounds {
		for i := range functions {
			if ran[i] {
				need(i, part)
			}
		}
	}
}
