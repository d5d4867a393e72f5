package main

import (
	"bytes"
	"cmp"
	"debug/gosym"
	"encoding/binary"
	"regexp"
	"slices"
	"strings"
)

const (
	// firstEntry is the runtime's number for the first function with a body. An address is such a number times 65,536.
	firstEntry = 0x1000
	// A function of up to this many bytes goes with its callers, wherever its source is.
	smallBody = 600
)

// A function is a body, and what tells which part it belongs in.
type function struct {
	source  string // its file, or else its package and a slash
	size    int
	startup bool // it initialises a package
	inData  bool // a table holds its address, so anything may call it
	calls   []int
	values  []int // the functions that it makes values of
}

// split returns the first part of the engine, which is a whole module with a gap for each
// later body, and those bodies by their parts. page/js/assemble.js fills the gaps.
func split(p program, partOf []int, count int) (files [][]byte) {
	files, p.bodies = make([][]byte, count), slices.Clone(p.bodies)
	for i, part := range partOf {
		if part > 0 {
			files[part] = appendSized(files[part], p.bodies[i])
			p.bodies[i] = gap(part)
		}
	}
	files[0] = p.module()
	return files
}

// gap is a body that writes its part's number at address 0, which Go never uses, and traps.
func gap(part int) []byte {
	const noLocals, unreachable = 0, 0
	return []byte{noLocals, i32Const, 0, i32Const, byte(part), store8, 0, 0, unreachable, end}
}

// assign gives each function the earliest part that may need it. That is never before the part
// of its source, with three exceptions: what start-up calls, small functions, and those that
// an earlier part's source calls, which often only see that there is nothing to do.
// A wrong choice costs only time, since a question that meets a gap is asked again.
func assign(functions []function, parts []part) []int {
	partOf, own, used := make([]int, len(functions)), make([]int, len(functions)), make([]bool, len(functions))
	for i, f := range functions {
		partOf[i], own[i] = len(parts)-1, partOfSource(f.source, parts)
		for _, other := range slices.Concat(f.calls, f.values) {
			used[other] = used[other] || other != i
		}
	}
	var need func(i, part int)
	need = func(i, part int) {
		if part >= partOf[i] {
			return
		}
		partOf[i] = part
		for _, callee := range functions[i].calls {
			if own[i] <= part || functions[callee].size <= smallBody {
				need(callee, part)
			} else {
				need(callee, max(part, own[callee]))
			}
		}
		for _, value := range functions[i].values {
			// A closure goes with the function that makes it.
			if functions[value].source == functions[i].source && !functions[i].startup {
				need(value, part)
			} else {
				need(value, max(part, own[value]))
			}
		}
	}
	started := make([]bool, len(functions))
	var start func(i int)
	start = func(i int) {
		if !started[i] {
			started[i] = true
			need(i, 0)
			for _, callee := range functions[i].calls {
				start(callee)
			}
		}
	}
	for i, f := range functions {
		if f.startup {
			start(i)
		} else if f.inData || !used[i] {
			need(i, own[i])
		}
	}
	return partOf
}

// survey describes the functions of a program that has not been stripped.
func survey(p program) ([]function, error) {
	table, err := symbols(p.memory)
	if err != nil || len(table.Funcs) != len(p.bodies) {
		return nil, errFormat
	}
	functions, sources := make([]function, len(p.bodies)), sourcesOf(table)
	// at returns the function that starts at an address, or -1.
	at := func(address uint64) int {
		if i := address>>16 - firstEntry; address&0xffff == 0 && i < uint64(len(functions)) {
			return int(i)
		}
		return -1
	}
	// pointed returns the function that the word at a place in memory points to, or -1.
	pointed := func(place uint64) int {
		if place%8 != 0 || place >= uint64(len(p.memory)-7) {
			return -1
		}
		return at(binary.LittleEndian.Uint64(p.memory[place:]))
	}
	// A function that is used as a value has a word in memory, which code names. That word is no table.
	named := map[uint64]bool{}
	for i, body := range p.bodies {
		symbol := table.Funcs[i]
		f := function{source: sources[i], size: len(body)}
		rest := strings.TrimPrefix(symbol.Name, symbol.PackageName())
		f.startup = strings.TrimRight(rest, ".0123456789") == ".init" && symbol.PackageName() != "runtime"
		// Bytes that only look like a call or an address do no harm, so there is no need to parse code.
		for j, op := range body {
			value, _ := binary.Uvarint(body[j+1:])
			switch {
			case op == callOp && bytes.HasSuffix(body[:j], []byte{i32Const, 0}):
				f.calls = append(f.calls, at((value-uint64(p.imports)+firstEntry)<<16))
			case op == i64Const && pointed(value) >= 0:
				f.values, named[value] = append(f.values, pointed(value)), true
			case op == i64Const:
				f.values = append(f.values, at(value))
			}
		}
		none := func(i int) bool { return i < 0 }
		f.calls, f.values = slices.DeleteFunc(f.calls, none), slices.DeleteFunc(f.values, none)
		functions[i] = f
	}
	for place := uint64(0); place < uint64(len(p.memory)); place += 8 {
		if i := pointed(place); i >= 0 && !named[place] {
			functions[i].inData = true
		}
	}
	return functions, nil
}

func symbols(memory []byte) (*gosym.Table, error) {
	header := bytes.Index(memory, []byte(tableMagic))
	if header < 0 {
		return nil, errFormat
	}
	return gosym.NewTable(nil, gosym.NewLineTable(memory[header:], 0))
}

// sourcesOf returns each function's file, without the name of luck's module or the version of another.
func sourcesOf(table *gosym.Table) []string {
	const generated = "<autogenerated>"
	files := map[string]string{}
	for _, f := range table.Funcs {
		files[f.Name], _, _ = table.PCToLine(f.Entry)
	}
	byValue, version := strings.NewReplacer("(*", "", ")", ""), regexp.MustCompile(`@[^/]*`)
	sources := make([]string, len(table.Funcs))
	for i, f := range table.Funcs {
		file := files[f.Name]
		if file == generated {
			file = cmp.Or(files[byValue.Replace(f.Name)], generated) // the method that it wraps
		}
		if file == generated {
			// Such as "type:.eq.[2]example.com/a.T", which compares arrays.
			name := strings.TrimLeft(strings.TrimPrefix(f.Name, "type:.eq."), "[0123456789]")
			file = (&gosym.Sym{Name: name}).PackageName() + "/"
		}
		sources[i] = strings.TrimPrefix(version.ReplaceAllString(file, ""), module+"/")
	}
	return sources
}
