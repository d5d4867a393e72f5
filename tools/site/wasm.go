package main

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// Parts of WebAssembly's binary format.
const (
	headerSize    = 8
	importSection = 2
	codeSection   = 10
	dataSection   = 11
	i32Const      = 0x41
	i64Const      = 0x42
	store8        = 0x3a
	callOp        = 0x10
	end           = 0x0b
)

var errFormat = errors.New("the compiled engine is not laid out as expected")

// A program is a module that Go's linker wrote, taken apart.
type program struct {
	head    []byte // all before the code
	imports int    // the functions that are numbered before those with bodies
	bodies  [][]byte
	memory  []byte
}

// parse drops what follows the data, which only names the compiler.
func parse(module []byte) (p program, err error) {
	r := &reader{rest: module}
	r.bytes(headerSize)
	for len(r.rest) > 0 && !r.failed {
		before := module[:len(module)-len(r.rest)]
		id := r.number()
		section := &reader{rest: r.bytes(r.number())}
		switch id {
		case importSection:
			p.imports = section.number()
		case codeSection:
			p.head = before
			for n := section.number(); n > 0 && !section.failed; n-- {
				p.bodies = append(p.bodies, section.bytes(section.number()))
			}
		case dataSection:
			p.memory, err = load(section.rest)
		}
		r.failed = r.failed || section.failed
	}
	if r.failed || p.head == nil {
		return p, errFormat
	}
	return p, err
}

// module returns a module whose data is one segment.
//
// Go's linker skips runs of zeros by cutting the data into 100,000 segments. Their
// addresses do not compress, as the zeros would have: joining them saves 170 kB.
func (p program) module() []byte {
	code := binary.AppendUvarint(nil, uint64(len(p.bodies)))
	for _, body := range p.bodies {
		code = appendSized(code, body)
	}
	const segments, active, address = 1, 0, 0
	data := appendSized([]byte{segments, active, i32Const, address, end}, p.memory)
	out := appendSized(append(slices.Clone(p.head), codeSection), code)
	return appendSized(append(out, dataSection), data)
}

// load returns the memory that a data section fills.
func load(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	var memory []byte
	for range r.number() {
		// An address is a signed number, which reads like an unsigned one unless it is negative.
		mode, op, address, last := r.number(), r.number(), r.number(), r.number()
		data := r.bytes(r.number())
		if r.failed || mode != 0 || op != i32Const || last != end {
			return nil, errFormat
		}
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory, nil
}

// codeSize returns the size of what comes before a module's data.
func codeSize(module []byte) int {
	r := &reader{rest: module}
	r.bytes(headerSize)
	for len(r.rest) > 0 && !r.failed && r.rest[0] != dataSection {
		r.number()
		r.bytes(r.number())
	}
	return len(module) - len(r.rest)
}

func appendSized(out, data []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(data))), data...)
}

// A reader gives zero values once it has failed.
type reader struct {
	rest   []byte
	failed bool
}

func (r *reader) number() int {
	n, size := binary.Uvarint(r.rest)
	r.failed = r.failed || size <= 0 || n > math.MaxInt32
	if r.failed {
		return 0
	}
	r.rest = r.rest[size:]
	return int(n)
}

func (r *reader) bytes(n int) []byte {
	r.failed = r.failed || n > len(r.rest)
	if r.failed {
		return nil
	}
	data := r.rest[:n]
	r.rest = r.rest[n:]
	return data
}
