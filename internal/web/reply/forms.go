package reply

import (
	"context"
	"io"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/engine/evidence"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/textio"
)

// inspect says what a file holds, for a form to be made of it.
func (reply *Reply) inspect(ctx context.Context, q Question, texts map[string]string, files *uploads) (err error) {
	if q.Outline != "" {
		reply.Outline, err = rules.Outline(q.Outline, texts[q.Outline])
		return err
	}
	if text, pasted := texts[q.Columns]; pasted {
		reply.Columns, err = evidence.Columns(ctx, q.Columns, strings.NewReader(text))
		return err
	}
	file, err := files.open(q.Columns + q.Read)
	if err != nil {
		return err
	}
	if q.Columns != "" {
		reply.Columns, err = evidence.Columns(ctx, q.Columns, file)
		return err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxRead+1))
	if len(data) > maxRead {
		return fault.Limitf("%s is past the limit of %d MB", q.Read, maxRead>>20)
	}
	reply.Text = textio.Decode(data)
	return err
}

// maxRead is the most bytes of a file that the page takes as text: more than a browser stores.
const maxRead = 10 << 20

// gather takes from a result what a form may offer next.
func (reply *Reply) gather(data report.Data) {
	switch data := data.(type) {
	case *report.Odds:
		if len(data.Answers) == 0 || data.Answers[0].Mean.Missing() {
			break
		}
		mean, unit := data.Answers[0].Mean.Float(), ""
		if data.Answers[0].Kind == "truth" {
			mean, unit = 100*mean, "%"
		}
		reply.Mean = strconv.FormatFloat(mean, 'g', 3, 64) + unit
	case *report.Fights:
		for _, fight := range data.Fights {
			if fight.Policy == nil {
				continue
			}
			lines := fight.Policy.Rotation
			if sign, sure := fight.Policy.Achieves.Cmp(fight.Policy.Given); sign == 0 || !sure {
				lines = nil
			}
			reply.Rotations = append(reply.Rotations, lines)
		}
	}
}
