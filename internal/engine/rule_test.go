package engine

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/subject"
	"github.com/luck/luck/internal/syntax"
)

func exampleText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("../../examples/" + name + ".luck")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func answersTo(t *testing.T, args ...string) []report.Answer {
	t.Helper()
	r, err := Run(t.Context(), request(t, fields{"subjects": args}))
	if err != nil {
		t.Fatal(err)
	}
	return r.Data.(*report.Odds).Answers
}

// A state is what a player knows, by name.
type state map[string]num.Value

// follow reads a rule as a player would, and returns the option that it gives.
func (s state) follow(t *testing.T, rule []string) string {
	t.Helper()
	for _, line := range rule {
		option, tests, conditional := strings.Cut(line, " if ")
		if !conditional {
			return strings.TrimSuffix(strings.TrimSuffix(line, " otherwise"), " always")
		}
		if !slices.ContainsFunc(strings.Split(tests, " and "), func(test string) bool { return !s.holds(t, test) }) {
			return option
		}
	}
	t.Fatalf("no line of %q fits %v", rule, s)
	return ""
}

var signs = regexp.MustCompile(` [≤≥<>=] `)

func (s state) holds(t *testing.T, test string) bool {
	if name, list, ok := strings.Cut(test, " is one of "); ok {
		return slices.ContainsFunc(strings.Split(list, ", "), func(item string) bool { return s.value(t, item).Equal(s.value(t, name)) })
	}
	if name, ok := strings.CutPrefix(test, "not "); ok {
		return !s.value(t, name).True()
	}
	sides := signs.Split(test, -1)
	for i, sign := range signs.FindAllString(test, -1) {
		order := s.value(t, sides[i]).Compare(s.value(t, sides[i+1]))
		if !strings.Contains([]string{"<≤", "=≤≥", ">≥"}[order+1], strings.TrimSpace(sign)) {
			return false
		}
	}
	return len(sides) > 1 || s.value(t, test).True()
}

func (s state) value(t *testing.T, text string) num.Value {
	if v, ok := s[text]; ok {
		return v
	}
	if label, err := strconv.Unquote(text); err == nil {
		return num.Text(label)
	}
	if i := max(strings.LastIndex(text, " + "), strings.LastIndex(text, " - ")); i > 0 {
		x, _ := s.value(t, text[:i]).Rat()
		y, _ := s.value(t, text[i+3:]).Rat()
		if text[i+1] == '-' {
			y = y.Neg()
		}
		return num.Num(x.Add(y))
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		t.Fatalf("a player cannot read %q in %v", text, s)
	}
	return num.Num(num.FromFloat(x))
}

const nestedDays = `let total = 0; let n = 2
repeat 2 {
  repeat 5 { let r = d6; if n > 0 { let take = choose(false, true); if take { n -= 1; total += r } } }
  n = min(2, n + 1)
}
maximize total`

func TestRulesTakeTheBestOptionInEveryState(t *testing.T) {
	for _, text := range []string{
		exampleText(t, "smite"), exampleText(t, "lucky-feat"), nestedDays,
		`let hp = 30; let turns = 0
		 while hp > 0 { let w = choose(1, 2, 3); turns += 1; hp -= if w == 1 then 2 * chance(95%) else if w == 2 then 5 * chance(45%) else d6 * chance(65%) }
		 minimize turns`,
		`let a = d6; let b = d6; let c = d6
		 repeat 2 {
		   let x = choose(false, true); let y = choose(false, true); let z = choose(false, true)
		   if x { a = d6 }; if y { b = d6 }; if z { c = d6 }
		 }
		 maximize a == b and b == c`,
		`let foe = pick("ant", "bat", "cat", "dog", "eel"); let wet = chance(50%); let x = choose(0, 1)
		 maximize if (foe == "bat" or foe == "cat") != wet then x else -x`,
		`let a = d20; let b = d20; let c = d6; let x = choose(0, 1); maximize if a == 20 or a + c > b + 3 then x else -x`,
		`let a = d12 / 4; let b = d12 / 2 - 3; let x = choose(0, 1); maximize if a < b then x else -x`,
		`let a = d12; let b = d12; let c = d4; let x = choose(0, 1, 2); maximize mod(a * a * 7 + b * 31 * x + c * a * b * x * x, 11)`,
	} {
		program, err := subject.Dialect{}.Parse(syntax.Source{Text: text})
		if err != nil {
			t.Fatal(err)
		}
		result, err := new(subject.Loader).Evaluate(t.Context(), program, "")
		if err != nil {
			t.Fatal(err)
		}
		tables, rules := result.Answers[0].Policy, answersTo(t, text)[0].Policy
		if len(rules) == 0 || len(rules) != len(tables) {
			t.Fatalf("%s\nhas %d rules for %d decisions", text, len(rules), len(tables))
		}
		for i, table := range tables {
			for _, row := range table.Rows {
				s := state{}
				for c, name := range distinctNames(table.Columns) {
					s[name] = row.State[c]
				}
				if got, want := s.follow(t, rules[i].Rules), strings.Trim(table.Options[row.Choice], `"`); got != want {
					t.Fatalf("%s\nat %v, %q gives %s, want %s", text, s, rules[i].Rules, got, want)
				}
			}
		}
	}
}

func TestRulesAreShort(t *testing.T) {
	for text, want := range map[string]string{
		`let r = d20; let again = choose(false, true); if again { r = d20 }; maximize r`:             "true if r ≤ 10; false otherwise",
		`let guess = choose(1, 2, 3); let r = d3; maximize guess == r`:                               "1 always",
		`let a = d20; let b = d20; let k = choose("a", "b"); maximize if k == "a" then a else b`:     "b if a < b; a otherwise",
		`let a = d10; let b = d10; let c = d10; let x = choose(0, 1); maximize (a + b + c - 15) * x`: "1 if a + b + c ≥ 16; 0 otherwise",
		`let total = 0; let go = true
		 while go { let r = d6; total = if r == 1 then 0 else total + r; go = false
		   if r > 1 and total < 100 { let c = choose("stop", "roll"); go = c == "roll" } }
		 maximize total`: "roll if total ≤ 19; stop otherwise", // one turn of Pig: hold at 20
	} {
		if got := strings.Join(answersTo(t, text)[0].Policy[0].Rules, "; "); got != want {
			t.Errorf("%s\ngives %s, want %s", text, got, want)
		}
	}
}

// Each play's dice are gone through again by a player who has only the rule's words.
func TestRollPlaysTheRule(t *testing.T) {
	rule := answersTo(t, nestedDays)[0].Policy[0].Rules
	r, err := Run(t.Context(), request(t, fields{"command": "roll", "subjects": []string{nestedDays}, "n": 500, "seed": new(uint64(1))}))
	if err != nil {
		t.Fatal(err)
	}
	rolls := r.Data.(*report.Rolls)
	plays := slices.Collect(rolls.Rolls)
	for i, dice := range slices.Collect(rolls.Dice) {
		faces := regexp.MustCompile(`d6\D+(\d)`).FindAllStringSubmatch(dice, -1)
		total, n := int64(0), int64(2)
		for k := range int64(10) {
			face := int64(faces[k][1][0] - '0')
			s := state{"n": num.Whole(n), "r": num.Whole(face), "rounds left (outer)": num.Whole(2 - k/5), "rounds left (inner)": num.Whole(5 - k%5)}
			if n > 0 && s.follow(t, rule) == "true" {
				n, total = n-1, total+face
			}
			if k == 4 {
				n = min(2, n+1)
			}
		}
		if !plays[i][0].Equal(num.Whole(total)) {
			t.Fatalf("%s: roll gives %v, and %q gives %d", dice, plays[i][0], rule, total)
		}
	}
}

const (
	yahtzee = `let dice = pool(5, d6)
repeat 2 { let kept = choose(subsets(dice)); dice = sort(join(kept, pool(5 - len(kept), d6))) }
maximize sets(dice)[1] == 5`
	mulligan = `def cards = deck(24: "land", 36: "spell")
let hand = draw(7, cards)
let act = choose("keep", "mulligan")
if act == "mulligan" { hand = draw(6, cards) }
maximize 2 <= count(hand, "land") <= 4`
)

func TestRulesNameWaysToTakeFromAList(t *testing.T) {
	for text, want := range map[string]string{
		yahtzee: "the widest set in dice (the highest, if tied) always",
		// A die with two rolls to come is worth 4.25, and with one 3.5.
		strings.Replace(yahtzee, "sets(dice)[1] == 5", "total(dice)", 1):          "each 4 or more in dice if rounds left = 1; each 5 or more in dice otherwise",
		"let hand = draw(3, [n for n in 1..9]); let c = choose(hand); minimize c": "min(hand) always",
	} {
		if got := strings.Join(answersTo(t, text)[0].Policy[0].Rules, "; "); got != want {
			t.Errorf("%s\ngives %s, want %s", text, got, want)
		}
	}
}

// A rule on lists is written in the language, but for its signs. So a program can play by it, and must do as well as best play.
func TestRulesOnListsPlayAsWellAsBestPlay(t *testing.T) {
	inCode := strings.NewReplacer("≤", "<=", "≥", ">=", " = ", " == ", "rounds left", "left")
	for _, c := range []struct {
		text, played string
		mostLines    int
	}{
		{strings.Replace(yahtzee, "sets(dice)[1]", "straight(dice)", 1), `def rule(dice, left) = RULE
		 let dice = pool(5, d6); let left = 2
		 repeat 2 { let kept = rule(dice, left); dice = sort(join(kept, pool(5 - len(kept), d6))); left -= 1 }
		 straight(dice) == 5`, 50},
		{mulligan, `def keep = 1; def mulligan = 2; def cards = deck(24: "land", 36: "spell")
		 let hand = draw(7, cards)
		 if (RULE) == mulligan { hand = draw(6, cards) }
		 2 <= count(hand, "land") <= 4`, 3},
	} {
		best := answersTo(t, c.text)[0]
		lines, code := best.Policy[0].Rules, ""
		for _, line := range lines {
			if option, tests, conditional := strings.Cut(line, " if "); conditional {
				code += "if " + inCode.Replace(tests) + " then " + option + " else "
			} else {
				code += strings.TrimSuffix(line, " otherwise")
			}
		}
		got := answersTo(t, strings.Replace(c.played, "RULE", code, 1))[0].Mean
		if order, sure := got.Cmp(best.Mean); order != 0 || !sure || len(lines) > c.mostLines {
			t.Errorf("%q gives %v, and best play %v", lines, got, best.Mean)
		}
	}
}
