package cli

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
)

// An output is where, and in which format, the user wants the answer.
type output struct {
	format, path string
	pixels       int
}

func (o *output) flags(flags *pflag.FlagSet) {
	flags.StringVar(&o.format, "format", "", "write `FORMAT`: text, json, csv, markdown, wiki, svg or png")
	flags.StringVarP(&o.path, "output", "o", "", "write to `FILE`, in the format that its extension names")
	flags.Func("pixels", "make an SVG or PNG chart `N` pixels wide (default 760)", amount(&o.pixels))
}

// A destination is an output that is ready for writing.
type destination struct {
	format render.Format
	pixels int
	file   *os.File
	name   string      // as the user gave it; empty for standard output
	target string      // if set, file is a draft that takes this path once it is whole
	old    fs.FileInfo // of the file that the draft will replace, if any
}

func (o output) open(stdout *os.File) (d *destination, err error) {
	d = &destination{format: render.Text, pixels: o.pixels, file: stdout}
	toFile := o.path != "" && o.path != "-"
	switch {
	case o.format != "":
		d.format, err = render.ParseFormat(o.format)
	case toFile && filepath.Ext(o.path) != "":
		var known bool
		d.format, known = render.FormatOf(o.path)
		if !known {
			err = fault.Inputf("the extension of %s names no format; add --format with one of %s", o.path, strings.Join(render.Formats(), ", "))
		}
	}
	switch {
	case err != nil:
		return nil, err
	case o.pixels != 0 && (o.pixels < 280 || o.pixels > 2400):
		return nil, fault.Inputf("--pixels must be from 280 to 2400")
	case toFile:
		if err := d.create(o.path); err != nil {
			return nil, fault.Inputf("cannot write %s: %w", o.path, cause(err))
		}
	case d.format == render.PNG && isTerminal(stdout):
		return nil, fault.Inputf("a terminal cannot show a PNG; save it with -o chart.png")
	}
	return d, nil
}

// create starts a draft beside path, so that path is never seen half written.
// A device or a pipe cannot be replaced, and is written directly.
func (d *destination) create(path string) (err error) {
	d.name = path
	old, err := os.Stat(path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case err == nil:
		// Opening it also shows that the user may change it.
		if d.file, err = os.OpenFile(path, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
			return err
		}
		d.file.Close()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft := filepath.Join(filepath.Dir(path), ".luck-"+rand.Text()[:10]+".tmp")
	if d.file, err = os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
		return err
	}
	d.target, d.old = path, old
	if old != nil {
		_ = d.file.Chmod(old.Mode().Perm()) // some file systems have no modes
	}
	return nil
}

// sparing returns open, but it refuses the file that d would replace: a slip
// such as --counts runs.csv -o runs.csv must not cost the user their data.
func (d *destination) sparing(open func(string) (fs.File, error)) func(string) (fs.File, error) {
	return func(name string) (fs.File, error) {
		f, err := open(name)
		if err != nil || d.old == nil {
			return f, err
		}
		if info, err := f.Stat(); err == nil && os.SameFile(info, d.old) {
			_ = f.Close() // it was only opened
			return nil, fault.Inputf("-o %s would overwrite a file that this question reads; choose another name", d.name)
		}
		return f, nil
	}
}

func (d *destination) write(ctx context.Context, r *report.Report) error {
	options := screen(d.file)
	options.Pixels = d.pixels
	_, err := await(ctx, func() (struct{}, error) {
		return struct{}{}, render.Write(cancellable{ctx, d.file}, r, d.format, options)
	})
	if err == nil && d.target != "" {
		err = d.commit()
	}
	switch {
	case err == nil || errors.Is(err, fault.Input):
		return err
	case d.name == "":
		return fmt.Errorf("cannot write the answer: %w", cause(err))
	}
	return fmt.Errorf("cannot write %s: %w", d.name, cause(err))
}

func (d *destination) commit() error {
	if err := d.file.Sync(); err != nil {
		return err
	}
	if err := d.file.Close(); err != nil {
		return err
	}
	return os.Rename(d.file.Name(), d.target)
}

// discard closes the destination, and removes a draft that was not committed.
func (d *destination) discard() {
	if d.name != "" {
		d.file.Close()
	}
	if d.target != "" {
		os.Remove(d.file.Name())
	}
}

// A cancellable writer fails once its context is done, which ends a rendering.
type cancellable struct {
	ctx context.Context
	w   io.Writer
}

func (c cancellable) Write(p []byte) (int, error) {
	if err := c.ctx.Err(); err != nil {
		return 0, err
	}
	return c.w.Write(p)
}

// screen describes f to the text format. Only a terminal gets colour, and its
// own width, so that redirected output is the same everywhere.
func screen(f *os.File) render.Options {
	if !isTerminal(f) {
		return render.Options{}
	}
	width, _, err := term.GetSize(int(f.Fd()))
	if err != nil || width <= 0 {
		width, _ = strconv.Atoi(os.Getenv("COLUMNS")) // 0 is the default width
	}
	return render.Options{Width: width, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColor(f)}
}
