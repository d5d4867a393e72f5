package anydice

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/budget"
	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/sample"
)

// rules are programs with the means of their outputs, as the language's rules give them.
var rules = [][2]string{
	{"output -2^2 output 2^3^2 output 1|1&0 output #3d6 output 1+2*3 output 1<2=1 output 2*1@2d2", "4 64 0 7/2 7 1 7/2"},
	{"output -7/2 output 5/0 output (d3-2)/(d2-1) output -d3/2 output 2^-d1 output (-d1)^-3 output 2^(d3-2)", "-3 0 0 -2/3 0 -1 1"},
	{"output 010 output 2^64/2^62 output #(10^30) output #0 output #-23 output 2@-456 output {1..3}@246", "10 4 31 1 2 -5 12"},
	{"X: d6 output X * X function: square N:n { result: N * N } output [square X]", "49/4 91/6"},
	{"output {1, 2:2, 5. .7} output #{1..3:2, {4, 5}, 3..1} output {2d2} + 0 output {1..{1, 2}} + 0", "23/6 8 9 6"},
	{"output {1, 5, 6} >= 5 output 5 > {1, 5, 6} output {1, 2} < {1, 2, 0} output d6 <= {2, 3} output !{1, -1}", "2 1 1 5/6 1"},
	{"output d0 output d-3 output 0d6 output -2d4 output 1@-2d2 output d2d4 output #(1d(3d6)) output #(2d(3d6))", "0 -2 0 -5 -5/4 15/4 3 2"},
	{"output {1, 3}@3d8 output 4@3d6 output {1, 1}@2d2 output {2, 3}@4d6 output 0@{1}", "9 0 7/2 7 0"},
	{`set "position order" to "lowest first" output 1@2d2 output 1@246 output 1@{3, 1} output 1@[sort {3, 1}] output [highest 1 of 2d2]`, "5/4 6 3 1 7/4"},
	{"output [highest 3 of 4d6] output [lowest 9 of 2d6] output [middle 1 of 4d2] output [highest 1 of d2 and 1d2 and 1d2]", "15869/1296 7 27/16 15/8"},
	{`output [explode d6] set "explode depth" to 1 output [maximum of [explode 2d6]] output [count {1, 1} in 3d6] output [reverse {}]`, "301/72 24 1 0"},
	{"output d{} + {1..5} output 2 - d{} output d{} | 7 output #d{} output [highest 1 of d{}] output [maximum of d{}]", "15 2 1 0 0 0"},
	{"function: high N:n { if N < 5 { result: d{} } result: N } output [high d6]", "11/2"},
	{"function: high N:n { if N > 4 { result: N } } output [high d6] output [high d4] + 1", "11/2 1"},
	{`function: f { result: 1 + [f] } output [f] set "maximum function depth" to 3 output [f]`, "10 3"},
	{"function: inner { result: X } function: outer X:n { result: [inner] } X: 100 output [outer d4] output [inner]", "5/2 100"},
	{"function: f A:n B:n { B: B + A result: B } output [f d2 1d2]", "3"},
	{"T: 0 function: f N:n { T: T + N result: T } output [f d3] output T", "10/3 0"},
	{"T: 0 function: f S:s { T: T + 1 result: T * (S = {2, 2}) } output [f 2d2]", "1/4"},
	{"function: f A A { result: A } output [f 1 2] function: f X Y { result: Y } output [f 1 2]", "1 2"},
	{"function: absolute N:n { result: 7 } output [absolute 1] function: if A then B:? { result: B } output [if 1 then 2]", "7 2"},
	{"function: f N:n { R: 5 if N > 1 { R: N } else { R: N } result: R } output [f d2]", "3/2"},
	{"function: f N:n { result: [maximum of Nd6] } output [f d2]", "9"},
	{"function: g N:n { result: #{1..N} + 1@S } function: f S:s { result: [g d2] } output [f 2d2]", "13/4"},
	{"output #{12000d6}", "60001"},
	{"T: 0 loop I over {1..12} { T: 10 * T + d{0, 1} } output #{T} output T = 101010101010", "4096 1/4096"},
	{"function: f N:n { X: 3d6 if N = 20 { X: X + 0 } result: [count 6 in X] } output [f d20]", "1031/2160"},
	{"function: f N:n { X: N if N * N = 2 { loop I over {1..40} { X: X * X } } result: X } output [f d6]", "7/2"},
	{`set "maximum function depth" to 5 function: c N:n { if N = 0 { result: 1 } result: 1 + [c N - 1] } function: g A:n B:n { result: #A + B }
		function: f S:s { R: [c 3] loop P over {1..3} { T: [g P 1d2] } result: R } function: w { result: [f 3d6] } output [f 3d6] output [w]`, "4 3"},
	{"output 1d100 * 1d100 * 1d100 * 1d100 = 6", "1/6250000"},
	{"\ufeff\\ a\r\ncomment \\ output\u00a01\u200b + 1", "2"},
}

func TestRules(t *testing.T) {
	for _, rule := range rules {
		result, err := runText(t.Context(), rule[0])
		if err != nil {
			t.Errorf("%s: %v", rule[0], err)
			continue
		}
		var means []string
		for _, a := range result.Answers {
			mean, _ := a.Mean().Rat()
			means = append(means, mean.String())
		}
		if got := strings.Join(means, " "); got != rule[1] {
			t.Errorf("%s: got %s, want %s", rule[0], got, rule[1])
		}
	}
}

func TestPlaysAgreeWithOdds(t *testing.T) {
	for _, rule := range rules {
		p := fault.Must(lowerText(t.Context(), rule[0], lowerer{tabulating: true}))
		exact := fault.Must(eval.Run(t.Context(), p.Staged, eval.Options{}))
		const runs = 4000
		played, err := sample.Simulate(t.Context(), fault.Must(p.Whole()), sample.Options{Runs: runs, Seed: 1})
		if err != nil {
			t.Fatalf("%s: %v", rule[0], err)
		}
		for i, a := range exact.Answers {
			if got := played.Answers[i].Mean.Float(); math.Abs(got-a.Mean().Float()) > 1e-9+4.5*a.SD().Float()/math.Sqrt(runs) {
				t.Errorf("%s: %s has the mean %v, but %v in play", rule[0], a.Label, a.Mean(), got)
			}
		}
	}
}

// meanOfHighest returns that of the highest of n dice, whose faces are 1, 2 and so on, with these ways.
func meanOfHighest(n float64, ways ...float64) (mean float64) {
	var total, below float64
	for _, w := range ways {
		total += w
	}
	for _, w := range ways {
		mean, below = mean+1-math.Pow(below/total, n), below+w
	}
	return mean
}

func TestLargePoolsAreNotListed(t *testing.T) {
	d10 := slices.Repeat([]float64{1}, 10)
	for text, want := range map[string]float64{
		"output 1@24d[highest 3 of 4d6]":                                                                                           meanOfHighest(24, 0, 0, 1, 4, 10, 21, 38, 62, 91, 122, 148, 167, 172, 160, 131, 94, 54, 21),
		"output [count {9, 10, 10} in 500d10]":                                                                                     150,
		"output [40d10 contains 3]":                                                                                                1 - math.Pow(0.9, 40),
		"output [highest 1 of 20d10 and 20d10]":                                                                                    meanOfHighest(40, d10...),
		"function: f S:s { result: 1@S - #S@S } output [f 30d10]":                                                                  2*meanOfHighest(30, d10...) - 11,
		"function: f S:s { result: 3 + (S >= 7) - (S = 1) + 2 * (S = 10) } output [f 400d10]":                                      203,
		"function: f S:s T:n { result: S >= T } output [f 50d10 1d10]":                                                             27.5,
		"function: f S:s { if S = 1 { result: d{} } result: S > 7 } output [f 30d10]":                                              10,
		"function: f A:s B:s { result: A > 1@B } output [f 30d10 20d10]":                                                           3 * (10 - meanOfHighest(20, d10...)),
		"function: f A:s B:n C:s { result: 1@[sort {A, B, C}] } output [f 20d10 1d10 20d10]":                                       meanOfHighest(41, d10...),
		"function: f A:n B:n C:n D:n E:n F:n G:n { result: 1@[sort {A, B, C, D, E, F, G}] } X: d10 output [f X X X X X X X]":       meanOfHighest(7, d10...),
		"function: f S:s { T: 0 loop X over S { if X > 8 { T: T + X } else { T: T - 1 } } result: T } output [f 100d10]":           110,
		"function: f S:s { T: 5 loop P over {1..#S} { X: P@S T: (X = 10) + T } result: T } output [f 100d10]":                      15,
		"function: hits S:s { result: S > 5 } function: f S:s { result: [hits [reverse S]] } output [f 100d10]":                    50,
		"function: f A:n B:n C:n D:n E:n { if A > B { result: C + D } result: E } output [f 1d100 1d100 1d100 1d100 1d100]":        0.495*101 + 0.505*50.5,
		`set "position order" to "lowest first" function: f S:s { result: 1@S } output [f 30d10]`:                                  11 - meanOfHighest(30, d10...),
		"function: f N:n { result: Nd6 } function: g S:s { result: [f S > 5] + [highest of 0 and (S = 10) * 2] } output [g 40d10]": 78,
	} {
		result, err := runText(budget.Open(t.Context(), budget.Limits{States: 20_000, Work: 500_000_000}), text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := result.Answers[0].Mean().Float(); math.Abs(got/want-1) > 1e-10 {
			t.Errorf("%s: got %v, want %v", text, got, want)
		}
	}
}

// Each step squares the total of the chances, which doubles the error of floats. It keeps the mean.
func TestRecurrenceThatFloatsCannotStand(t *testing.T) {
	result, err := runText(t.Context(), `function: cancel A:n B:n { result: A * (A * B >= 0) }
		D: (d7 <= 3) - (d7 <= 1) loop I over {1..70} { D: [cancel D D] } output D`)
	if err != nil {
		t.Fatal(err)
	}
	if mean := result.Answers[0].Mean(); math.Abs(mean.Float()-2.0/7) > mean.Err()+1e-16 || mean.Err() > 1e-12 {
		t.Errorf("got %v within %v, want 2/7", mean, mean.Err())
	}
}

// Floats reach the end of 20 turns, which is near enough to where the recurrence settles.
func TestLongRecurrenceWithNoCalls(t *testing.T) {
	var means []float64
	for _, turns := range []int{20, 45} {
		result, err := runText(t.Context(), fmt.Sprintf("X: d2 loop I over {1..%d} { X: [highest 2 of 3dX] / 4 + d3 } output X", turns))
		if err != nil {
			t.Fatal(err)
		}
		means = append(means, result.Answers[0].Mean().Float())
	}
	if math.Abs(means[0]-means[1]) > 1e-4 {
		t.Errorf("got %v", means)
	}
}

func TestSharedDiceAreWrittenOnce(t *testing.T) {
	p := fault.Must(lowerText(t.Context(), "X: d2 loop I over {1..12} { X: ({1, 3}@3dX + {1, 1, 3}@3dX) / 10 + d3 } output X", lowerer{}))
	if whole := fault.Must(p.Whole()); whole.Exprs > 12*200 {
		t.Errorf("12 turns take %d expressions", whole.Exprs)
	}
}

func TestNames(t *testing.T) {
	p, err := lowerText(t.Context(), `A: -4 B: 2d6 C: {1} D: d{2, 4} E: d0 F: d{}
		loop N over {1..2} { output N \ a comment \ +
		1 named "[N] of [[A]]" } output F output 1 named "[B] [C] [D] [E] [F] [a] [A + 1] [" output 2 named ""`, lowerer{})
	want := [][2]string{{"1 of [-4]", "N + 1"}, {"2 of [-4]", "N + 1"}, {"2d6 {?} d{?} d{0..0} d{} [a] [A + 1] [", "1"}, {"output 5", "2"}}
	if err != nil || !slices.EqualFunc(p.Outputs, want, func(o Output, w [2]string) bool { return [2]string{o.Label, o.Reading} == w }) {
		t.Errorf("got %v and %v", p, err)
	}
}

func TestNotes(t *testing.T) {
	const again = "function: again N:n { if N = 4 { result: 4 + [again d4] } result: N } "
	for text, want := range map[string]string{
		"X: [explode d6] output d6":                                                                      "",
		`X: [explode d6] output d6 output X + 1 named "wild"`:                                            `depth 2, so the highest rolls are cut short in "wild".`,
		"loop N over {[explode d2]} { output N } output 0":                                               `"output 1", "output 2", "output 3" and 1 more.`,
		again + "output [again d4] output [again d3] output [again d4]":                                  `depth 10 gives the empty die, which happens in "output 1" and "output 3".`,
		"function: f N:n { if N < 1 { result: 0 } result: 1 + [f N - 1] } output [f d9]":                 "",
		"function: f N:n { if N > 1 { result: 0 } if N = 2 { result: [f d2] } result: N } output [f d2]": "",
		"function: f N:n {\nN: N + 1 result: N } output [f d6]":                                          "Line 2: N is a parameter",
		"function: f N:n { N: N + 1 result: N } output [f 6]":                                            "",
		"T: 0 function: f N:n { T: T + N result: T } output [f d3]":                                      "T still holds",
		"output 0^(d2 - 2)": "-2^63",
		`output d6 named "a" output [explode d6] named "a"`:                                         `cut short in "a #2".`,
		`loop N over {1, 5} { set "explode depth" to N output [explode d2] }`:                       "depth 1 to 5",
		"X: [explode d6] function: f B { if B { result: X } result: d6 } output [f 1] output [f 0]": `in "output 1".`,
		"function: f N:n { if N * N = 2 { result: [explode d6] } result: N } output [f d6]":         "",
		"X: 0 if [maximum of [explode d6]] > 20 { X: 1 } output 1 output X":                         `in "output 2".`,
		"output d{} output 1": `no answer for "output 1"`,
	} {
		result, err := runText(t.Context(), text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		} else if got := fmt.Sprint(result.Notes); !strings.Contains(got, want) || len(result.Notes) != min(len(want), 1) {
			t.Errorf("%s: got the notes %s, want %q", text, got, want)
		}
	}
}

// In each of these the mistake stands between « and ».
var mistakes = map[string]string{
	"if «d6 > 3» { output 1 }":                         "if needs a number, but this is the die d{?}",
	"if «{1}» { output 1 }":                            "this is a sequence",
	"loop N over «3» { output N }":                     "{1..N}",
	"loop N over «2d6» { output N }":                   "the die 2d6",
	"output {1..«d6»}":                                 "the end of a range must be a number",
	"output {1:«d6»}":                                  "the number of repeats must be a number",
	"output «d2@3d6»":                                  "a position must be a number",
	"output «2^-1»":                                    "no negative power",
	"output 1\r\noutput «[higest 3 of 4d6]»":           "did you mean [highest ? of ?]?",
	"output «[f]» function: f { result: 1 }":           "before its definition, on line 1",
	"function: f A B { result: A } output [f «d2 d2»]": "this is one value",
	"output «[2d6]»":                                   "write ( )",
	"BONUS: 1 output «BONSU»":                          "did you mean BONUS?",
	`output 1 named "[«X»]"`:                           "no variable X",
	"function: f N:n { if N = 6 { result: «X» } result: N } output [f d5] output [f d6]": "no variable X",
	"function: f N:n { if «N > d2» { result: 1 } } output [f d6]":                        "if needs a number",
	`set "«explode depth»" to 0`:                                                         "1 or more",
	`set "«position order»" to "up"`:                                                     "lowest first",
	`set "«depth»" to 3`:                                                                 "no such setting",
	`«legacy» "4d6h3"`:                                                                   "legacy",
	`output [highest 1 of «legacy» "4d6"]`:                                               "legacy",
	"«3»d6":                                                                              "such as output 3d6",
	"«Output» 3d6":                                                                       "all small ones",
	"X «=» 3":                                                                            "with a colon",
	"output 1 =«=» 1":                                                                    "single =",
	"output 1«.»5":                                                                       "whole numbers only",
	"output 7 «%» 2":                                                                     "remainder",
	"output 1 named «“»a”":                                                               "straight quotes",
	`output 1 named «"»a`:                                                                "has no \" to end it",
	`output 1 «\» why`:                                                                   "comment",
	"output (1 «+»":                                                                      "ends here",
	"if 1 «{» output 1":                                                                  "no } to end it",
	"«result»: 1":                                                                        "only inside a function",
	"function: f { «output» 1 }":                                                         "inside a function",
	"function: f { result: 1 «X»: 2 }":                                                   "last statement",
	"function: f X:«x» { }":                                                              "n, s, d or ?",
}

var pastLimits = map[string]string{
	"output {«1..1000001»}":                                                            "1,000,000",
	"X: {1} loop I over {1..30} { X: «{X, X}» } output 1":                              "1,000,000",
	"loop I over {1..10001} { «output» I }":                                            "10000 outputs",
	"function: f N:n { if N = 10007 { result: 1 } } output [f «d10000 * d10000»] + 5":  "each outcome",
	"output «(10^16)d6»":                                                               "1e15",
	"output «{d1000000000}»":                                                           "each outcome",
	`set "maximum function depth" to 5000 function: f { result: «[f]» } output [f]`:    "1000 calls",
	"function: f S:s { result: «S = {1, 2}» } output [f 100d100]":                      "each of 4.53e+58 rolls",
	"function: f A:n B:n C:n { result: «1@(A * B * C)» } output [f 1d999 1d999 1d999]": "limit of work",
	"output " + strings.Repeat("(", ir.MaxNesting) + "«(»1":                            "200 levels",
	"output «" + strings.Repeat("1", ir.MaxDigits+1) + "»":                             "1000 digits",
}

func TestErrorsNameThePlaceAndTheCause(t *testing.T) {
	for limit, table := range map[bool]map[string]string{false: mistakes, true: pastLimits} {
		for marked, want := range table {
			before, rest, _ := strings.Cut(marked, "«")
			at, after, _ := strings.Cut(rest, "»")
			_, err := runText(t.Context(), before+at+after)
			placed, ok := errors.AsType[*ir.Error](err)
			if !ok || !strings.Contains(placed.Msg, want) || int(placed.Span.Start) != len(before) || placed.Span.Text() != at || errors.Is(err, fault.ErrLimit) != limit {
				t.Errorf("%s: got %v, want %q", ir.Brief(marked), err, want)
			}
		}
	}
	for text, want := range map[string]string{"": "no output", "X: 1": "no output", "output d{}": "nothing to show", strings.Repeat(" ", ir.MaxSize+1): "1 MB"} {
		if _, err := runText(t.Context(), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", ir.Brief(text), err, want)
		}
	}
}

func TestEndlessWorkIsRefused(t *testing.T) {
	for _, text := range []string{
		"loop I over {1..9999} { loop J over {1..9999} { loop K over {1..9999} { } } }",
		`set "maximum function depth" to 60 function: f N:n { result: [f 2 * N] + [f 2 * N + 1] } output [f 1]`,
		`set "explode depth" to 999999999 output [explode d6]`,
	} {
		if _, err := runText(budget.Open(t.Context(), budget.Limits{Work: 20_000_000}), text); !errors.Is(err, fault.ErrLimit) {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestPlainly(t *testing.T) {
	for want, texts := range map[bool][]string{
		true:  {"output 3d6", `\ hi \ output d6`, "X: 2 output X", "function: f {", "loop N over {1} { output N }", "output [highest", "output1d6", "_X: 3 output _X", "output -d6"},
		false: {"3d6", "output", "output = 3", "output += 1", "output * 2", "output_bonus + 1", "let output = 2; output + 1", `show "output 1": d6`, "X: 2", "poe:output + 1"},
	} {
		for _, text := range texts {
			if Plainly(text) != want {
				t.Errorf("%s: want %v", text, want)
			}
		}
	}
}

func FuzzLower(f *testing.F) {
	for _, rule := range rules {
		f.Add(rule[0])
	}
	for seed := range uint64(10) {
		f.Add(randomProgram(seed))
	}
	f.Fuzz(func(t *testing.T, text string) {
		Plainly(text)
		_, err := runText(budget.Open(t.Context(), budget.Limits{Work: 20_000_000, Memory: 64 << 20}), text)
		if _, leaked := blame(err); leaked || err != nil && !errors.Is(err, fault.Input) {
			t.Fatal(err)
		}
	})
}
