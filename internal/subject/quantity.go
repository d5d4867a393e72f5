package subject

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"

	"github.com/luck/luck/internal/eval"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/num"
	"github.com/luck/luck/internal/syntax"
)

const longestSpan = 1_000_000_000 // seconds

// Number works out the value of an option, such as "25%", "1e12" or "1/3". Errors
// name it as what.
func (l *Loader) Number(ctx context.Context, what fault.Worder, text string) (num.Rat, error) {
	e, err := l.ParseExpr(text)
	if err != nil {
		return num.Rat{}, fault.Errorf("in %s: %w", what, err)
	}
	x, ok, err := l.Constant(ctx, e)
	switch {
	case err != nil:
		return x, fault.Errorf("in %s: %w", what, err)
	case !ok:
		return x, fault.Inputf("%s needs one exact number, and %s is not one", what, text)
	}
	return x, nil
}

// Constant returns the value of e, if it has just one and that is a number.
func (l *Loader) Constant(ctx context.Context, e syntax.Expr) (x num.Rat, ok bool, err error) {
	if literal, ok := e.(*syntax.Number); ok {
		return literal.Value, true, nil
	}
	result, err := run(ctx, ProgramOf(e), syntax.Env{}, eval.Options{})
	if err != nil {
		return x, false, err
	}
	d := result.Answers[0].Dist
	x, okMin := d.Min().Rat()
	most, okMax := d.Max().Rat()
	return x, d.Kind() == num.Number && okMin && okMax && x.Equal(most), nil
}

// Share works out an option that lies strictly between 0 and 100%.
func (l *Loader) Share(ctx context.Context, flag option, text, example string) (float64, error) {
	x, err := l.Number(ctx, flag, text)
	if err == nil && (x.Float() <= 0 || x.Float() >= 1) {
		err = fault.Inputf("%s cannot be %s; it lies between 0 and 100%%, as in %s", flag, text, flag.Set(example))
	}
	return x.Float(), err
}

// HitRate works out --rate, which is 0 if it is absent.
func (l *Loader) HitRate(ctx context.Context, text string) (rate num.Rat, err error) {
	if text == "" {
		return rate, nil
	}
	rate, err = l.Number(ctx, option("rate"), text)
	if err == nil && rate.Sign() <= 0 {
		err = fault.Inputf("%s is in hits per second, and must be above 0", option("rate"))
	}
	return rate, err
}

// TimeSpan works out a positive number of seconds, or a time such as 90s, 1h30m or 1:30.
func (l *Loader) TimeSpan(ctx context.Context, what fault.Worder, text string) (num.Rat, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return num.Rat{}, fault.Inputf("%s is missing; give it in seconds", what)
	}
	units := regexp.MustCompile(`(?i)^(?:([\d.]+) ?h ?)?(?:([\d.]+) ?m(?:in)? ?)?(?:([\d.]+) ?(?:s|sec))?$`)
	clock := regexp.MustCompile(`^(?:(\d+):)?(\d+):([0-5]\d(?:\.\d+)?)$`)
	parts := units.FindStringSubmatch(text)
	if strings.Contains(text, ":") {
		parts = clock.FindStringSubmatch(text)
		if parts == nil {
			return num.Rat{}, fault.Inputf("%s cannot be %s; write a time as 90, 1m30s or 1:30", what, text)
		}
	}
	if parts != nil {
		text = fmt.Sprintf("%s * 3600 + %s * 60 + %s", cmp.Or(parts[1], "0"), cmp.Or(parts[2], "0"), cmp.Or(parts[3], "0"))
	}
	seconds, err := l.Number(ctx, what, text)
	switch {
	case err != nil:
	case seconds.Sign() <= 0:
		err = fault.Inputf("%s is in seconds, and must be above 0", what)
	case seconds.Cmp(num.Int(longestSpan)) > 0:
		err = fault.Limitf("%s is past the limit of %d seconds", what, longestSpan)
	}
	return seconds, err
}
