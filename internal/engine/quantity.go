package engine

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

const longestSpan = 1_000_000_000 // seconds

// number works out the value of a flag, such as "25%", "1e12" or "1/3". Errors
// name the flag.
func (j *job) number(ctx context.Context, flag, text string) (num.Rat, error) {
	e, err := j.parseExpr(text)
	if err != nil {
		return num.Rat{}, fault.Errorf("in %s: %w", flag, err)
	}
	x, ok, err := j.constant(ctx, e)
	switch {
	case err != nil:
		return x, fault.Errorf("in %s: %w", flag, err)
	case !ok:
		return x, fault.Inputf("%s needs one exact number, and %s is not one", flag, text)
	}
	return x, nil
}

// constant returns the value of e, if it has just one and that is a number.
func (j *job) constant(ctx context.Context, e syntax.Expr) (x num.Rat, ok bool, err error) {
	if literal, ok := e.(*syntax.Number); ok {
		return literal.Value, true, nil
	}
	program := &syntax.Program{Stmts: []syntax.Stmt{&syntax.Show{Value: e}}}
	result, err := run(ctx, program, runOptions{})
	if err != nil {
		return x, false, err
	}
	d := result.Answers[0].Dist
	x, okMin := d.Min().Rat()
	most, okMax := d.Max().Rat()
	return x, d.Kind() == num.Number && okMin && okMax && x.Equal(most), nil
}

// share works out a flag that lies strictly between 0 and 100%.
func (j *job) share(ctx context.Context, flag, text, example string) (float64, error) {
	x, err := j.number(ctx, flag, text)
	if err == nil && (x.Float() <= 0 || x.Float() >= 1) {
		err = fault.Inputf("%s cannot be %s; it lies between 0 and 100%%, as in %s %s", flag, text, flag, example)
	}
	return x.Float(), err
}

// hitRate works out --rate, which is 0 if it is absent.
func (j *job) hitRate(ctx context.Context) (rate num.Rat, err error) {
	if j.Rate == "" {
		return rate, nil
	}
	if rate, err = j.number(ctx, "--rate", j.Rate); err == nil && rate.Sign() <= 0 {
		err = fault.Inputf("--rate is in hits per second, and must be above 0")
	}
	return rate, err
}

// timeSpan works out a positive number of seconds, or a time such as 90s, 1h30m or 1:30.
func (j *job) timeSpan(ctx context.Context, what, text string) (num.Rat, error) {
	if text = strings.TrimSpace(text); text == "" {
		return num.Rat{}, fault.Inputf("%s is missing; give it in seconds", what)
	}
	units := regexp.MustCompile(`(?i)^(?:([\d.]+) ?h ?)?(?:([\d.]+) ?m(?:in)? ?)?(?:([\d.]+) ?(?:s|sec))?$`)
	clock := regexp.MustCompile(`^(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)$`)
	parts := units.FindStringSubmatch(text)
	if strings.Contains(text, ":") {
		if parts = clock.FindStringSubmatch(text); parts == nil {
			return num.Rat{}, fault.Inputf("%s cannot be %s; write a time as 90, 1m30s or 1:30", what, text)
		}
	}
	if parts != nil {
		text = fmt.Sprintf("%s * 3600 + %s * 60 + %s", cmp.Or(parts[1], "0"), cmp.Or(parts[2], "0"), cmp.Or(parts[3], "0"))
	}
	seconds, err := j.number(ctx, what, text)
	switch {
	case err != nil:
	case seconds.Sign() <= 0:
		err = fault.Inputf("%s is in seconds, and must be above 0", what)
	case seconds.Cmp(num.Int(longestSpan)) > 0:
		err = fault.Limitf("%s is past the limit of %d seconds", what, longestSpan)
	}
	return seconds, err
}
