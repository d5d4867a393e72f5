package main

import (
	"io/fs"
	"slices"
	"testing"

	"github.com/luck/luck"
)

func TestModelsParse(t *testing.T) {
	for _, name := range modelNames() {
		text, err := files.ReadFile(modelFile(name))
		if err == nil {
			_, err = luck.Parse(string(text))
		}
		if err != nil {
			t.Error(name, err)
		}
	}
}

func TestTwinsHaveTheirFiles(t *testing.T) {
	for name, twin := range twins() {
		_, err := fs.Stat(files, twin.path())
		if err != nil || !slices.Contains(modelNames(), name) {
			t.Errorf("%s lacks a file: %v", name, err)
		}
	}
}

func TestAMeanNeedsABound(t *testing.T) {
	read := func(figure string) (mean, bound float64, err error) {
		return readMean([]byte(`{"answers": [{"mean": ` + figure + `}]}`))
	}
	for figure, want := range map[string]float64{`{"value": 3.5, "exact": "7/2"}`: 0, `{"value": 3.5, "error": 1e-12}`: 1e-12} {
		mean, bound, err := read(figure)
		if mean != 3.5 || bound != want || err != nil {
			t.Errorf("%s: got %v ± %v, %v", figure, mean, bound, err)
		}
	}
	for _, figure := range []string{`{"value": 3.5, "error": null}`, "null"} {
		if _, _, err := read(figure); err == nil {
			t.Errorf("%s was accepted", figure)
		}
	}
	if agreeWithin(1.001, 2e-3, 1) != nil || agreeWithin(1.001, 5e-4, 1) == nil {
		t.Error("a bound must cover the difference, and no more")
	}
}

func TestPRISMsLogIsRead(t *testing.T) {
	got, err := readResult([]byte("Value in the initial state: 1\n\nResult: 5.39E-1 (+/- 5.3E-10 estimated; rel err 9.8E-10)\n"))
	if got != 0.539 || err != nil {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := readResult([]byte("Error: Iterative method did not converge within 10000 iterations.\n")); err == nil {
		t.Error("a failure was read as a result")
	}
}

func TestCount(t *testing.T) {
	for n, want := range map[int64]string{0: "", 999: "999", 47610: "47,610", 10_001_002: "10,001,002"} {
		if got := count(n); got != want {
			t.Errorf("%d: got %q, want %q", n, got, want)
		}
	}
}
