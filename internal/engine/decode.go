package engine

import (
	"encoding/json"
	"errors"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
)

// Decode makes a request of the members of a JSON object. One that belongs to
// another command is ignored. One that no command has is an error, since a
// misspelling would otherwise give the answer to another question.
func (c Command) Decode(members map[string]json.RawMessage) (*Request, error) {
	req := c.Request()
	fields := req.Fields()
	for _, name := range slices.Sorted(maps.Keys(members)) {
		named := func(f Field) bool { return strings.EqualFold(f.Name, name) }
		if !slices.ContainsFunc(fields, named) {
			fields = append(fields, AllFields()...)
		}
		i := slices.IndexFunc(fields, named)
		if i < 0 {
			return nil, noField(name, fields)
		}
		if bad, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(members[name], fields[i].Value)); ok {
			return nil, fault.Inputf("%q needs %s where it has this %s", fields[i].Name, kindInWords(bad.Type), bad.Value)
		}
	}
	return req, nil
}

func noField(name string, fields []Field) error {
	var names []string
	for _, f := range fields {
		names = append(names, f.Name)
	}
	if near := fault.Nearest(name, names); near != "" {
		return fault.Inputf("there is no field %q; did you mean %q?", name, near)
	}
	return fault.Inputf("there is no field %q; /api/v1/openapi.json lists them", name)
}

func kindInWords(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return `a string, such as "11",`
	case reflect.Slice:
		return "a list of strings"
	case reflect.Map:
		return "an object"
	case reflect.Bool:
		return "true or false"
	}
	return "a whole number"
}
