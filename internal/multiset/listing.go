package multiset

import (
	"errors"

	"github.com/luck/luck/internal/deal"
	"github.com/luck/luck/internal/dist"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/list"
)

// A listing is a list that the state has to hold whole, and what needs that.
type listing struct {
	list *Term
	by   ir.Span
}

// note records a listing, and refuses it at once if it can plainly fall in too many ways.
func (c *compiler) note(l listing) {
	if c.listing == nil {
		c.listing = &l
	}
	if ways, limit := l.list.ways(), c.calc.Account().Limits().States; ways > float64(limit) {
		ir.Check(l.by, l.list.n.TooMany(l.by, ways, limit))
	}
}

// explain fails with err, if there is one, and says which question is to blame for a limit.
func (c *compiler) explain(err error, question *Term) {
	if errors.Is(err, deal.ErrStates) {
		err = fault.Limitf("that takes more than the limit of %d states; raise it with %s", c.calc.Account().Limits().States, fault.MaxStates)
	}
	if !errors.Is(err, fault.ErrLimit) {
		fault.Check(err)
		return
	}
	if l := c.listing; l != nil {
		ir.Check(l.by, l.list.n.Listed(l.by, err))
	}
	questions := []*Term{question}
	if question.form == tuple {
		questions = question.args
	}
	var asked []fault.Note
	for _, t := range questions {
		if t.form != known && len(asked) < 6 {
			asked = append(asked, fault.Notef("%s", ir.Brief(t.n.Text())))
		}
	}
	ir.Fail(question.n.Span, "%s is dealt face by face, and %w", fault.Join(asked, " with "), err)
}

// ways returns a lower bound on the number of values of a list.
func (t *Term) ways() (most float64) {
	base, lo, hi := t.ranks()
	count := list.Multisets
	switch {
	case t.is(ir.FnUnique):
		base, count = t.list(), func(faces, n int64) float64 { return list.Choose(faces, min(n, faces/2)) }
		hi = base.length
	case t.is(ir.FnSets):
		base, count = t.list(), partitions
		hi = base.length
	case t.form == drawn && t.args[0].form == known:
		return list.Choose(int64(len(list.Distinct(t.args[0].value.Items()))), t.length)
	}
	if base.form != rolled || base.sparse || len(base.dice) > 1 && hi-lo < base.length {
		return 0
	}
	for _, d := range base.dice {
		if len(base.dice) == 1 || t == base {
			most = max(most, count(facesOf(d.From), min(d.N, hi-lo)))
		}
	}
	return most
}

func facesOf(die *dist.Dist) (n int64) {
	for v := range die.Cells() {
		if v.Exact() {
			n++
		}
	}
	return n
}

// partitions counts the ways in which n dice can fall into sets, or gives a lower bound for many.
func partitions(faces, n int64) float64 {
	ways := make([]float64, min(n, 1000)+1)
	ways[0] = 1
	for size := 1; int64(size) <= faces && size < len(ways); size++ {
		for total := size; total < len(ways); total++ {
			ways[total] += ways[total-size]
		}
	}
	return ways[len(ways)-1]
}
