package evidence

import (
	"context"
	"io"

	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/wish"
)

// A Column is one of a sheet's, for a person to pick from.
type Column struct {
	Name    string   `json:"name"`   // as the options column, tally, where and gaps take it
	Values  []string `json:"values"` // the commonest, at most 24
	Numeric bool     `json:"numeric"`
}

// Columns returns those of a sheet or a wish history that hold anything, and none for a plain
// list of rolls. It reads no more than the 64 MB that JSON may have, and of a sheet at most 8 MB.
func Columns(ctx context.Context, name string, r io.Reader) (columns []Column, _ error) {
	const mostValues, mostBytes = 24, 8 << 20
	text, err := openSheet(name, r, "a sheet saved as CSV, or a wish history")
	if err != nil {
		return nil, err
	}
	var t *sheet.Table
	if wish.IsJSON(text) {
		t, err = wish.ReadJSON(name, text)
	} else {
		t, err = sheet.OpenUnasked(name, text, mostBytes)
	}
	if err != nil || t == nil {
		return nil, err
	}
	for _, c := range t.Contents(mostValues) {
		columns = append(columns, Column(c))
	}
	return columns, ctx.Err()
}
