package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"
)

//go:embed workloads pools states peers/*.py peers/*.c
var files embed.FS

// A bench is one run: its settings, and a scratch directory with a copy of files.
type bench struct {
	out             io.Writer
	dir             string
	workloads       []string
	pools           []string
	models          []string // of bench/states
	icepool, python string
	prism           string
	binary          string // built on first use if empty
	budget, timeout time.Duration
	logMB           int64
}

type section struct {
	name, title string
	run         func(*bench, context.Context) error
}

func sections() []section {
	return []section{
		{"icepool", "Beside Icepool", (*bench).besideIcepool},
		{"pools", "Pools and cards beside Icepool", (*bench).poolsBesideIcepool},
		{"start", "Small questions as a whole process", (*bench).startUp},
		{"fights", "Whole fights beside sampling", (*bench).besideSampling},
		{"states", "State beside plain Go and PRISM", (*bench).besideStatePeers},
		{"flint", "Exact sums beside FLINT", (*bench).besideFLINT},
		{"numpy", "Float sums beside numpy", (*bench).besideNumpy},
		{"kernel", "The convolution kernel", (*bench).kernelSpeed},
		{"cores", "One core and two", (*bench).twoCores},
		{"growth", "Ten times the size", (*bench).growth},
		{"log", "Combat logs beside grep", (*bench).besideGrep},
	}
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, out io.Writer) error {
	if len(args) > 0 && args[0] == launchCommand {
		return launch(ctx, args[1:], out)
	}
	var names []string
	for _, s := range sections() {
		names = append(names, s.name)
	}
	b := &bench{out: out}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	sectionList := flags.String("sections", "icepool,pools,start", "measure `these`: all, or any of "+strings.Join(names, ","))
	workloadList := flags.String("workloads", "all", "use only `these` files of bench/workloads, such as 3d6,htk_2000")
	poolList := flags.String("pools", "all", "use only `these` files of bench/pools, such as cards_13,two_hands")
	modelList := flags.String("models", "all", "use only `these` files of bench/states, such as pig,ruin")
	flags.StringVar(&b.prism, "prism", "prism", "PRISM's `program`; if empty, the section states does without it")
	flags.StringVar(&b.icepool, "icepool", "", "the `directory` that holds the icepool package, if Python cannot find it")
	flags.StringVar(&b.python, "python", "python3", "the Python `program` for Icepool and numpy")
	flags.StringVar(&b.binary, "luck", "", "time this `binary` as the whole process, instead of building one")
	flags.DurationVar(&b.budget, "time", time.Second, "repeat each measurement for about this long")
	flags.DurationVar(&b.timeout, "timeout", time.Minute, "give up on a process after this long")
	flags.Int64Var(&b.logMB, "log-mb", 500, "the `size` of each generated combat log, in MB")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; -h lists the flags", flags.Arg(0))
	}
	chosen, err := choose("section", *sectionList, names)
	if err != nil {
		return err
	}
	b.workloads, err = choose("workload", *workloadList, workloadNames())
	if err != nil {
		return err
	}
	b.pools, err = choose("pool workload", *poolList, poolNames())
	if err != nil {
		return err
	}
	b.models, err = choose("model", *modelList, modelNames())
	if err != nil {
		return err
	}
	return b.measure(ctx, chosen)
}

// choose returns the names in a list with commas, each of which must be known.
func choose(kind, list string, known []string) ([]string, error) {
	if list == "all" {
		return known, nil
	}
	names := strings.Split(list, ",")
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("no %s is called %q; there are %s", kind, name, strings.Join(known, ", "))
		}
	}
	return names, nil
}

// measure runs the chosen sections. One that fails does not stop the others.
func (b *bench) measure(ctx context.Context, chosen []string) (err error) {
	b.dir, err = os.MkdirTemp("", "luck-bench")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if err := os.CopyFS(b.dir, files); err != nil {
		return err
	}
	b.printf("Measured on %s, %d cores, %s/%s, with %s.\n", processor(), runtime.GOMAXPROCS(0), runtime.GOOS, runtime.GOARCH, runtime.Version())
	for _, s := range sections() {
		if slices.Contains(chosen, s.name) && ctx.Err() == nil {
			b.printf("\n### %s\n", s.title)
			failure := s.run(b, ctx)
			if failure != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
			}
		}
	}
	return err
}

// path returns the place of a file in the scratch directory.
func (b *bench) path(name string) string { return filepath.Join(b.dir, filepath.FromSlash(name)) }

// processor returns the processor's name where the system tells it.
func processor() string {
	info, _ := os.ReadFile("/proc/cpuinfo")
	for line := range strings.Lines(string(info)) {
		if key, name, ok := strings.Cut(line, ":"); ok && strings.TrimSpace(key) == "model name" {
			return strings.TrimSpace(name)
		}
	}
	return "an unnamed processor"
}
