package compare

import (
	"testing"

	"github.com/luck/luck/internal/num"
)

func TestLeader(t *testing.T) {
	one, two, none := num.Exactly(num.Int(1)), num.Exactly(num.Int(2)), num.Figure{}
	for i, c := range []struct {
		figures []num.Figure
		want    int // -1 for a tie
	}{
		{[]num.Figure{one}, 0},
		{[]num.Figure{one, one, two}, 2},
		{[]num.Figure{two, one, two}, -1},
		{[]num.Figure{none, one}, 1},
		{[]num.Figure{none, none}, -1},
		{[]num.Figure{one, num.Approx(1.05, 0.1)}, -1},
		{[]num.Figure{one, num.Approx(1.05, 0.01)}, 1},
		{[]num.Figure{one, num.Exactly(num.Int(1).Add(num.Int(10).Pow(-27)))}, 1},
	} {
		if got, ok := Leader(c.figures); ok != (c.want >= 0) || ok && got != c.want {
			t.Errorf("case %d: got %d, %v; want %d", i, got, ok, c.want)
		}
	}
}

func TestGain(t *testing.T) {
	for from, want := range map[int64]string{150: "2/75", 0: "none", -1: "none"} {
		if got := Gain(num.Exactly(num.Int(from)), num.Exactly(num.Int(154))); got.String() != want {
			t.Errorf("from %d: got %v, want %s", from, got, want)
		}
	}
}
