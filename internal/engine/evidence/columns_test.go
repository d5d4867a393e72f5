package evidence

import (
	"fmt"
	"io"
	"strings"
	"testing"
)

func TestColumns(t *testing.T) {
	const pull = `{"gacha_type": "%d", "rank_type": "%d", "time": "2025-03-04 20:00:00"}`
	for text, want := range map[string]string{
		"My dice\n\nWho;Natural Value\nAnn;3\nBo;Nat20\nBo;3\nBo;Unknown\n": "[{Who [Bo Ann] false} {Natural Value [3 Nat20 Unknown] true}]",
		"roll,roll,,a=b,empty\n1,2,3,4,\n1,2,3,4,\n":                        "[{1 [1] true} {2 [2] true} {3 [3] true} {4 [4] true}]",
		"name,stars\nSword,3★\nAmber,4★\nSword,3★\n":                        "[{name [Sword Amber] false} {stars [3★ 4★] false}]",
		"Ann,3\nBo,17\nAnn,3\n":                                             "[{1 [Ann Bo] false} {2 [3 17] true}]",
		"3, 17, 20":                                                         "[]",
		"3,17\n20,4\n":                                                      "[]",
		"roll\n3\n17\n20\n":                                                 "[]",
		"":                                                                  "[]",
		fmt.Sprintf(`{"list": [`+pull+`,`+pull+`,`+pull+`]}`, 400, 5, 301, 3, 301, 3): "[{banner [301] true} {uigf_gacha_type [301] true} " +
			"{gacha_type [301 400] true} {rank_type [3 5] true} {time [2025-03-04 20:00:00] false}]",
	} {
		columns, err := Columns(t.Context(), "f", strings.NewReader(text))
		if got := fmt.Sprint(columns); err != nil || got != want {
			t.Errorf("%q: %s, %v; want %s", text, got, err, want)
		}
	}
}

// endless is a sheet whose rows are numbered for ever.
type endless struct{ rows, bytes int }

func (e *endless) Read(b []byte) (int, error) {
	e.rows++
	n := copy(b, fmt.Sprintf("%d,%s\n", e.rows, [...]string{"yes", "no", "no"}[e.rows%3]))
	e.bytes += n
	return n, nil
}

func TestColumnsReadABoundedAmount(t *testing.T) {
	rows := &endless{}
	columns, err := Columns(t.Context(), "f", io.MultiReader(strings.NewReader("row,crit\n"), rows))
	if err != nil || len(columns) != 2 || len(columns[0].Values) != 24 || fmt.Sprint(columns[1].Values) != "[no yes]" || rows.bytes > 9<<20 {
		t.Errorf("%v, %v, after %d bytes", columns, err, rows.bytes)
	}
}
