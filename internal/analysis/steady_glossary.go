package analysis

import (
	"github.com/luck/luck/internal/syntax"
)

// A Formula is a program with the bindings and library that it is run with.
type Formula struct {
	Program *syntax.Program
	Env     syntax.Env
}

const maxDepth = 400

// A word is the name of a value, or of a function.
type word struct {
	text   string
	called bool
}

// A glossary lists all that each name is given anywhere. It ignores scope, so
// only a name that is given once has a known value.
type glossary struct {
	x    string
	defs map[word][]*syntax.Def // an argument's has no value
}

func newGlossary(f Formula, x string) *glossary {
	g := &glossary{x: x, defs: map[word][]*syntax.Def{}}
	give := func(name string, value syntax.Expr) {
		g.defs[word{name, false}] = append(g.defs[word{name, false}], &syntax.Def{Value: value})
	}
	given := map[string]bool{x: true}
	collect := func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Def:
			w := word{n.Name.Name, n.Args != nil}
			g.defs[w] = append(g.defs[w], n)
			for _, arg := range n.Args {
				give(arg.Name.Name, nil)
			}
		case *syntax.Let:
			give(n.Name.Name, n.Value)
		case *syntax.Assign:
			give(n.Name.Name, n.Value)
		case *syntax.Param:
			if given[n.Name.Name] = true; n.Name.Name != x {
				give(n.Name.Name, rebound(f.Env.Bindings, n.Name.Name, n.Value))
			}
		}
		return true
	}
	syntax.Inspect(f.Program, collect)
	for _, def := range f.Env.Library {
		syntax.Inspect(def, collect)
	}
	for _, b := range f.Env.Bindings {
		if !given[b.Name] {
			// Against 0, a shift of a library's def still shows all that it reads.
			give(b.Name, rebound(f.Env.Bindings, b.Name, &syntax.Number{}))
		}
		given[b.Name] = true
	}
	return g
}

// rebound returns the value of a name as the bindings leave it.
func rebound(bindings []syntax.Binding, name string, value syntax.Expr) syntax.Expr {
	for _, b := range bindings {
		switch {
		case b.Name != name:
		case b.Op == syntax.Set:
			value = b.Value
		case value != nil && b.Op == syntax.AddAssign:
			value = syntax.NewBinary(value, syntax.Add, b.Value)
		case value != nil:
			value = syntax.NewBinary(value, syntax.Sub, b.Value)
		}
	}
	return value
}
