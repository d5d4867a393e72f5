package fault

import (
	"errors"
	"fmt"
	"io"
	"testing"
)

func TestKinds(t *testing.T) {
	input, limit := Inputf("bad: %w", io.EOF), fmt.Errorf("line 3: %w", Limitf("past the limit"))
	if !errors.Is(input, Input) || !errors.Is(input, io.EOF) || errors.Is(input, ErrLimit) {
		t.Errorf("%v matches the wrong errors", input)
	}
	if !errors.Is(limit, Input) || !errors.Is(limit, ErrLimit) {
		t.Errorf("%v should be both a limit and bad input", limit)
	}
}

func TestNearest(t *testing.T) {
	names := []string{"lucky", "unlucky", "luck", "chance", "fury-of-magic"}
	for word, want := range map[string]string{
		"luky": "lucky", "LUCK": "luck", "cahnce": "chance", "fury-of-magik": "fury-of-magic", "x": "", "damage": "",
	} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestOnlyCheckIsCaught(t *testing.T) {
	if err := Try(func() { Must(1, nil); Check(io.EOF); t.Error("it went on") }); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	defer func() {
		if r := recover(); r != io.ErrClosedPipe { //nolint:errorlint // the very value
			t.Errorf("a bug's panic came out as %v", r)
		}
	}()
	_ = Try(func() { panic(io.ErrClosedPipe) })
}
