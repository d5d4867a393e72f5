package dice

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/ir"
	"github.com/luck/luck/internal/num"
)

// maxRolls limits the dice that one pool may throw, with rerolls and explosions.
const maxRolls = 1_000_000

// A Throw is one roll of a pool.
type Throw struct {
	Total num.Value
	dice  []thrown
}

// A thrown die is one entry of a Throw. A rerolled die stays, as a record.
type thrown struct {
	value                       num.Rat
	dropped, rerolled, exploded bool
}

func (d thrown) kept() bool { return !d.dropped && !d.rerolled }

// Len returns the number of dice thrown, a measure of the work done.
func (t Throw) Len() int { return len(t.dice) }

// maxShown is how many dice String lists.
const maxShown = 40

// String lists the dice in the order thrown, as in "[6!, 4, 1r, 3, (2)]": the 6
// exploded, the 1 was rerolled and the 2 was dropped.
func (t Throw) String() string {
	var shown []string
	for _, d := range t.dice[:min(len(t.dice), maxShown)] {
		text := d.value.Decimal()
		if d.exploded {
			text += "!"
		}
		if d.rerolled {
			text += "r"
		}
		if d.dropped {
			text = "(" + text + ")"
		}
		shown = append(shown, text)
	}
	if len(t.dice) > maxShown {
		shown = append(shown, "…")
	}
	return "[" + strings.Join(shown, ", ") + "]"
}

// Roll plays the pool once. It takes one value for each of its [Members].
func (p *Pool) Roll(rng *rand.Rand, members []num.Value) (Throw, error) {
	return p.throw(roller{pick: rng.Int64N}, members)
}

func (p *Pool) throw(r roller, members []num.Value) (Throw, error) {
	var dice []thrown
	for _, v := range members {
		value, ok := v.Rat()
		if !ok {
			return Throw{}, ir.Errorf(p.span, "a group holds exact numbers, not %s", v)
		}
		dice = append(dice, thrown{value: value})
	}
	dice = r.play(p, dice)
	if r.spent() {
		return Throw{}, ir.Errorf(p.span, "%w", fault.Limitf("this throws more dice than the limit of %d for one roll", maxRolls))
	}
	_, scoring := splitScoring(p.mods)
	var total num.Rat
	for _, d := range dice {
		if d.kept() {
			total = total.Add(score(d.value, scoring))
		}
	}
	return Throw{num.Num(total), dice}, nil
}

// splitScoring parts the mods that change the dice from those that score them.
func splitScoring(mods []mod) (acting, scoring []mod) {
	i := len(mods)
	for i > 0 && mods[i-1].kind.Scores() {
		i--
	}
	return mods[:i], mods[i:]
}

type roller struct {
	pick  func(n int64) int64 // from 0 up to n
	rolls int
}

func (r *roller) spent() bool { return r.rolls > maxRolls }

func (r *roller) roll(d die) num.Rat {
	r.rolls++
	return num.Int(d.face(r.pick(d.size())))
}

// play throws the dice of p, to join any that are given, and modifies them all.
func (r *roller) play(p *Pool, dice []thrown) []thrown {
	for i := range p.parts {
		dice = append(dice, r.play(&p.parts[i], nil)...)
	}
	for i := int64(0); !p.group && i < p.count && !r.spent(); i++ {
		dice = append(dice, thrown{value: r.roll(p.die)})
	}
	acting, _ := splitScoring(p.mods)
	for i := 0; i < len(acting) && !r.spent(); i++ {
		m := &acting[i]
		if m.kind.Selects() {
			dropByRank(dice, m)
			continue
		}
		next, left := make([]thrown, 0, len(dice)), m.n
		for _, d := range dice {
			next = append(next, d)
			if d.kept() {
				next = r.modify(next, m, p.die, &left)
			}
		}
		dice = next
	}
	return dice
}

func dropByRank(dice []thrown, m *mod) {
	var ranked []*thrown
	for i := range dice {
		if dice[i].kept() {
			ranked = append(ranked, &dice[i])
		}
	}
	slices.SortStableFunc(ranked, func(a, b *thrown) int { return b.value.Cmp(a.value) })
	w := window{0, int64(len(ranked))}.narrow(m)
	for rank, d := range ranked {
		d.dropped = int64(rank) < w.lo || int64(rank) >= w.hi
	}
}

// modify applies m to the last of the dice. It counts explosions off left.
func (r *roller) modify(dice []thrown, m *mod, plain die, left *int64) []thrown {
	d := &dice[len(dice)-1]
	switch m.kind {
	case ir.Floor, ir.Cap:
		if bound, _ := m.bound.Rat(); (d.value.Cmp(bound) < 0) == (m.kind == ir.Floor) {
			d.value = bound
		}
		return dice
	case ir.KeepMatching:
		d.dropped = !m.passes(d.value)
		return dice
	}
	for face := d.value; m.passes(face) && *left != 0 && !r.spent(); {
		if *left > 0 {
			*left--
		}
		d = &dice[len(dice)-1]
		if m.kind.Explodes() {
			d.exploded = true
		} else {
			d.rerolled = true
		}
		face = r.roll(plain)
		extra := face.Sub(m.penalty())
		if m.compounds() {
			d.value = d.value.Add(extra)
		} else {
			dice = append(dice, thrown{value: extra})
		}
		if m.kind == ir.RerollOnce || m.kind == ir.ExplodeOnce {
			break
		}
	}
	return dice
}

// penalty returns what is taken off each extra roll of an explosion.
func (m *mod) penalty() num.Rat {
	if m.kind == ir.Penetrate || m.kind == ir.CompoundPenetrate {
		return num.Int(1)
	}
	return num.Rat{}
}

// compounds reports whether the extra rolls add to the die that exploded.
func (m *mod) compounds() bool {
	return m.kind == ir.Compound || m.kind == ir.CompoundPenetrate
}
