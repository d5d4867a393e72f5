package main

import "strings"

// A part is one file of the engine. A question takes the parts in order, up to the last that it needs.
type part struct {
	// The starts of the paths of its source files. A file belongs to the longest that fits it, and by default to the first part.
	sources string
	// The commands and the page's views that are sure to need it, so that the page fetches it before it asks.
	users string
	// The page fetches it while the parts before it start, when the connection would be idle.
	soon bool
}

// engineParts are held to the questions that they are meant for by browser/loading.test.js.
func engineParts() []part {
	return []part{{
		// Rolls, small models, sweeps and drops. This part and the next are the rounds of rehearse.js.
		sources: `internal/markov/passage/tries internal/markov/passage/wait internal/markov/passage/passage
			internal/analysis/drop/ internal/analysis/compare/`,
	}, {
		// The games.
		users: "games builds",
		soon:  true,
		sources: `internal/rules/ go.yaml.in/ embed/ io/fs/ internal/engine/games internal/subject/games
			internal/syntax/substitute internal/render/json time/format time/zoneinfo`,
	}, {
		// What a rehearsal leaves of those two: see refine.
		soon: true,
	}, {
		// The other questions about a roll, and models with loops, pools, cards or choices.
		users: "explain solve weights kill best roll",
		sources: `internal/markov/ internal/vm/ internal/multiset/ internal/deal/ internal/sample/ internal/anydice/ internal/list/
			internal/analysis/ internal/stats/ gonum.org/
			internal/engine/best internal/engine/explain internal/engine/kill internal/engine/roll internal/engine/solve
			internal/engine/weights internal/engine/counts_simulated internal/engine/simulate
			internal/eval/chain internal/eval/compiled internal/eval/countdown internal/eval/deal internal/eval/decision
			internal/eval/drift internal/eval/envelope internal/eval/growth internal/eval/loop internal/eval/passes
			internal/eval/policy internal/eval/recursion internal/eval/stage internal/eval/totals
			internal/eval/lists internal/syntax/lower_list internal/syntax/lower_for internal/ir/lists internal/ir/expand internal/ir/gather internal/ir/steering
			internal/dist/totals internal/dist/grid internal/kernel/passage internal/kernel/misses
			internal/nat/deal internal/nat/passage
			internal/render/plot/tree internal/render/plot/heatmap`,
	}, {
		// Fights, evidence and exports.
		users: "fight plan log logs check fit samples",
		sources: `internal/fight/ internal/engine/fight internal/engine/plan internal/subject/fight
			internal/analysis/priority/ internal/analysis/schedule/ internal/markov/rate
			internal/engine/evidence/ internal/combatlog/ internal/sheet/ internal/wish/ compress/ golang.org/x/text/unicode/ golang.org/x/text/encoding/
			internal/render/csv internal/render/markdown internal/render/markup internal/render/wiki internal/render/text
			os/ syscall/fs syscall/syscall internal/poll/ internal/bisect/
			runtime/metrics runtime/mcheckmark runtime/trace. runtime/tracestack runtime/traceruntime runtime/mprof`,
	}}
}

func partOfSource(source string, parts []part) (found int) {
	longest := 0
	for i, p := range parts {
		for start := range strings.FieldsSeq(p.sources) {
			if len(start) > longest && strings.HasPrefix(source, start) {
				found, longest = i, len(start)
			}
		}
	}
	return found
}
