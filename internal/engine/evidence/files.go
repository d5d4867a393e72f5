package evidence

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"github.com/luck/luck/internal/combatlog"
	"github.com/luck/luck/internal/combatlog/formats"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/sheet"
	"github.com/luck/luck/internal/textio"
	"github.com/luck/luck/internal/wish"
)

// What a file should have been, for messages.
const (
	wantedLog     = "a game's combat log, or a table with a row for each hit"
	wantedCounts  = "a table of counts, with the columns crits and hits"
	wantedRolls   = "a list of rolls, such as 3, 17, 20, or a sheet of them"
	wantedHistory = "a history with a row for each try, as CSV or JSON"
)

// sniffed is how many bytes of a file tell its kind.
const sniffed = 4096

// wanting adds what was wanted to the refusal of a file that is not text.
func wanting(wanted string, err error) error {
	if _, binary := errors.AsType[*textio.BinaryError](err); binary {
		return fault.Errorf("%w. What is wanted is text: %s", err, wanted)
	}
	return err
}

// openSheet opens a file that should be a sheet, and refuses one of another kind.
func openSheet(name string, r io.Reader, wanted string) (*bufio.Reader, error) {
	text, err := textio.Open(name, r)
	if err != nil {
		return nil, wanting(wanted, err)
	}
	head, _ := text.Peek(sniffed) // an error waits for the reader
	lead := 0                     // of lines of a log over others
	for line := range bytes.Lines(head) {
		if slices.ContainsFunc(formats.Games(), func(game combatlog.Reader) bool { return game.Find(line) == 0 }) {
			lead++
		} else if len(bytes.TrimSpace(line)) > 0 {
			lead--
		}
	}
	if lead > 0 {
		return nil, fault.Inputf("%s is a combat log, and what is wanted is %s. To count its crits, give it as %s", name, wanted, option("log"))
	}
	return text, nil
}

// addLog counts a file that should be a combat log, and says what it is if it is not.
func addLog(ctx context.Context, log *combatlog.Log, name string, r io.Reader) error {
	var start headWriter
	err := log.Add(ctx, name, io.TeeReader(r, &start))
	if !errors.Is(err, combatlog.ErrFormat) {
		return wanting(wantedLog, err)
	}
	if end := bytes.LastIndexAny(start, "\r\n"); len(start) == sniffed && end > 0 {
		start = start[:end]
	}
	misplaced := func(kind string, as option) error {
		return fault.Inputf("%s is not a combat log but %s. What is wanted is %s; to test this file, give it to %s as %s", name, kind, wantedLog, fault.Command("check"), as)
	}
	if _, err := sheet.ReadCounts(name, bytes.NewReader(start), sheet.Query{}); err == nil {
		return misplaced("a table of counts", "counts")
	}
	if wish.IsJSON(bufio.NewReader(bytes.NewReader(start))) {
		return misplaced("JSON, as a wish history is", "rolls")
	}
	if rolls, err := sheet.ReadRolls(name, bytes.NewReader(start), sheet.Query{}, sheet.Model{}); err == nil && len(rolls.Notes) == 0 {
		return misplaced("a list of rolls", "rolls")
	}
	return err
}

// A headWriter keeps the first bytes that it is given.
type headWriter []byte

func (w *headWriter) Write(b []byte) (int, error) {
	*w = append(*w, b[:min(len(b), sniffed-len(*w))]...)
	return len(b), nil
}
