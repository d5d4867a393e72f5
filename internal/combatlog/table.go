package combatlog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/sheet"
)

func critNames() []string { return []string{"crit", "critical", "iscrit", "iscritical"} }

func openHits(name string, r io.Reader) (*sheet.Table, error) {
	return sheet.Open(name, r, critNames())
}

// isHitTable reports whether a file that starts with head has the header of a
// table of hits, and no log entry above it.
func isHitTable(head []byte) bool {
	_, err := openHits("", bytes.NewReader(head[:nextStamp(head)]))
	return !errors.Is(err, sheet.ErrNoHeader) && bytes.Contains(bytes.ToLower(head), []byte("crit"))
}

// hitTable reads a table with one row per hit.
type hitTable struct {
	*sheet.Table
	log                                           *Log
	crit, damage, actor, kind, spell, buffs, time int // columns, or -1
	timed                                         bool
	counted, others, outside                      int64
}

func (l *Log) addTable(ctx context.Context, name string, r io.Reader) error {
	table, err := openHits(name, r)
	if err != nil {
		return err
	}
	t := hitTable{
		Table: table, log: l, timed: !l.options.After.IsZero() || !l.options.Before.IsZero(),
		crit:   table.Column(critNames()...),
		damage: table.Column("damage", "amount", "dmg"),
		actor:  table.Column("actor", "player", "character", "source", "attacker"),
		kind:   table.Column("kind"),
		spell:  table.Column("spell", "skill", "ability"),
		buffs:  table.Column("buffs", "effects"),
		time:   table.Column("time", "timestamp", "date"),
	}
	if t.timed && t.time < 0 {
		return fault.Inputf("%s has no time column, which a time window needs", name)
	}
	for {
		row, err := t.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = t.hit(row)
		}
		if err != nil {
			return err
		}
	}
	l.notes = append(l.notes, t.Notes()...)
	switch {
	case t.counted > 0 && t.damage < 0:
		l.notef("%s has no damage column, so its damage counts as 0.", name)
	case t.counted > 0:
	case t.outside > 0:
		l.notef("%s: no hits fall in the time window.", name)
	case t.others > 0:
		l.notef("%s: no hits by %s. Leave out %s to count everybody.", name, l.options.Me, optionMe)
	default:
		return fault.Inputf("%s has no rows of hits under its header", name)
	}
	return nil
}

func (t *hitTable) hit(row sheet.Row) error {
	options := &t.log.options
	isCrit, ok := readCrit(row.Cell(t.crit))
	switch {
	case row.IsTotal():
		t.Skip(row, "is a total")
		return nil
	case !ok:
		return t.Errorf(row, "%.40q under %s should be yes or no, true or false, or 1 or 0", row.Cell(t.crit), t.Header[t.crit])
	case t.actor >= 0 && options.Me != "" && !options.All && !strings.EqualFold(row.Cell(t.actor), options.Me):
		t.others++
		return nil
	}
	if t.timed {
		when, ok := ParseTime(row.Cell(t.time))
		if !ok {
			return t.Errorf(row, "the time %.40q should be written like 2025-03-04 20:15:07", row.Cell(t.time))
		}
		if !options.window().holds(when.Unix()) {
			t.outside++
			return nil
		}
	}
	damage, err := t.readDamage(row)
	if err != nil {
		return err
	}
	c := t.log.count(t.key(row))
	into := &c.plain
	if isCrit {
		into = &c.crit
	}
	into.add(part{1, damage})
	t.counted++
	return nil
}

func (t *hitTable) key(row sheet.Row) key {
	k := key{
		actor: t.log.spelling(cmp.Or(row.Cell(t.actor), t.log.options.Me, "You")),
		kind:  Kind(strings.ToLower(t.log.spelling(cmp.Or(row.Cell(t.kind), string(Spell))))),
		spell: t.log.spelling(row.Cell(t.spell)),
	}
	if t.log.options.ByBuffs {
		buffs := sheet.Names(strings.ToLower(row.Cell(t.buffs)))
		slices.Sort(buffs)
		if k.buffs = strings.Join(slices.Compact(buffs), "+"); len(k.buffs) > 10*maxName {
			k.buffs, t.log.crowded = crowd, true
		}
	}
	return k
}

func readCrit(cell string) (isCrit, ok bool) {
	switch strings.ToLower(cell) {
	case "crit", "critical", "x":
		return true, true
	case "", "hit", "normal":
		return false, true
	}
	return sheet.Truth(cell)
}

func (t *hitTable) readDamage(row sheet.Row) (Sum, error) {
	if t.damage < 0 {
		return Sum{}, nil
	}
	x, err := t.Number(row, t.damage)
	if err != nil {
		return Sum{}, err
	}
	whole, fits := x.Floor().Int64()
	if !fits || whole < 0 {
		return Sum{}, t.Errorf(row, "the damage %s should be from 0 to 9e18", row.Cell(t.damage))
	}
	damage := wholeSum(whole)
	if !x.IsInt() {
		damage.add(Sum{lo: uint64(x.Sub(num.Int(whole)).Float()*millionths + 0.5)})
	}
	return damage, nil
}
