package engine

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/rules"
	"github.com/luck/luck/internal/textio"
)

// IsFile reports whether a subject is the name of a file, rather than a program.
func IsFile(subject string) bool {
	return subject == "-" || !strings.Contains(subject, "\n") && (hasEnding(subject, ".luck") || isBuild(subject))
}

func isBuild(name string) bool { return hasEnding(name, ".yaml") || hasEnding(name, ".yml") }

func hasEnding(name, ending string) bool { return strings.EqualFold(path.Ext(name), ending) }

// fileTitle is a file's name without its folders and its extension.
func fileTitle(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexAny(name, `/\`)+1:], path.Ext(name))
}

// open opens a file that the request names, for streaming. Its size in bytes is
// negative if it is not known.
func (j *job) open(name string) (r io.ReadCloser, size int64, err error) {
	if text, ok := j.Files[name]; ok {
		return io.NopCloser(strings.NewReader(text)), int64(len(text)), nil
	}
	if j.Open == nil {
		return nil, 0, fault.Inputf("the request names the file %q, but its \"files\" do not hold it", name)
	}
	f, err := j.Open(name)
	if err != nil {
		return nil, 0, err
	}
	if info, err := f.Stat(); err == nil && info.Mode().IsRegular() {
		return f, info.Size(), nil
	}
	return f, -1, nil
}

// read returns the text of a file of up to [MaxFile] bytes.
func (j *job) read(name string) ([]byte, error) {
	if name == "-" && j.stdin != nil {
		return []byte(*j.stdin), nil
	}
	r, _, err := j.open(name)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	data, err := io.ReadAll(io.LimitReader(r, MaxFile+1))
	switch {
	case err != nil:
		return nil, fault.Inputf("cannot read %s: %w", shownName(name), err)
	case len(data) > MaxFile:
		return nil, fault.Limitf("%s is past the limit of %d MB for a file", shownName(name), MaxFile>>20)
	}
	text, warning := textio.Decode(shownName(name), data)
	if warning != "" {
		j.notef("%s", warning)
		j.misread = warning
	}
	if name == "-" {
		j.stdin = &text
	}
	return []byte(text), nil
}

// withMisread adds to an error that a file was misread, which may be its cause.
func (j *job) withMisread(err error) error {
	if err == nil || j.misread == "" {
		return err
	}
	return fmt.Errorf("%w\n%s", err, j.misread)
}

func shownName(name string) string {
	if name == "-" {
		return "standard input"
	}
	return name
}

func (j *job) loadPacks() error {
	for _, name := range j.Pack {
		data, err := j.read(name)
		if err != nil {
			return err
		}
		pack, err := rules.ParsePack(name, data)
		if err != nil {
			return err
		}
		j.packs = slices.Insert(j.packs, 0, pack)
	}
	return nil
}

// game returns the pack with the given id or title. One from --pack hides a
// built-in one, and each is parsed once.
func (j *job) game(id string) (*rules.Pack, error) {
	if i := slices.IndexFunc(j.packs, func(p *rules.Pack) bool { return p.Is(id) }); i >= 0 {
		return j.packs[i], nil
	}
	pack, err := rules.Load(id)
	if err != nil {
		return nil, err
	}
	j.packs = append(j.packs, pack)
	return pack, nil
}
