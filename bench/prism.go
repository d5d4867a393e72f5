package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
)

// A twin is a model as PRISM is asked it.
type twin struct {
	file, query string
	method      []string // if one is quicker than the default
	offset      float64  // what the twin leaves out of the mean
}

func twins() map[string]twin {
	return map[string]twin{
		"rotation":       {file: "rotation", query: "R=? [C<=300]"},
		"rotation_best":  {file: "rotation_best", query: "Rmax=? [C<=300]"},
		"rotation_large": {file: "rotation_large", query: "Rmax=? [C<=300]"},
		"rotation_rate":  {file: "rotation", query: "R=? [S]", method: []string{"-gaussseidel"}},
		"pig":            {file: "pig", query: "Rmin=? [F score+turn>=100]", offset: 1},
		"ruin":           {file: "ruin", query: "P=? [F a=0]", method: []string{"-sor", "-omega", "1.93"}},
		"duel":           {file: "duel", query: "P=? [F b=0]", method: []string{"-gaussseidel"}},
	}
}

func (t twin) path() string { return "states/" + t.file + ".prism" }

// prismVersion returns a sentence that names the peer.
func (b *bench) prismVersion(ctx context.Context) (string, error) {
	if b.prism == "" {
		return "PRISM was left out.", nil
	}
	version, err := command{args: []string{b.prism, "-version"}}.output(ctx)
	if err != nil {
		return "", fmt.Errorf("%w\nname PRISM's bin/prism with -prism, or leave it out with -prism ''", err)
	}
	return fmt.Sprintf("The peer is %s.", bytes.TrimSpace(version)), nil
}

func (b *bench) solveWithPRISM(ctx context.Context, name string) (s solution, err error) {
	t, ok := twins()[name]
	if b.prism == "" {
		return s, nil
	} else if !ok {
		s.Failure = "no such query"
		return s, nil
	}
	peer := command{args: append([]string{b.prism, b.path(t.path()), "-pf", t.query, "-sparse", "-epsilon", "1e-10", "-maxiters", "1000000"}, t.method...)}
	limited, cancel := context.WithTimeout(ctx, b.timeout)
	defer cancel()
	text, err := peer.output(limited)
	if errors.Is(err, errTimeout) {
		s.Failure = b.overTime()
		return s, nil
	} else if err != nil {
		return s, err
	}
	mean, err := readResult(text)
	if err != nil {
		return s, err
	}
	s.Mean = mean + t.offset
	s.usage, err = b.timeProcess(ctx, peer)
	return s, err
}

// readResult returns the number in PRISM's log. Its exit status does not tell of a query that failed.
func readResult(log []byte) (float64, error) {
	found := regexp.MustCompile(`(?m)^Result: (\S+)`).FindSubmatch(log)
	if found == nil {
		return 0, fmt.Errorf("PRISM gave no result:\n%s", log[max(0, len(log)-400):])
	}
	return strconv.ParseFloat(string(found[1]), 64)
}
