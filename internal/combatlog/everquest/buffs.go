package everquest

import (
	"bytes"
	"math/bits"
	"slices"
	"strings"

	"github.com/luck/luck/internal/combatlog"
)

// A buffSet has bit i set for Options.Buffs[i].
type buffSet = uint64

const allBuffs = -1

type otherText struct {
	suffix string
	set    buffSet
}

// sentence drops what people add or leave off when they copy a message.
func sentence(text string) string { return strings.TrimRight(text, ".! ") }

func (g *grammar) learn(buffs []combatlog.Buff) {
	if len(buffs) == 0 {
		return
	}
	g.buffs = map[string]event{}
	for i, buff := range buffs {
		for what, texts := range map[what][]string{buffsOn: buff.On, buffsOff: buff.Off} {
			for _, text := range texts {
				text = strings.ToLower(sentence(strings.TrimSpace(text)))
				g.buffs[text] = event{what: what, amount: g.buffs[text].amount | 1<<i}
			}
		}
		for _, text := range buff.OnOther {
			text = sentence(strings.TrimSpace(text))
			if !strings.HasPrefix(text, "'") {
				text = " " + text
			}
			g.onOther = append(g.onOther, otherText{text, 1 << i})
		}
	}
	// Death strips buffs without a word, and a new session leaves them unknown.
	for _, text := range []string{"you died", "you have been slain", "welcome to everquest"} {
		g.buffs[text] = event{what: buffsOff, amount: allBuffs}
	}
}

// buffEntry reports whether text starts or ends any buff.
func (s *scanner) buffEntry(text []byte) bool {
	if s.buffs == nil {
		return false
	}
	text = bytes.TrimRight(text, ".! ")
	var buffer [256]byte
	lower := lowerInto(buffer[:], text)
	if known, ok := s.buffs[string(lower)]; ok {
		s.emit(known.what, nil).amount = known.amount
		return true
	}
	if victim, _, ok := bytes.Cut(text, []byte(" been slain by ")); ok {
		victim = victim[:max(bytes.LastIndexByte(victim, ' '), 0)] // drop "has" or "have"
		s.emit(buffsOff, victim).amount = allBuffs
		return true
	}
	found := false
	for _, other := range s.onOther {
		if hasSuffix(text, other.suffix) && len(text) > len(other.suffix) {
			s.emit(buffsOn, text[:len(text)-len(other.suffix)]).amount = int64(other.set)
			found = true
		}
	}
	return found
}

// activeBuffs is the buffs on one actor.
type activeBuffs struct {
	set     buffSet
	started buffSet // ever
	timers  []timer
}

type timer struct {
	set  buffSet
	left float64 // seconds
	at   int64   // when left was right
}

func (b *activeBuffs) start(set buffSet, now int64, buffs []combatlog.Buff) {
	b.end(set)
	b.set |= set
	b.started |= set
	for ; set != 0; set &= set - 1 {
		i := bits.TrailingZeros64(set)
		if buffs[i].Seconds > 0 {
			b.timers = append(b.timers, timer{1 << i, buffs[i].Seconds, now})
		}
	}
}

func (b *activeBuffs) end(set buffSet) {
	b.set &^= set
	b.timers = slices.DeleteFunc(b.timers, func(t timer) bool { return t.set&set != 0 })
}

// at returns the buffs that are up. A clock that goes back gives no time back.
func (b *activeBuffs) at(now int64) buffSet {
	var over buffSet
	for i := range b.timers {
		t := &b.timers[i]
		t.left, t.at = t.left-float64(max(now-t.at, 0)), now
		if t.left < 0 {
			over |= t.set
		}
	}
	if over != 0 {
		b.end(over)
	}
	return b.set
}

func buffNames(set buffSet, buffs []combatlog.Buff) []string {
	var names []string
	for ; set != 0; set &= set - 1 {
		names = append(names, buffs[bits.TrailingZeros64(set)].Name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (t *tally) buff(a *actor, e *event) {
	set := buffSet(e.amount)
	if e.what == buffsOff {
		if e.amount != allBuffs && set&a.started == 0 {
			t.unseen |= set
		}
		a.end(set)
		return
	}
	a.start(set, e.time, t.options.Buffs)
	for i, buff := range t.options.Buffs {
		if set>>i&1 != 0 && buff.Seconds == 0 && (len(buff.Off) == 0 || a != t.owner) {
			t.unending |= 1 << i
		}
	}
}
