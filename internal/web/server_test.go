package web

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"log"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/report"
)

func TestHostAndOrigin(t *testing.T) {
	s := start(t, Options{Host: "luck.test"}, nil)
	type headers = map[string]string
	for _, c := range []struct {
		headers headers
		status  int
	}{
		{headers{"Host": "localhost:7777"}, 200},
		{headers{"Host": "[::1]:7777"}, 200},
		{headers{"Host": "LUCK.test"}, 200},
		{headers{"Host": "other.test:7777"}, 403},
		{headers{"Host": "localhost.other.test"}, 403},
		{headers{"Host": "127.0.0.1.other.test"}, 403},
		{headers{"Origin": s.url}, 200},
		{headers{"Origin": "http://other.test"}, 403},
		{headers{"Origin": "http://127.0.0.1:1"}, 403},
		{headers{"Origin": "null"}, 403},
		{headers{"Sec-Fetch-Site": "same-origin"}, 200},
		{headers{"Sec-Fetch-Site": "same-site"}, 403},
		{headers{"Sec-Fetch-Site": "cross-site"}, 403},
	} {
		for _, path := range []string{"/api/v1/games", "/ask"} {
			if got := s.do(t.Context(), http.MethodPost, path, "", c.headers); got.status != c.status {
				t.Errorf("%s with %v: got %v, want %d", path, c.headers, got, c.status)
			}
		}
	}
	s.do(t.Context(), http.MethodGet, "/", "", headers{"Host": "other.test"}).expect(t, 403, "other.test")
	// A link on another site has to open.
	s.do(t.Context(), http.MethodGet, "/", "", headers{"Sec-Fetch-Site": "cross-site"}).expect(t, 200, "<title>")
}

func TestThePageIsServedUnderItsPolicy(t *testing.T) {
	s := start(t, Options{}, nil)
	for path, kind := range map[string]string{"/": "text/html", "/js/main.js": "text/javascript", "/css/page.css": "text/css", "/icon.svg": "image/svg+xml"} {
		got := s.do(t.Context(), http.MethodGet, path, "", nil)
		if got.status != 200 || !strings.HasPrefix(got.header.Get("Content-Type"), kind) ||
			!strings.HasPrefix(got.header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s: %d %v", path, got.status, got.header)
		}
	}
	index, _ := fs.ReadFile(Page(), "index.html")
	if want := strings.Replace(policy, "script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'", 1); !strings.Contains(string(index), `"`+want+`"`) {
		t.Errorf("index.html lacks the policy %s", want)
	}
}

func TestWorkStopsAtTheDeadline(t *testing.T) {
	start(t, Options{Timeout: 50 * time.Millisecond}, newStall().install).post("/api/v1/odds", endless).expect(t, 400, "limit of 50ms")

	// The real engine needs minutes for this.
	const request = `{"subjects": ["(n)d100kh50 > 4000"], "for": ["n=100..90000"]}`
	s := start(t, Options{Timeout: 50 * time.Millisecond}, nil)
	s.post("/api/v1/table", request).expect(t, 400, "limit of 50ms")
	s.post("/ask", `{"command": "table", "request": `+request+"}").expect(t, 400, "limit of 50ms")
}

func TestWorkStopsWhenTheClientLeaves(t *testing.T) {
	st := newStall()
	s := start(t, Options{Timeout: time.Hour}, st.install)
	ctx, leave := context.WithCancel(t.Context())
	go s.do(ctx, http.MethodPost, "/api/v1/odds", endless, nil)
	await(t, st.began)
	leave()
	if why := await(t, st.ended); !errors.Is(why, context.Canceled) {
		t.Errorf("it ended with %v", why)
	}
}

func TestShutdownTellsClientsAndStopsListening(t *testing.T) {
	st := newStall()
	s := start(t, Options{Timeout: time.Hour}, st.install)
	answer := make(chan response)
	go func() { answer <- s.post("/api/v1/odds", endless) }()
	await(t, st.began)
	if err := s.stop(); err != nil {
		t.Error(err)
	}
	await(t, answer).expect(t, 503, "shutting down")
	s.post("/api/v1/odds", small).expect(t, 0, "")
}

func TestSmallQuestionsPassAFlood(t *testing.T) {
	const flood, room = 20, 5
	st := newStall()
	s := start(t, Options{Timeout: time.Hour}, func(s *server) {
		st.install(s)
		s.gate = newGate(2)
		s.gate.slow.room = room
	})
	answers := make(chan response, flood)
	for range flood {
		go func() { answers <- s.post("/api/v1/odds", endless) }()
	}
	// Two are being worked on for ever, some wait, and the rest are turned away.
	for range flood - 2 - room {
		got := await(t, answers)
		got.expect(t, 503, "too many")
		if got.header.Get("Retry-After") == "" {
			t.Error("it does not say when to try again")
		}
	}
	for range 10 {
		s.post("/api/v1/odds", `{"subjects": ["d2"]}`).expect(t, 200, `"3/2"`)
	}
}

func TestAPanicCostsOneAnswer(t *testing.T) {
	log.SetOutput(io.Discard)
	defer log.SetOutput(os.Stderr)
	s := start(t, Options{}, func(s *server) {
		s.gate = newGate(2)
		s.run = func(ctx context.Context, req engine.Request) (*report.Report, error) {
			if req.Exact {
				panic("a bug")
			}
			return engine.Run(ctx, req)
		}
	})
	for range 5 { // more than the gate has places
		s.post("/api/v1/odds", `{"exact": true}`).expect(t, 500, "fault of its own")
	}
	s.post("/api/v1/odds", small).expect(t, 200, `"1/2"`)
}
