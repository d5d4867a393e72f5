package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
	"github.com/luck/luck/internal/web/reply"
)

var errTooLarge = errors.New("the body is too large")

// decode reads a body that holds one JSON object. An empty body is an empty object.
func decode[T map[string]json.RawMessage | reply.Question](body io.Reader) (into T, err error) {
	const example = `{"subjects": ["d20 >= dc"], "params": {"dc": "11"}}`
	data, err := io.ReadAll(io.LimitReader(body, maxBody+1))
	if err != nil {
		return into, fault.Inputf("cannot read the body: %w", err)
	}
	if len(data) > maxBody {
		return into, fmt.Errorf("%w: the limit is %d MB; the command line takes larger files", errTooLarge, maxBody>>20)
	}
	d := json.NewDecoder(strings.NewReader(textio.Decode(data)))
	d.DisallowUnknownFields()
	if err := d.Decode(&into); err != nil && !errors.Is(err, io.EOF) {
		if _, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return into, fault.Inputf("the body must be an object, such as %s", example)
		}
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			err = fmt.Errorf("%w, at byte %d", bad, bad.Offset)
		}
		return into, fault.Inputf("the body is not JSON (%w); send an object such as %s", err, example)
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return into, fault.Inputf("the body goes on after its JSON object; send one question at a time")
	}
	return into, nil
}
