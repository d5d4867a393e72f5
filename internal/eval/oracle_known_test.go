package eval_test

import (
	"testing"

	"github.com/luck/luck/internal/syntax"
)

// The oracle's chains are themselves checked, against closed forms.
func TestOracleChainsGiveClosedForms(t *testing.T) {
	for _, c := range []struct{ name, text, mean, variance string }{
		{"a lockout: one proc in 19 + 1/0.15 passes", `let lockout = 0; let procs = 0
			forever { lockout = max(0, lockout - 1); if lockout == 0 and chance(15%) { procs += 1; lockout = 20 } }
			rate(procs)`, "3/77", "0"},
		{"a refreshed buff: 1 - 0.8^6", `let left = 0; let up = 0
			forever { left = if chance(20%) then 6 else max(0, left - 1); up += left > 0 }
			rate(up)`, "11529/15625", "0"},
		{"a fixed cycle", "let t = 0; let x = 0; forever { t = mod(t + 1, 7); if t == 0 { x += 3 } }; rate(x)", "3/7", "0"},
		{"two ways to settle", `let way = 0; let x = 0
			forever { if way == 0 { way = if chance(1/3) then 1 else 4 }; x += way }
			rate(x)`, "3", "0"},
		{"a ratio of means, not a mean of ratios", `let way = d2; let a = 0; let b = 0
			forever { a += 1; b += way }
			rate(a) / rate(b)`, "2/3", "0"},
		{"passes of different lengths", `let damage = 0; let seconds = 0
			forever { if chance(1/4) { damage += 10; seconds += 3 } else { damage += 1; seconds += 1 } }
			rate(damage) / rate(seconds)`, "13/6", "0"},
		{"the best threshold on d20: 11 or more, for 15.5 in 6 passes", `let wait = 0; let gain = 0
			forever {
				wait = max(0, wait - 1)
				if wait == 0 { let offer = d20; let take = choose(false, true); if take { gain += offer; wait = 5 } }
			}
			maximize rate(gain)`, "31/12", "0"},
		{"the best ratio", `let damage = 0; let seconds = 0
			forever { let big = choose(false, true); if big { damage += 3d6; seconds += 2 } else { damage += d10; seconds += 1 } }
			maximize rate(damage) / rate(seconds)`, "11/2", "0"},
		{"a class that costs something to reach", `let there = false; let x = 0
			forever { let go = choose(false, true); if there { x += 2 } else if go { there = true; x -= 100 } else { x += 1 } }
			maximize rate(x)`, "2", "0"},
		{"a geometric number of dice", "let total = 0; while chance(99%) { total += d6 }; total", "693/2", "486255/4"},
		{"a binomial", "let total = 0; repeat 240 { if chance(1/3) { total += 1 } }; 2 * total - 1", "159", "640/3"},
		{"the length of a gambler's ruin", "let gold = 3; let n = 0; while 0 < gold < 10 { gold += pick(-1, 1); n += 1 }; n", "21", "392"},
		{"a given", "let a = d6; let b = d6; given a + b >= 10; a", "16/3", "5/9"},
		{"one reroll", "let r = d6; let again = choose(false, true); if again { r = d6 }; maximize r", "17/4", "113/48"},
		{"free rerolls", "let r = d6; let go = true; while go { let c = choose(false, true); go = c; if c { r = d6 } }; minimize r", "1", "0"},
		{"a tie goes to the earlier option", "let x = choose(d3, 2); maximize x", "2", "2/3"},
	} {
		tree, err := syntax.Parse(syntax.Source{Text: c.text}, syntax.Default)
		if err != nil {
			t.Fatal(c.name, err)
		}
		got, reason := reckon(tree, kinds{})
		if reason != "" {
			t.Errorf("%s: %s", c.name, reason)
			continue
		}
		if m := got[0]; m.mean == nil || m.variance == nil || m.mean.RatString() != c.mean || m.variance.RatString() != c.variance {
			t.Errorf("%s: the mean is %v and the variance %v, want %s and %s", c.name, m.mean, m.variance, c.mean, c.variance)
		}
	}
}
