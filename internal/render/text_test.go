package render

import (
	"regexp"
	"strings"
	"testing"

	"github.com/luck/luck/internal/glyphs"
	"github.com/luck/luck/internal/report"
)

func TestSmallDistribution(t *testing.T) {
	expect(t, written(t, of(overlay(report.Exactly, weighted("2d2", dice(2, 2)))), Text, Options{Width: 45}), `
outcome  exactly  at least  at most
      2      25%      100%      25%  ████
      3      50%       75%      75%  ████████
      4      25%       25%     100%  ████
`)
}

func TestLongTailIsNotListed(t *testing.T) {
	halves := map[int64]int64{}
	for n := range int64(60) {
		halves[n+1] = 1 << (60 - n)
	}
	got := written(t, of(overlay(report.Exactly, weighted("tries", halves))), Text, Options{})
	// At least 11 tries have a chance of 1 in 1,024, and at least 12 of 1 in 2,048.
	if !strings.Contains(got, "\n     11  ") || strings.Contains(got, "\n     12  ") || !strings.Contains(got, unlisted) {
		t.Error(got)
	}
}

func TestTree(t *testing.T) {
	expect(t, written(t, of(samples()["tree"]), Text, Options{}), `
A lucky critical strike
                            chance  overall  true
lucky(chance(40%))                            64%
├─ first roll succeeds         40%      40%  100%
└─ first roll fails            60%      60%   40%
   ├─ second roll succeeds     40%      24%  100%
   └─ second roll fails        60%      36%    0%
`)
}

func TestNarrowTreeKeepsItsBranches(t *testing.T) {
	for line := range strings.Lines(written(t, of(samples()["tree"]), Text, Options{Width: 36})) {
		if strings.Contains(line, "fails") && !strings.Contains(line, "─ ") {
			t.Errorf("a label wraps off its branch: %q", line)
		}
	}
}

func TestNarrowTable(t *testing.T) {
	n := report.Count(123456789)
	r := of(table([]string{"", "a", "b"}, []report.Cell{report.Text("日本語 is wider than it looks"), n, n}))
	expect(t, written(t, r, Text, Options{Width: 30}), `
                            a
日本語 is wider   123,456,789
than it looks

                            b
日本語 is wider   123,456,789
than it looks
`)
}

func TestTextFitsAndNeedsNoColour(t *testing.T) {
	styles := regexp.MustCompile("\x1b\\[[0-9]+m")
	for name, chart := range samples() {
		for _, width := range []int{40, 80, 200} {
			plain := written(t, of(chart), Text, Options{Width: width})
			for line := range strings.Lines(plain) {
				if glyphs.Columns(line)-1 > width || strings.HasSuffix(line, " \n") {
					t.Errorf("%s at width %d: %q", name, width, line)
				}
			}
			coloured := written(t, of(chart), Text, Options{Width: width, Color: true})
			if styles.ReplaceAllString(coloured, "") != plain || name == "adv" && coloured == plain {
				t.Errorf("%s at width %d: colour changes more or less than colours:\n%s", name, width, coloured)
			}
		}
	}
}
