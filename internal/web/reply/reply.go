// Package reply answers the web page. The server and the WebAssembly worker
// both call [To], so the page gets the same text and pictures from either.
//
// Its JSON is private to the page, which ships with it; page/js/types.js mirrors it.
package reply

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/engine/evidence"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/subject"
)

// A Question is what the page asks.
type Question struct {
	Command string                     `json:"command"` // empty to learn the inputs alone
	Request map[string]json.RawMessage `json:"request"`
	Inputs  bool                       `json:"inputs"`  // list the subjects' inputs, and ignore parameters that are not among them
	Uploads []Upload                   `json:"uploads"` // the files that are streamed beside the question, in order
	Format  render.Format              `json:"format"`  // empty for parts to show
	Pixels  int                        `json:"pixels"`  // the width of charts
	// Read, Outline and Columns ask, in place of a command, what the file of that name holds.
	Read    string `json:"read"`
	Outline string `json:"outline"`
	Columns string `json:"columns"`
	// Labels are those of the page's boxes, by the field that each one sets, and Places say where each command is asked.
	Labels map[string]string        `json:"labels"`
	Places map[fault.Command]string `json:"places"`

	// The rest comes from the adapter.
	Limits   engine.Limits      `json:"-"`
	Progress func(done float64) `json:"-"`
	File     io.Reader          `json:"-"` // the contents of Uploads, one after another; no other file can be opened
	Served   bool               `json:"-"` // by "luck serve", which sets the limits
}

// A Reply holds a problem, or the answer's parts, or its text in some format.
type Reply struct {
	Problem *Problem      `json:"problem,omitempty"`
	Parts   []render.Part `json:"parts,omitempty"`
	Text    string        `json:"text,omitempty"`
	Notes   []string      `json:"notes,omitempty"`
	View    string        `json:"view,omitempty"` // which chance the charts plot, if they have a choice
	// Inputs is nil while a subject cannot be read, so that the page keeps its sliders.
	Inputs []subject.Input `json:"inputs"`

	// These are for the page's forms, and are not shown.
	Mean      string                  `json:"mean,omitempty"`      // of the first subject, roughly, as it would be typed
	Rotations [][]report.PriorityLine `json:"rotations,omitempty"` // of each fight, close to its best play; nil if its own is as good
	Outline   *rules.Entry            `json:"outline,omitempty"`
	Columns   []evidence.Column       `json:"columns,omitempty"`
}

// Limits returns l with each zero field set to the web's default. These are
// lower than the command line's: a server is shared, and a phone gives a tab
// little more than a gigabyte.
func Limits(l engine.Limits) engine.Limits {
	l.Memory, l.Work = cmp.Or(l.Memory, 256<<20), cmp.Or(l.Work, 5_000_000_000)
	l.States, l.Cells = cmp.Or(l.States, 250_000), cmp.Or(l.Cells, 100_000)
	return l
}

// To answers q. A mistake in the question is part of the reply; the error is
// for all else, such as a cancellation.
func To(ctx context.Context, q Question) (Reply, error) {
	var reply Reply
	err := reply.answer(ctx, q)
	if err != nil && ctx.Err() != nil {
		return Reply{}, context.Cause(ctx)
	}
	if !errors.Is(err, fault.Input) {
		return reply, err
	}
	reply.Problem = q.problemOf(err)
	return reply, nil
}

func (reply *Reply) answer(ctx context.Context, q Question) error {
	command, err := engine.Find(cmp.Or(q.Command, "odds"))
	if err != nil {
		return err
	}
	req, err := command.Decode(q.Request)
	if err != nil {
		return err
	}
	req.Limits, req.Progress, req.Brief = q.Limits, q.Progress, q.Format.ForPeople()
	req.Wording = q.Wording()
	files := &uploads{stream: q.File, left: q.Uploads}
	if q.File != nil {
		req.Open = files.open
	}
	if q.Read+q.Outline+q.Columns != "" {
		return reply.inspect(ctx, q, req.Files, files)
	}
	if q.Inputs {
		reply.Inputs = engine.Inputs(*req)
	}
	// Sliders may have given values to names which have since been edited away.
	maps.DeleteFunc(req.Params, func(name, _ string) bool {
		return reply.Inputs != nil && !slices.ContainsFunc(reply.Inputs, func(i subject.Input) bool { return i.Name == name })
	})
	if q.Command == "" {
		return nil
	}
	r, err := engine.Run(ctx, *req)
	if err != nil {
		return err
	}
	return reply.fill(ctx, r, q)
}

func (reply *Reply) fill(ctx context.Context, r *report.Report, q Question) (err error) {
	for _, block := range r.Blocks {
		d, ok := block.(*report.Distribution)
		if ok && slices.ContainsFunc(d.Series, func(s report.Series) bool { return s.Points != nil }) {
			reply.View = engine.Views()[d.View]
		}
	}
	reply.gather(r.Data)
	options := render.Options{Pixels: q.Pixels, Wording: q.Wording()}
	reply.Notes = options.Wording.Notes(r.Notes)
	if q.Format == "" {
		reply.Parts = render.Parts(r, options)
		return nil
	}
	reply.Text, err = Text(ctx, r, q.Format, options)
	return err
}

// MaxText is the size in bytes of the longest answer that is held in memory.
const MaxText = 32 << 20

// Text returns r in a format, unless that is longer than [MaxText].
func Text(ctx context.Context, r *report.Report, f render.Format, o render.Options) (string, error) {
	out := &cappedText{ctx: ctx}
	err := render.Write(out, r, f, o)
	return out.text.String(), err
}

type cappedText struct {
	ctx  context.Context
	text strings.Builder
}

func (c *cappedText) Write(b []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	if c.text.Len()+len(b) > MaxText {
		return 0, fault.Limitf("the answer is past the limit of %d MB; ask for %s", MaxText>>20,
			fault.Typed("a summary, or use the command line").Or("less"))
	}
	return c.text.Write(b)
}
