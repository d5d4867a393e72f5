package engine

import (
	"slices"

	"github.com/luck/luck/internal/syntax"
)

// An Input is a name that a request may give a value to, other than a stat.
type Input struct {
	Name    string `json:"name"`
	Default string `json:"default"` // as it would be typed; empty if a value is required
}

// Inputs returns the parameters and undefined names of a request's subjects,
// without evaluating them. It reports false if a subject cannot be read.
func Inputs(req Request) (inputs []Input, ok bool) {
	j, err := newJob(req)
	if err != nil || len(req.Subjects) > maxArguments {
		return nil, false
	}
	add := func(input Input) {
		if len(inputs) < maxArguments && !slices.ContainsFunc(inputs, func(i Input) bool { return i.Name == input.Name }) {
			inputs = append(inputs, input)
		}
	}
	for _, arg := range req.Subjects {
		if _, _, _, isChange := syntax.CutBinding(arg); isChange {
			continue
		}
		s, err := j.load(arg)
		if err != nil {
			return nil, false
		}
		usage, err := s.usage()
		if err != nil {
			return nil, false
		}
		for _, param := range usage.Params {
			add(Input{param.Name, param.Default.String()})
		}
		for _, name := range usage.Unknown {
			if !slices.Contains(suppliedBy(req.Command), name.Name) && s.stat(name.Name) == nil {
				add(Input{Name: name.Name})
			}
		}
	}
	return inputs, true
}

// suppliedBy returns the names to which a command itself gives values.
func suppliedBy(command string) []string {
	switch command {
	case "kill":
		return []string{lifeLeft, fullLife}
	case "drop":
		return []string{tryNumber}
	}
	return nil
}
