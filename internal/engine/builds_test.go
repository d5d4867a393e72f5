package engine

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/render/digits"
	"github.com/luck/luck/internal/report"
)

// Builds whose figures can be worked out by hand. Each ends a list of subjects.
const (
	coinFlip = `"d3:hit", "damage=100", "chc=50%", "chd=100%"]` // 150
	flatHit  = `"rs3:taken", "min=1001", "max=1001"]`           // each 1% of lucky_chance takes off 10
	twoJabs  = `"A.yaml", "B.yaml"], "files": {
		"A.yaml": "game: d3\nstats: {chc: 0%}\nown_actions: {jab: {roll: hit, stats: {damage: 100}}}\nrotation: [jab]",
		"B.yaml": "game: d3\nstats: {chc: 0%}\nown_actions: {jab: {roll: hit, stats: {damage: 125}}}\nrotation: [jab]"}`
	asAB = `, "label": ["A", "B"]`
)

var forms = fault.Wording{
	Forms: true, Unplaced: true,
	Setting: func(s fault.Setting) string { return "<" + string(s.Option) + ">" },
	Command: func(c fault.Command) string { return "<" + string(c) + ">" },
}

// askShort asks "COMMAND SUBJECTS], OTHER FIELDS", as the page would.
func askShort(t *testing.T, question string) (*report.Report, error) {
	t.Helper()
	command, rest, _ := strings.Cut(question, " ")
	f := fields{"command": command}
	if err := json.Unmarshal([]byte(`{"subjects": [`+rest+`}`), &f); err != nil {
		t.Fatalf("%s: %v", question, err)
	}
	req := request(t, f)
	req.Wording = forms
	return Run(t.Context(), req)
}

func TestTheVerdictAnswersTheQuestion(t *testing.T) {
	slam := `"A.yaml"], "play": "best", "files": {"A.yaml": "game: d3\nstats: {chc: 0%}\nown_actions:\n` +
		`  jab: {roll: hit, stats: {damage: 100}}\n  slam: {roll: hit, stats: {damage: 150}}\nrotation: `
	for question, want := range map[string]string{
		`odds "3d6"]`:         "3d6 averages 10.5.",
		`odds "max(d6, d6)"]`: "max(d6, d6) averages 4.4722.",
		`odds "2 + 2"]`:       "2 + 2 is 4.",
		`odds "d6 > 4"]`:      "The chance of d6 > 4 is 33.33%.",
		`odds "d20 > 10", "adv(d20) > 10"]` + asAB:         "The chance is 75% for B, against 50% for A.",
		`odds "2d6", "d13"]` + asAB:                        "A and B average the same: 7.",
		`odds "d7", "d9"]` + asAB:                          "B averages 25% more than A: 5 against 4.",
		`odds "d3 - 2", "d3"]` + asAB:                      "B averages 2, against 0 for A.",
		`odds "d3", "-d3"]` + asAB:                         "B averages -2, against 2 for A.",
		`odds "d3", "d5", "2d2", "d1"]`:                    "d5 and 2d2 tie for first place.",
		`odds "d3", "d3 > 1"]` + asAB:                      "A averages 2; the chance of B is 66.67%.",
		`odds "pick(3: \"x\", 1: \"y\")"], "label": ["A"]`: "The likeliest result of A is x, at 75%.",
		`odds "pool(2, d2)", "d3"]` + asAB:                 "A has no average; B averages 2.",
		`odds "show d3; show d5; show d7; show d9"]`:       "d3 averages 2; d5 averages 3; d7 averages 4; and 1 more below.",
		`odds "d1000", "d1000 + chance(1%) - chance(1%)"], "simulate": 100, "seed": 1` + asAB: "A and B are too close to call.",

		`odds ` + coinFlip + `, "label": ["A"]`:                                               "A deals 150 on average.",
		`explain ` + coinFlip + `, "vs": ["chc=45% chd=120%"]` + asAB:                         "B deals 2.7% more than A.",
		`odds ` + coinFlip + `, "vs": ["chc=25% chd=200%"]` + asAB:                            "A and B deal the same on average: 150.",
		`odds ` + coinFlip + `, "vs": ["damage=110", "damage=112"], "label": ["A", "B", "C"]`: "C deals the most: 12% more than A.",
		`odds ` + coinFlip + `, "vs": ["damage=50", "damage=80"], "label": ["A", "B", "C"]`:   "A deals the most: 25% more than C.",
		`odds ` + flatHit + `, "vs": ["+lucky:5"]` + asAB:                                     "B takes 2.5% less than A.",
		`odds ` + flatHit + `, "vs": ["+lucky:5", "max=3001"], "label": ["A", "B", "C"]`:      "B takes the least: 2.5% less than A.",

		`kill "10", "20"], "life": "100"` + asAB:                                 "B kills in 5 hits on average, A in 10.",
		`kill "10", "20"], "life": "100", "rate": "2"` + asAB:                    "B kills in 2.5 seconds on average, A in 5.",
		`kill ` + flatHit + `, "life": "2002", "vs": ["min=500 max=500"]` + asAB: "B lasts 5 hits on average, A 2.",

		`table "x", "18.5"], "for": ["x=10..25"]` + asAB:                           "B leads up to x = 18, and A from 19.",
		`table "x", "0"], "for": ["x=1..5"]` + asAB:                                "A leads at every value tried.",
		`table "x", "1"], "for": ["x=1..5"]` + asAB:                                "A leads wherever there is a clear leader.",
		`table "x * x", "2"], "for": ["x=-3..3"]` + asAB:                           "The lead changes hands: A has it at x = -2, and B at x = -1.",
		`table "d20 >= t"], "for": ["t=1..20"]`:                                    "The chance of d20 >= t is 100% at t = 1, and 5% at t = 20.",
		`table ` + flatHit + `, "vs": ["+level-20"], "for": ["lucky=1..6"]` + asAB: "B leads at every value tried.",

		`solve ` + coinFlip + `, "vs": ["chc=0% damage=130"], "for": ["chc=0..70%"]` + asAB:                       "A and B break even at chc = 30%: below it B is better, above it A.",
		`solve ` + flatHit + `, "vs": ["lucky_chance=0% min=901 max=901"], "for": ["lucky_chance=0..50%"]` + asAB: "A and B break even at lucky_chance = 10%: below it B is better, above it A.",
		`solve "lucky(chance(c))"], "equals": "75%", "for": ["c=0..100%"], "label": ["A"]`:                        "A reaches 75% at c = 50%.",
		`solve "x", "9"], "for": ["x=0..5"]` + asAB:                                                               "B is higher than A from x = 0 to 5.",
		`solve "x * x", "4"], "for": ["x=-5..5"]` + asAB:                                                          "A and B meet at 2 places, first at x = -2.",

		`weights ` + coinFlip + `, "step": ["chc=2%", "chd=1%"]`:        "2% of critical hit chance is worth the most: +1.33%.",
		`weights ` + coinFlip + `, "step": ["chc=3%", "chd=6%"]`:        "3% of critical hit chance and 6% of critical hit damage are worth the most: +2% each.",
		`weights "rs3:taken", "min=986", "max=986"], "with": ["lucky"]`: "0.5% of chance that a hit taken becomes 1 is worth the most: -0.515%.", // 4.925 of 956.45

		`best ` + coinFlip + `, "from": ["helm", "amulet", "emerald"], "choose": 2`: "Best: Amulet and Best emerald, which add 99%.", // 60% of 330%
		`best ` + flatHit + `, "from": ["lucky:2", "lucky:5"]`:                      "Best: Lucky at rank 5, which takes off 2.5%.",
		`best ` + flatHit + `, "from": ["lucky:2", "lucky:5"], "highest": true`:     "No choice raises the mean.",
		`plan ` + coinFlip + `, "use": ["chd+=300%@10"], "fight": "100"`:            "The best schedule adds 10%, as does using each buff as soon as you can.",

		`roll "3"], "n": 3`:             "3 rolled 3, 3 and 3.",
		`roll "3", "4"], "n": 9` + asAB: "A rolled 3, 3, 3 and 6 more; B rolled 4, 4, 4 and 6 more.",

		`fight ` + twoJabs:                     "B deals 25% more than A: 125 against 100 a second.",
		`fight ` + twoJabs + `, "life": "500"`: "B kills in 3 seconds on average, A in 4.", // the first hit lands at 0
		`fight ` + slam + `[jab, slam]"}`:      "Best play deals 50% more than your rotation, and the list below gets 50%.",
		`fight ` + slam + `[slam, jab]"}`:      "Your rotation is already the best play: A deals 150 damage a second.",
	} {
		if r, err := askShort(t, question); err != nil {
			t.Errorf("%s: %v", question, err)
		} else if got := digits.Line(r.Verdict); got != want {
			t.Errorf("%s:\n got %s\nwant %s", question, got, want)
		}
	}
}

func TestAVerdictLeavesOutNothingThatItsAnswerShows(t *testing.T) {
	for question, want := range map[string]string{
		`solve "min(x, 5)", "min(x + 1, 5)"], "for": ["x=0..9"]` + asAB:                                                           "below that B is higher",
		`plan "d3:hit", "damage=100", "chc=50%", "chd=100%"], "use": ["chc+=20%@10"], "fight": "60", "simulate": 1000, "seed": 1`: "by simulation",
	} {
		r, err := askShort(t, question)
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(render.Parts(r, render.Options{})[0].Runs); !strings.Contains(got, want) {
			t.Errorf("%s: got %s", question, got)
		}
	}
}

func TestASearchGoesTheWayThatIsBetter(t *testing.T) {
	const lower, higher, unclear = "lower", "higher", "unclear"
	for roll, want := range map[string]string{
		"taken": lower, "sum(3, taken)": lower, "taken + taken_hard / 2": lower, "taken(max=9)": lower, "-hit": lower, "hits(20, hit)": lower,
		"let t = 0; repeat 2 { t += taken }; t": lower, "sum(3, taken) > 9": lower, "if proc then 0 else taken": lower, "taken * (1 - 30%)": lower,
		"hit": higher, "sum(3, taken) < 9": higher, "hits(20, taken)": higher, "100 - taken": higher, "hit - taken": higher, "not (taken > 3)": higher,
		"let hp = 30; repeat 2 { hp -= taken }; hp > 0": higher, "let taken = hit; taken": higher, "hit / taken": higher,
		"hit + taken": unclear, "taken == 1": unclear, "sd(taken)": unclear, "let k = -1; k * taken": unclear, "2 < taken < 5": unclear,
		"let x = taken; x = 9 - x; x": unclear, "let a = taken; let b = -a; a += b; a": unclear, "let n = 0; while n < 3 and taken > 4 { n += 1 }; n": unclear,
	} {
		r, err := askShort(t, `best "rs3:`+roll+`", "min=2", "max=6"], "from": ["lucky", "biting"]`)
		if err != nil {
			t.Errorf("%s: %v", roll, err)
			continue
		}
		data, got := r.Data.(*report.Best), higher
		if data.Lowest {
			got = lower
		} else if slices.ContainsFunc(r.Notes, func(n fault.Note) bool { return strings.Contains(n.String(), "does not say whether") }) {
			got = unclear
		}
		if sign, _ := data.Ranking[0].Mean.Cmp(data.Ranking[1].Mean); got != want || sign != 0 && sign < 0 != data.Lowest {
			t.Errorf("%s: got %s, want %s; the ranking is %v", roll, got, want, data.Ranking)
		}
	}
}

func TestGamesDescribeWhatAFormNeeds(t *testing.T) {
	r, err := ask(t, "games", `{}`)
	if err != nil {
		t.Fatal(err)
	}
	effects, lower := map[string]report.Effect{}, []string{}
	for _, g := range r.Data.(*report.Games).Games {
		for _, s := range g.Skills {
			if s.Better == "lower" {
				lower = append(lower, g.ID+":"+s.Name)
			}
		}
		for _, e := range g.Effects {
			effects[g.ID+":"+e.Name] = e
			for _, name := range e.Reads {
				if !slices.ContainsFunc(g.Stats, func(s report.Stat) bool { return s.Name == name }) {
					t.Errorf("%s reads %s, which is not among the stats", e.Name, name)
				}
			}
			if e.Ranks != nil {
				if texts := slices.Collect(e.GivesByRank); len(texts) != len(e.Ranks) || texts[len(texts)-1] != e.Gives {
					t.Errorf("%s has the captions %q", e.Name, texts)
				}
			}
		}
	}
	for _, c := range [][2]string{
		{strings.Join(lower, " "), "poe:taken rs3:taken rs3:taken_praying rs3:taken_hard"},
		{slices.Collect(effects["rs3:lucky"].GivesByRank)[2], "lucky_chance +1.5%"},
		{strings.Join(effects["poe:loris-lantern"].Reads, " "), "life max_life"},
		{strings.Join(effects["d3:envious-blade"].Reads, " "), "chd life max_life"},
		{strings.Join(effects["d3:hammer-of-the-ancients"].Required, " "), "fury"}, // through a helper
		{strings.Join(effects["eq:wizard"].Classes, " "), "wizard"},
		{strings.Join(effects["eq:fierce-eye"].Classes, " "), ""}, // a bard casts it on others
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestAnErrorListsTheMissingNames(t *testing.T) {
	for question, want := range map[string]string{
		`odds "d20 + bonus >= ac"]`:                         "bonus ac",
		`odds "d20 + bonus >= ac", "bonus=1"]`:              "ac",
		`table "d20 + bonus >= ac"], "for": ["bonus=1..3"]`: "ac",
		`kill "if life > 3 then x else y"], "life": "9"`:    "x y",
		`roll "d6 + x"]`:                                    "x",
		`odds "poe:attack"]`:                                "min max",
		`odds "d3:hit * swings"]`:                           "damage swings",
		`odds "d6 +"]`:                                      "",
	} {
		if _, err := askShort(t, question); err == nil || strings.Join(fault.MissingNames(err), " ") != want {
			t.Errorf("%s: got %v from %v, want %s", question, fault.MissingNames(err), err, want)
		}
	}
}

// With forms, nothing that is said may be in the command line's terms, or call a labelled build by its text.
func TestFormsHearNothingOfTheCommandLine(t *testing.T) {
	typed := regexp.MustCompile("--[a-z]|luck (games|fight)|FILE|GAME|=10|=…|=N|in quotes|chd=120%")
	rival := coinFlip + `, "vs": ["chc=45% chd=120%"]` + asAB
	for _, question := range []string{
		`odds "d20 >= ac"]`, `odds "d20 >= ac", "ac+=1"]`, `odds "max + 1"]`, `odds "d3:hit * swings", "damage=1"]`, `odds "poe:attack"]`, `odds "2d6", "+", "3"]`,
		`odds "d6"], "with": ["x"]`, `odds "poe:spark"], "with": ["zzzzzz"]`, `odds "poe:spark", "zzz="]`, `odds "zz:top"]`, `fight "d6"]`, `games ]`, `games "d3"]`,
		`odds ` + twoJabs, `explain ` + twoJabs, `kill ` + twoJabs + `, "life": "9"`, `plan ` + twoJabs + `, "fight": "9"`, `roll ` + twoJabs, `roll ` + twoJabs + `, "n": 2`,
		`fight "life=3", ` + twoJabs + `, "life": "9"`, `fight "damage=3", ` + twoJabs, `kill "life", "life=3"], "life": "9"`,
		`odds ` + rival, `explain ` + rival, `roll ` + rival, `weights ` + rival, `best ` + rival, `kill ` + rival + `, "life": "500"`,
		`table ` + rival + `, "for": ["damage=1..3"]`, `solve ` + rival + `, "for": ["chc=0..70%"]`, `plan ` + rival + `, "fight": "60"`,
	} {
		var said strings.Builder
		if r, err := askShort(t, question); err != nil {
			said.WriteString(forms.Error(err))
		} else if err := render.Write(&said, r, render.Text, render.Options{Wording: forms}); err != nil {
			t.Fatal(err)
		} else {
			said.WriteString(digits.Line(r.Verdict) + strings.Join(forms.Notes(r.Notes), "\n"))
		}
		if found := typed.FindString(said.String()); found != "" {
			t.Errorf("%s says %q in:\n%.600s", question, found, &said)
		}
	}
}
