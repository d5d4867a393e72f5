package engine

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/luck/luck/internal/render"
)

// Every command is set against a closed form. A figure must be an estimate, within
// twice its interval of the truth, and with an interval that is of some use.
func TestSimulatedCommands(t *testing.T) {
	const hit = `"subjects": ["if chance(c) then 10 * m else 10"], "params": {"c": "1/4", "m": "2"}`
	for _, c := range []struct {
		command, body string
		want          map[string]float64
	}{
		{"odds", `"subjects": ["d4", "d6"]`, map[string]float64{
			"answers.0.mean": 2.5, "answers.0.sd": math.Sqrt(1.25), "answers.0.outcomes.3.p": 0.25, "answers.1.change": 0.4, "answers.1.beats": 7.0 / 12,
		}},
		{"explain", `"subjects": ["d3:hit"], "params": {"damage": "100", "chc": "50%", "chd": "100%"}`, map[string]float64{"answers.0.mean": 150}},
		{"table", `"subjects": ["adv(d20) >= t"], "for": ["t=11,16"]`, map[string]float64{"rows.0.cells.0": 0.75, "rows.1.cells.0": 1 - 0.75*0.75}},
		{"weights", hit + `, "step": ["c=1/4", "m=1"]`, map[string]float64{"weights.0.gain": 0.2, "weights.1.gain": 0.2}},
		{"best", hit + `, "spend": 2, "on": ["c=1/4", "m=1"]`, map[string]float64{"ranking.0.mean": 20, "base": 12.5}},
		{"plan", hit + `, "use": ["c+=1/2@10", "m+=2@10"], "fight": "30"`, map[string]float64{"gain": 200, "base": 375}},
		{"solve", `"subjects": ["lucky(chance(c))"], "equals": "75%", "for": ["c=0..100%"]`, map[string]float64{"solutions.0": 0.5}},
		// One hit in two kills at once; any other leaves 1, and the next deals 3.
		{"kill", `"subjects": ["if life < max_life then 3 else d2"], "life": "2"`, map[string]float64{"answers.0.mean": 1.5, "answers.0.overkill": 1}},
		// The next try has one chance in two, and the one after is certain; a second copy takes 1 + 3/4 + 3/8.
		{"drop", `"subjects": ["n * n / 8 + (n == 1) / 8"], "since": "1", "copies": "2", "tries": "2"`, map[string]float64{
			"answers.0.mean": 1.5 + 2.125, "answers.0.streak": 0.75, "answers.0.within": 0.125, "answers.0.dry": 0.875,
		}},
	} {
		r, err := ask(t, c.command, `{"simulate": 8000, "seed": 1, `+c.body+"}")
		if err != nil {
			t.Fatalf("%s: %v", c.command, err)
		}
		for _, format := range []render.Format{render.Text, render.CSV, render.Markdown, render.Wiki, render.SVG} {
			var out strings.Builder
			err := render.Write(&out, r, format, render.Options{})
			if c.command == "explain" && format == render.SVG {
				continue // it has no tree
			}
			if text := out.String(); err != nil || !strings.Contains(text, "simulated") || strings.Contains(text, "\nexact") || strings.Contains(text, "Proved") {
				t.Errorf("%s as %s: %v\n%s", c.command, format, err, text)
			}
		}
		var out strings.Builder
		var answer json.RawMessage
		if err := render.Write(&out, r, render.JSON, render.Options{}); err != nil || json.Unmarshal([]byte(out.String()), &answer) != nil {
			t.Fatal(err, out.String())
		}
		if string(memberAt(t, answer, "simulated")) != "true" || c.command != "explain" && strings.Contains(out.String(), `"exact"`) {
			t.Errorf("%s: %s", c.command, answer)
		}
		for path, want := range c.want {
			var f struct{ Value, Error, Confidence float64 }
			err := json.Unmarshal(memberAt(t, answer, path), &f)
			if err != nil || f.Confidence != 0.95 || math.Abs(f.Value-want) > 2*f.Error || f.Error > want/6 {
				t.Errorf("%s: %s is %+v (%v), want %v", c.command, path, f, err, want)
			}
		}
	}
}

func memberAt(t *testing.T, node json.RawMessage, path string) json.RawMessage {
	t.Helper()
	for step := range strings.SplitSeq(path, ".") {
		var list []json.RawMessage
		var object map[string]json.RawMessage
		i, err := strconv.Atoi(step)
		switch {
		case err == nil && json.Unmarshal(node, &list) == nil && i < len(list):
			node = list[i]
		case json.Unmarshal(node, &object) == nil && object[step] != nil:
			node = object[step]
		default:
			t.Fatalf("%s: there is no %s in %s", path, step, node)
		}
	}
	return node
}
