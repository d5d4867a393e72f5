// Package combatlog counts hits and crits in EverQuest logs of every dialect,
// and in tables with one row per hit. It reads in constant memory.
//
// A log is cut into blocks (blocks.go), whose lines become events with no
// regard to each other (scan.go, parse.go), and so on several cores. The events
// are then counted in file order (tally.go), which is where crit announcements
// meet their hits (announce.go) and buffs come and go (buffs.go).
package combatlog

import (
	"bufio"
	"bytes"
	"compress/flate"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/textio"
)

// Options says what to count. The zero value counts the owner's hits.
type Options struct {
	Me            string    // the owner; if empty, taken from each file's name
	All           bool      // count everybody
	After, Before time.Time // keep After <= time < Before, on the log's clock read as UTC; zero is open
	Buffs         []Buff    // the buffs to follow; at most maxBuffs
	ByBuffs       bool      // tell hits apart by their buffs
}

// A Log is the running count over one or more files.
type Log struct {
	options   Options
	counts    map[key]*Count
	spellings map[string]string // by their lower case
	notes     []fault.Note
	crowded   bool // some names were pooled to bound memory
}

// New returns an empty count.
func New(options Options) (*Log, error) {
	if len(options.Buffs) > maxBuffs {
		return nil, fault.Limitf("%d buffs have log messages, which passes the limit of %d", len(options.Buffs), maxBuffs)
	}
	if !options.ByBuffs {
		options.Buffs = nil
	}
	options.Me = capitalize(strings.TrimSpace(options.Me))
	return &Log{options: options, counts: map[key]*Count{}, spellings: map[string]string{}}, nil
}

// Add counts one file, plain or gzipped. Its name gives the owner and heads its
// messages. After an error the Log is of no further use.
func (l *Log) Add(ctx context.Context, name string, r io.Reader) error {
	owner := l.options.Me
	if owner == "" {
		owner = ownerOf(name)
	}
	raw := bufio.NewReaderSize(r, 1<<16)
	r = raw
	var packed *packedReader
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unzip, err := gzip.NewReader(raw)
		if err != nil {
			return fault.Inputf("%s is a damaged gzip file", name)
		}
		if owner == "" {
			owner = ownerOf(unzip.Name)
		}
		packed = &packedReader{name: name, r: unzip}
		r = packed
	}
	text, err := textio.Open(name, r)
	if err != nil {
		return err
	}
	head, err := text.Peek(text.Size())
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if isHitTable(head) {
		err = l.addTable(ctx, name, text)
	} else {
		err = l.addLog(ctx, name, owner, text)
	}
	if packed != nil && packed.cut {
		l.notef("%s is a gzip file that is cut off; what it holds was counted.", name)
	}
	return err
}

func (l *Log) addLog(ctx context.Context, name, owner string, r io.Reader) error {
	t := newTally(l, name, owner)
	if err := readBlocks(ctx, r, newGrammar(owner, &l.options), t.block); err != nil {
		return err
	}
	return t.finish()
}

// The options that messages name.
const (
	optionMe  fault.Option = "me"
	optionAll fault.Option = "all"
)

// Notes returns what the user should know about the counts.
func (l *Log) Notes() []fault.Note {
	if l.crowded {
		return append(l.notes[:len(l.notes):len(l.notes)],
			fault.Notef("There are too many names to keep apart, so the later ones are pooled as %q.", crowd))
	}
	return l.notes
}

func (l *Log) notef(format string, args ...any) {
	l.notes = append(l.notes, fault.Notef(format, args...))
}

// packedReader reads gzip data as far as it goes.
type packedReader struct {
	name string
	r    io.Reader
	cut  bool
}

func (p *packedReader) Read(b []byte) (int, error) {
	n, err := p.r.Read(b)
	var corrupt flate.CorruptInputError
	switch {
	case errors.Is(err, io.ErrUnexpectedEOF):
		p.cut, err = true, io.EOF
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, gzip.ErrHeader), errors.As(err, &corrupt):
		err = fault.Inputf("%s is a damaged gzip file", p.name)
	}
	return n, err
}

func baseName(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// ownerOf returns the character in a name like eqlog_Aldwyn_server.txt, or "".
func ownerOf(path string) string {
	base := []byte(baseName(path))
	for i := range base {
		if len(base)-i < 6 || !bytes.EqualFold(base[i:i+6], []byte("eqlog_")) {
			continue
		}
		name, _, hasServer := strings.Cut(string(base[i+6:]), "_")
		if hasServer && name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) {
			return capitalize(name)
		}
	}
	return ""
}

// capitalize spells a one-word name as the game does.
func capitalize(name string) string {
	if name == "" || strings.ContainsFunc(name, func(r rune) bool { return r == ' ' || r > '~' }) {
		return name
	}
	return strings.ToUpper(name[:1]) + strings.ToLower(name[1:])
}

// ParseTime reads a time as a user types it or a log shows it. Any zone is
// dropped, since logs have none. 04/03/2025 has two readings, and is refused.
func ParseTime(text string) (time.Time, bool) {
	text = strings.Trim(text, "[] ")
	if len(text) > 10 && text[10] == 'T' {
		text = text[:10] + " " + text[11:]
	}
	for _, day := range [...]string{time.DateOnly, "2006/01/02", "2.1.2006", "2 Jan 2006", "Jan 2, 2006"} {
		for _, clock := range [...]string{" 15:04:05", " 15:04:05Z07:00", " 15:04:05Z0700", " 15:04", ""} {
			if t, err := time.Parse(day+clock, text); err == nil {
				_, offset := t.Zone()
				return time.Unix(t.Unix()+int64(offset), 0).UTC(), true
			}
		}
	}
	t, err := time.Parse(time.ANSIC, text)
	return t, err == nil
}

// window is Options.After and Before in seconds.
type window struct{ from, to int64 }

func (o *Options) window() window {
	w := window{-1 << 62, 1 << 62}
	if !o.After.IsZero() {
		w.from = o.After.Unix()
	}
	if !o.Before.IsZero() {
		w.to = o.Before.Unix()
	}
	return w
}

func (w window) holds(time int64) bool { return w.from <= time && time < w.to }
