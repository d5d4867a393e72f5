// Package web serves luck's page and its JSON API. It opens no file: a request
// carries the contents of each one that it names.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/report"
	"github.com/luck/luck/internal/web/reply"
)

// DefaultTimeout is how long a request may take, unless [Options] says otherwise.
const DefaultTimeout = 30 * time.Second

const (
	maxBody    = 1 << 20   // bytes of JSON
	maxUpload  = 2 << 30   // bytes of a log that the page streams
	maxUnsent  = 256 << 20 // bytes of long answers that wait for their clients
	maxWaiting = 256       // requests in the queue of each lane
	// grace is how long a client may take over its headers or its answer, and how
	// long a shutdown waits for the last answers.
	grace = 10 * time.Second
)

var errStopping = errors.New("the server is shutting down")

// Options configure a server. The zero value works.
type Options struct {
	Host    string        // a name to answer to, besides localhost and IP addresses
	Timeout time.Duration // of one request, waiting included
	Limits  engine.Limits // of one request
	// Guard, if set, is given all work to run, and may stop it.
	Guard func(ctx context.Context, work func(context.Context) error) error
}

// Memory returns the bytes that a server needs in all: for the requests that are
// at work, the bodies of those that wait, and the answers that are not yet sent.
func (o Options) Memory() int64 {
	return (mostSlow+2)*min(reply.Limits(o.Limits).Memory, 1<<59) + maxWaiting*maxBody + maxUnsent
}

type server struct {
	Options
	gate   *gate
	unsent *semaphore.Weighted
	run    func(context.Context, engine.Request) (*report.Report, error) // engine.Run, but for tests
}

func newServer(o Options) *server {
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.Limits = reply.Limits(o.Limits)
	g := newGate(runtime.GOMAXPROCS(0))
	if o.Guard != nil {
		g.guard = o.Guard
	}
	return &server{Options: o, gate: g, unsent: semaphore.NewWeighted(maxUnsent), run: engine.Run}
}

// Serve answers on l until ctx is done. It then stops the work in hand, tells
// those clients so, and returns nil.
func Serve(ctx context.Context, l net.Listener, o Options) error {
	return newServer(o).serve(ctx, l)
}

func (s *server) serve(ctx context.Context, l net.Listener) error {
	work, stopWork := context.WithCancelCause(context.WithoutCancel(ctx))
	defer stopWork(nil)
	hs := &http.Server{
		Handler:           s.handler(),
		BaseContext:       func(net.Listener) context.Context { return work },
		ReadHeaderTimeout: grace,
		ReadTimeout:       s.Timeout + time.Second, // after the request's own deadline, which explains itself
		WriteTimeout:      s.Timeout + grace,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- hs.Serve(l) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	stopWork(errStopping)
	last, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
	defer cancel()
	if hs.Shutdown(last) != nil { // browsers hold spare connections open
		return hs.Close()
	}
	return nil
}

func (s *server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("/api/v1/{command}", s.posted(fault.Wording{Setting: asFields}, s.api))
	mux.HandleFunc("GET /api/v1/openapi.json", document("application/json", openAPI))
	mux.HandleFunc("GET /api/v1/answer.schema.json", document("application/schema+json", func() string { return render.Schema }))
	mux.HandleFunc("/api/", func(w http.ResponseWriter, _ *http.Request) {
		refuse(w, http.StatusNotFound, "there is nothing here; /api/v1/openapi.json describes the API")
	})
	mux.HandleFunc("/ask", s.posted(reply.Question{Served: true}.Wording(), s.ask))
	mux.Handle("/", assets())
	return s.guard(mux)
}

// guard keeps other sites from using the server through a visitor's browser.
func (s *server) guard(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		switch {
		case !s.answersTo(r.Host):
			refuse(w, http.StatusForbidden, fmt.Sprintf("this server does not answer to the name %q; use its address or localhost", r.Host))
		case origins.Check(r) != nil:
			refuse(w, http.StatusForbidden, "this server does not answer pages from another origin")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// answersTo reports whether a Host header is one that no other site could send
// by pointing a name of its own at this machine.
func (s *server) answersTo(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	_, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return err == nil || strings.EqualFold(host, "localhost") || s.Host != "" && strings.EqualFold(host, s.Host)
}
