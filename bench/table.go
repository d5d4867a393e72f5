package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

func (b *bench) printf(format string, args ...any) { _, _ = fmt.Fprintf(b.out, format, args...) }

// table prints a row for each name as soon as it is measured. A row that fails
// says so, and its error is returned once the others are done.
func (b *bench) table(ctx context.Context, header, names []string, cells func(i int) ([]string, error)) (err error) {
	b.printf("\n| %s |\n|---|%s\n", strings.Join(header, " | "), strings.Repeat("--:|", len(header)-1))
	for i, name := range names {
		row, failure := cells(i)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if failure != nil {
			row, err = []string{"failed"}, errors.Join(err, fmt.Errorf("%s: %w", name, failure))
		}
		row = append(row, make([]string, len(header)-1-len(row))...)
		b.printf("| %s | %s |\n", name, strings.Join(row, " | "))
	}
	return err
}

// summarise prints a sentence on some ratios. Its subject has a %d for their number.
func (b *bench) summarise(subject string, ratios []float64) {
	if len(ratios) > 0 {
		b.printf(subject+", the geometric mean is %s× and the least ratio %s×.\n",
			len(ratios), rounded(geometricMean(ratios)), rounded(slices.Min(ratios)))
	}
}

// overTime is the cell of a peer that was given up.
func (b *bench) overTime() string { return fmt.Sprintf("over %g s", b.timeout.Seconds()) }

// rounded writes x with three significant digits and no exponent.
func rounded(x float64) string {
	if !(x > 0) || math.IsInf(x, 0) {
		return fmt.Sprint(x)
	}
	decimals := 2 - int(math.Floor(math.Log10(x*1.0005)))
	unit := math.Pow10(-decimals)
	return fmt.Sprintf("%.*f", max(0, decimals), math.Round(x/unit)*unit)
}

func duration(seconds float64) string {
	switch {
	case seconds < 999.5e-6:
		return rounded(seconds*1e6) + " µs"
	case seconds < 999.5e-3:
		return rounded(seconds*1e3) + " ms"
	}
	return rounded(seconds) + " s"
}

func ratio(x, y float64) string { return rounded(x/y) + "×" }

// share writes the size of a part of a whole, to two digits.
func share(part, whole float64) string {
	if part == 0 {
		return "0"
	}
	return strings.Replace(fmt.Sprintf("%.1e", math.Abs(part/whole)), "e-0", "e-", 1)
}

// count writes n with thousands separators, and nothing for 0.
func count(n int64) string {
	switch {
	case n == 0:
		return ""
	case n < 1000:
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", count(n/1000), n%1000)
}

func megabytes(bytes int64) string {
	if bytes == 0 {
		return "unknown"
	}
	return rounded(float64(bytes)/1e6) + " MB"
}

func geometricMean(x []float64) float64 {
	var logs float64
	for _, r := range x {
		logs += math.Log(r)
	}
	return math.Exp(logs / float64(len(x)))
}
