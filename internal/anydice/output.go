package anydice

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/words"
)

// cuts are the depths at which AnyDice's two limits have cut a value short, or 0.
type cuts struct{ explosion, recursion int64 }

func (c *cuts) add(other cuts) {
	c.explosion, c.recursion = max(c.explosion, other.explosion), max(c.recursion, other.recursion)
}

// cutOutputs are those that one limit has cut, with the least and the greatest depth at which it did.
type cutOutputs struct {
	labels      []string
	least, most int64
}

func (c *cutOutputs) add(label string, depth int64) {
	if depth > 0 {
		c.labels, c.least, c.most = append(c.labels, label), min(cmp.Or(c.least, depth), depth), max(c.most, depth)
	}
}

func (c *cutOutputs) depth() string {
	if c.least == c.most {
		return strconv.FormatInt(c.most, 10)
	}
	return fmt.Sprintf("%d to %d", c.least, c.most)
}

func (l *lowerer) output(s *stmt) {
	v := l.value(s.value)
	l.at = s.value.Span
	ordinal := len(l.outputs) + len(l.omitted) + 1
	if ordinal > mostOutputs {
		ir.Check(s.Span, fault.Limitf("this is past the limit of %d outputs", mostOutputs))
	}
	label := cmp.Or(l.name(s.name), "output "+strconv.Itoa(ordinal))
	l.hold(len(label))
	l.named[label]++
	shown := ir.Brief(label)
	if l.named[label] > 1 {
		shown += " #" + strconv.Itoa(l.named[label])
	}
	l.cutIn[0].add(shown, l.cuts.explosion)
	l.cutIn[1].add(shown, l.cuts.recursion)
	if v.kind == sequence {
		v = l.dieOf(v)
	}
	if v.isEmpty() {
		l.omitted = append(l.omitted, shown)
		return
	}
	t := l.termOf(v)
	if t.height > outputHeight {
		l.know(t)
	}
	l.outputs = append(l.outputs, Output{label, s.reading, t})
}

// name fills the variables into a string.
func (l *lowerer) name(pieces []piece) string {
	var name strings.Builder
	for _, p := range pieces {
		text := p.Text()
		if p.id != ir.None {
			text = describe(l.read(p.Span, p.id))
		}
		if name.Len()+len(text) > ir.MaxSize {
			ir.Check(p.Span, fault.Limitf("this name is past the limit of 1 MB"))
		}
		l.spend(20 * len(text))
		name.WriteString(text)
	}
	if strings.TrimSpace(name.String()) == "" {
		return ""
	}
	return name.String()
}

func (l *lowerer) set(s *stmt) {
	name, v := s.name[0].Text(), value{}
	if s.value != nil {
		v = l.value(s.value)
		l.at = s.value.Span
	}
	depth := func(usual int) int64 {
		if v.kind != number || l.clamped(v, name) < 1 {
			ir.Fail(s.name[0].Span, "%q takes a number of 1 or more; it is %d unless it is set", name, usual)
		}
		return l.clamped(v, name)
	}
	switch name {
	case "explode depth":
		l.explodeDepth = depth(usualExplodeDepth)
	case "maximum function depth":
		l.callDepth = depth(usualCallDepth)
	case "position order":
		order := s.name[len(s.name)-1].Text()
		if order != "highest first" && order != "lowest first" {
			ir.Fail(s.name[0].Span, `%q takes "highest first" or "lowest first"`, name)
		}
		l.lowestFirst = order == "lowest first"
	default:
		ir.Fail(s.name[0].Span, `there is no such setting; there are "explode depth", "maximum function depth" and "position order"`)
	}
	l.forget()
}

// The depths that hold until they are set.
const (
	usualExplodeDepth = 2
	usualCallDepth    = 10
)

// note tells the user something about a place, once.
func (l *lowerer) note(at ir.Span, format string, args ...any) {
	if len(l.noted) < mostNotes && !slices.Contains(l.noted, at) {
		l.noted, l.notes = append(l.noted, at), append(l.notes, fault.Notef("Line %d: %s", at.Line(), fault.Notef(format, args...)))
	}
}

// conclude adds the notes about the outputs, and fails if there is none.
func (l *lowerer) conclude() {
	if cut := l.cutIn[0]; cut.labels != nil {
		l.notes = append(l.notes, fault.Notef(`As in AnyDice, explode stops at depth %s, so the highest rolls are cut short in %s. To follow them further, set "explode depth".`,
			cut.depth(), listed(cut.labels)))
	}
	if cut := l.cutIn[1]; cut.labels != nil {
		l.notes = append(l.notes, fault.Notef(`As in AnyDice, a call past depth %s gives the empty die, which happens in %s. To go deeper, set "maximum function depth".`,
			cut.depth(), listed(cut.labels)))
	}
	switch {
	case l.outputs == nil && l.omitted == nil:
		ir.Fail(ir.Span{}, "this AnyDice program reaches no output; write one, such as: output 3d6")
	case l.outputs == nil:
		ir.Fail(ir.Span{}, "there is nothing to show: the empty die d{} is all that is given by %s", listed(l.omitted))
	case l.omitted != nil:
		l.notes = append(l.notes, fault.Notef("The empty die d{} has no outcomes, so there is no answer for %s.", listed(l.omitted)))
	}
}

// listed names the first few of some outputs.
func listed(labels []string) string {
	const most = 3
	var names []string
	for _, label := range labels[:min(len(labels), most)] {
		names = append(names, `"`+label+`"`)
	}
	if len(labels) > most {
		names = append(names, strconv.Itoa(len(labels)-most)+" more")
	}
	return words.List(names, "and")
}
