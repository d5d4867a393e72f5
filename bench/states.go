package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
)

func modelFile(name string) string { return "states/" + name + ".luck" }

func modelNames() []string { return namesOf(modelFile("*")) }

// forScale reports whether a model is measured for its memory, and not beside peers.
func forScale(name string) bool {
	return strings.HasSuffix(name, "_1m") || strings.HasSuffix(name, "_10m")
}

func hasReference(name string) bool { return name != "streak" && name != "upgrade" }

// A solution is what one program took for a model, and the mean that it gave.
type solution struct {
	usage
	reply
	bound float64 // on the error of the mean; only luck gives one
}

// A contest is one model, solved by each program. A peer that did not run has no time.
type contest struct {
	name              string
	luck, plain, peer solution
}

func (b *bench) besideStatePeers(ctx context.Context) error {
	reference, err := b.build(ctx, "bench/reference")
	if err != nil {
		return err
	}
	version, err := b.prismVersion(ctx)
	if err != nil {
		return err
	}
	var contests []contest
	names := slices.DeleteFunc(slices.Clone(b.models), forScale)
	if len(names) == 0 {
		return b.scale(ctx, reference)
	}
	header := []string{"Workload", "States", "luck", "Plain Go", "Ratio", "PRISM", "Ratio", "luck's bound", "Plain Go off by", "PRISM off by"}
	err = b.table(ctx, header, names, func(i int) ([]string, error) {
		c, err := b.hold(ctx, names[i], reference)
		if err != nil {
			return nil, err
		}
		contests = append(contests, c)
		return slices.Concat(
			[]string{count(c.plain.States), duration(wall(c.luck))}, c.beside(c.plain, wall), c.beside(c.peer, wall),
			[]string{share(c.luck.bound, c.luck.Mean), c.offBy(c.plain), c.offBy(c.peer)},
		), nil
	})
	b.printf("\nThose are times by the clock. %s\n", version)
	b.summariseContests(contests, "by the clock", wall)
	err = errors.Join(err, b.costs(ctx, contests))
	b.printf("\n")
	b.summariseContests(contests, "in CPU time", cpu)
	return errors.Join(err, b.scale(ctx, reference))
}

func wall(s solution) float64 { return s.usage.Seconds }
func cpu(s solution) float64  { return s.CPU }
func (s solution) ran() bool  { return wall(s) > 0 }

// hold measures each program on a model, and checks their answers.
func (b *bench) hold(ctx context.Context, name, reference string) (c contest, err error) {
	c.name = name
	question := "--mean"
	if name == "streak" {
		question = "--summary"
	}
	c.luck, err = b.solveWithLuck(ctx, name, question)
	if err != nil || !hasReference(name) {
		return c, err
	}
	plain := command{args: []string{reference, name}}
	c.plain.reply, err = b.ask(ctx, plain)
	if err != nil {
		return c, err
	}
	if err := agreeWithin(c.luck.Mean, c.luck.bound, c.plain.Mean); err != nil {
		return c, err
	}
	c.plain.usage, err = b.timeProcess(ctx, plain)
	if err != nil {
		return c, err
	}
	c.peer, err = b.solveWithPRISM(ctx, name)
	if c.peer.ran() && !(math.Abs(c.peer.Mean/c.luck.Mean-1) <= 1e-6) {
		return c, fmt.Errorf("luck's mean is %v, but PRISM's is %v", c.luck.Mean, c.peer.Mean)
	}
	return c, err
}

func (b *bench) solveWithLuck(ctx context.Context, name string, flags ...string) (s solution, err error) {
	args := append([]string{b.path(modelFile(name))}, flags...)
	s.usage, err = b.timeLuck(ctx, args)
	if err != nil {
		return s, err
	}
	text, err := command{args: slices.Concat([]string{b.binary}, args, []string{"--format", "json"})}.output(ctx)
	if err != nil {
		return s, err
	}
	s.Mean, s.bound, err = readMean(text)
	return s, err
}

// readMean returns the mean in luck's JSON, which must be exact or have a bound.
func readMean(text []byte) (mean, bound float64, err error) {
	var report struct {
		Answers []struct {
			Mean struct {
				Value float64
				Exact string
				Error *float64
			}
		}
	}
	if err := json.Unmarshal(text, &report); err != nil {
		return 0, 0, err
	}
	if len(report.Answers) != 1 {
		return 0, 0, fmt.Errorf("luck gave %d answers", len(report.Answers))
	}
	switch figure := report.Answers[0].Mean; {
	case figure.Error != nil:
		return figure.Value, *figure.Error, nil
	case figure.Exact != "":
		return figure.Value, 0, nil
	}
	return 0, 0, errors.New("luck's mean has no bound")
}

// beside returns the cells of a peer's time, and of its ratio to luck's.
func (c contest) beside(peer solution, seconds func(solution) float64) []string {
	if !peer.ran() {
		return []string{peer.Failure, ""}
	}
	return []string{duration(seconds(peer)), ratio(seconds(peer), seconds(c.luck))}
}

func (c contest) offBy(peer solution) string {
	if !peer.ran() {
		return ""
	}
	return share(peer.Mean-c.luck.Mean, c.luck.Mean)
}

func (b *bench) summariseContests(contests []contest, measure string, seconds func(solution) float64) {
	var plain, prism []float64
	for _, c := range contests {
		if c.plain.ran() {
			plain = append(plain, seconds(c.plain)/seconds(c.luck))
		}
		if c.peer.ran() {
			prism = append(prism, seconds(c.peer)/seconds(c.luck))
		}
	}
	b.summarise("Beside plain Go "+measure+", on %d workloads", plain)
	b.summarise("Beside PRISM "+measure+", on the %d that it answers", prism)
}

// costs prints the CPU time and the memory of each contest.
func (b *bench) costs(ctx context.Context, contests []contest) error {
	var names []string
	for _, c := range contests {
		names = append(names, c.name)
	}
	header := []string{"Workload", "luck CPU", "Plain Go CPU", "Ratio", "PRISM CPU", "Ratio", "luck memory", "Plain Go memory", "PRISM memory"}
	return b.table(ctx, header, names, func(i int) ([]string, error) {
		c := contests[i]
		row := slices.Concat([]string{duration(cpu(c.luck))}, c.beside(c.plain, cpu), c.beside(c.peer, cpu), make([]string, 3))
		for k, s := range []solution{c.luck, c.plain, c.peer} {
			if s.ran() {
				row[len(row)-3+k] = megabytes(s.Peak)
			}
		}
		return row, nil
	})
}

// moveBytes is what a move is allowed: the numbers of its target and of its chance.
const moveBytes = 8

// scale prints luck's memory on the largest models, under its default limit.
func (b *bench) scale(ctx context.Context, reference string) error {
	names := slices.DeleteFunc(slices.Clone(b.models), func(name string) bool { return !forScale(name) })
	if len(names) == 0 {
		return nil
	}
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "_10m") - strings.Count(b, "_10m") })
	defer func(usual time.Duration) { b.timeout = usual }(b.timeout)
	b.timeout *= 10
	header := []string{"Workload", "States", "Moves", "Time", "CPU", "Peak memory", "Bytes a state"}
	return b.table(ctx, header, names, func(i int) ([]string, error) {
		ours, err := b.solveWithLuck(ctx, names[i], "--mean", "--max-states", "1e8", "--max-work", "1e13")
		if err != nil {
			return nil, err
		}
		plain, err := b.ask(ctx, command{args: []string{reference, names[i]}})
		if err != nil {
			return nil, err
		}
		row := []string{count(plain.States), count(plain.Moves), duration(wall(ours)), duration(cpu(ours)), megabytes(ours.Peak)}
		if ours.Peak > 0 {
			row = append(row, rounded(float64(ours.Peak-moveBytes*plain.Moves)/float64(plain.States)))
		}
		if strings.Contains(names[i], "rate") { // the Go program only counts these
			return row, nil
		}
		return row, agreeWithin(ours.Mean, ours.bound, plain.Mean)
	})
}
