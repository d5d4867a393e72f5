package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
	"github.com/luck/luck/internal/web/reply"
)

var errTooLarge = errors.New("the body is too large")

// decode reads a body of JSON strictly, since a misspelt field would otherwise
// give the answer to another question. An empty body is an empty object.
func decode[T engine.Request | reply.Question](body io.Reader, into *T) error {
	data, err := io.ReadAll(io.LimitReader(body, maxBody+1))
	if err != nil {
		return fault.Inputf("cannot read the body: %w", err)
	}
	if len(data) > maxBody {
		return fmt.Errorf("%w: the limit is %d MB; the command line takes larger files", errTooLarge, maxBody>>20)
	}
	text, warning := textio.Decode("the body", data)
	if warning != "" {
		return fault.Inputf("the body is not UTF-8; send it as UTF-8")
	}
	d := json.NewDecoder(strings.NewReader(text))
	d.DisallowUnknownFields()
	if err := d.Decode(into); err != nil && !errors.Is(err, io.EOF) {
		return reword(err)
	}
	if _, err := d.Token(); !errors.Is(err, io.EOF) {
		return fault.Inputf("the body goes on after its JSON object; send one question at a time")
	}
	return nil
}

// reword puts an error of package json in terms of the request, not of Go.
func reword(err error) error {
	const example = `{"subjects": ["d20 >= dc"], "params": {"dc": "11"}}`
	if bad, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if bad.Field == "" {
			return fault.Inputf("the body must be an object, such as %s", example)
		}
		return fault.Inputf("%q needs %s where it has this %s", bad.Field, kindInWords(bad.Type), bad.Value)
	}
	if quoted, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		if near := fault.Nearest(strings.Trim(quoted, `"`), requestFields()); near != "" {
			return fault.Inputf("there is no field %s; did you mean %q?", quoted, near)
		}
		return fault.Inputf("there is no field %s; /api/v1/openapi.json lists them", quoted)
	}
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		err = fmt.Errorf("%w, at byte %d", bad, bad.Offset)
	}
	return fault.Inputf("the body is not JSON (%w); send an object such as %s", err, example)
}

func kindInWords(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return `a string, such as "11",`
	case reflect.Slice:
		return "a list of strings"
	case reflect.Map, reflect.Struct:
		return "an object"
	case reflect.Bool:
		return "true or false"
	}
	return "a whole number"
}

func requestFields() []string {
	var names []string
	for field := range reflect.TypeFor[engine.Request]().Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "-" {
			names = append(names, name)
		}
	}
	return names
}
