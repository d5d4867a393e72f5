package web

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"

	"github.com/luck/luck/internal/engine"
	"github.com/luck/luck/internal/fault"
	"github.com/luck/luck/internal/render"
	"github.com/luck/luck/internal/web/reply"
)

// posted makes a handler of a function that answers a POST with JSON, within the deadline.
// Its refusals are in the given wording.
func (s *server) posted(wording fault.Wording, answer func(context.Context, *http.Request) (string, error)) http.HandlerFunc {
	late := fault.Limitf("the request ran past the limit of %v; %s", s.Timeout,
		fault.Typed("start the server with a longer --timeout, or use the command line").Or("ask for less, or start the server with a longer one"))
	return func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost {
			w.Header().Set("Allow", http.MethodPost)
			refuse(w, http.StatusMethodNotAllowed, "send the question by POST, as JSON")
			return
		}
		defer func() {
			if cause := recover(); cause != nil {
				log.Printf("luck: %s: %v\n%s", r.URL.Path, cause, debug.Stack())
				refuse(w, http.StatusInternalServerError, "luck failed on this question, through a fault of its own")
			}
		}()
		ctx, cancel := context.WithTimeoutCause(r.Context(), s.Timeout, late)
		defer cancel()
		text, err := answer(ctx, r)
		if err == nil {
			err = s.deliver(w, text)
		}
		if err == nil {
			return
		}
		if ctx.Err() != nil {
			err = context.Cause(ctx)
		}
		if errors.Is(err, errTooLarge) { // most clients listen only once they have sent it all
			_, _ = io.CopyN(io.Discard, r.Body, 64*maxBody)
		}
		refuse(w, statusOf(err), wording.Error(err))
	}
}

// deliver sends an answer, unless it is long and others' clients are slow to take theirs.
func (s *server) deliver(w http.ResponseWriter, text string) error {
	if size := int64(len(text)); size > maxBody {
		if !s.unsent.TryAcquire(size) {
			return errBusy
		}
		defer s.unsent.Release(size)
	}
	send(w, http.StatusOK, "application/json", text)
	return nil
}

// api answers POST /api/v1/COMMAND.
func (s *server) api(ctx context.Context, r *http.Request) (text string, err error) {
	command, err := engine.Find(r.PathValue("command"))
	if err != nil {
		return "", err
	}
	members, err := decode[map[string]json.RawMessage](r.Body)
	if err != nil {
		return "", err
	}
	req, err := command.Decode(members)
	if err != nil {
		return "", err
	}
	req.Limits = s.Limits
	err = s.gate.do(ctx, func(ctx context.Context) error {
		answer, err := s.run(ctx, *req)
		if err == nil {
			text, err = reply.Text(ctx, answer, render.JSON, render.Options{Wording: fault.Wording{Setting: asFields}})
		}
		return err
	})
	return text, err
}

// ask answers the page. The body is a question on one line, and then its upload.
func (s *server) ask(ctx context.Context, r *http.Request) (string, error) {
	limited := &io.LimitedReader{R: http.MaxBytesReader(nil, r.Body, maxUpload), N: maxBody + 1}
	body := bufio.NewReader(limited)
	line, err := body.ReadString('\n')
	if err != nil && !errors.Is(err, io.EOF) {
		return "", fault.Inputf("cannot read the body: %w", err)
	}
	q, err := decode[reply.Question](strings.NewReader(line))
	if err != nil {
		return "", err
	}
	q.Limits, q.Served = s.Limits, true
	do := s.gate.do
	if len(q.Uploads) > 0 {
		if r.ContentLength > maxUpload {
			return "", fault.Limitf("that is past the limit of %d GB for an upload; split it, or choose fewer files", maxUpload>>30)
		}
		limited.N = maxUpload + 1
		// A browser that is still sending cannot hear even a refusal.
		defer io.Copy(io.Discard, body) //nolint:errcheck // the answer is settled by then
		q.File = body
		do = s.gate.doSlowly // a stream cannot start afresh
	}
	var answer reply.Reply
	err = do(ctx, func(ctx context.Context) (err error) {
		answer, err = reply.To(ctx, q)
		return err
	})
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(answer)
	return string(text), err
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, errTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, engine.ErrNoCommand):
		return http.StatusNotFound
	case errors.Is(err, fault.Input):
		return http.StatusBadRequest
	case errors.Is(err, errBusy), errors.Is(err, errStopping):
		return http.StatusServiceUnavailable
	}
	return http.StatusInternalServerError
}

func refuse(w http.ResponseWriter, status int, message string) {
	if status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	quoted, _ := json.Marshal(message) // a string always can be
	send(w, status, "application/json", `{"version": 1, "error": `+string(quoted)+"}\n")
}

// asFields words options as the API's fields. One that is no field is a limit,
// which only the server's operator can raise.
func asFields(s fault.Setting) string {
	fields := engine.AllFields()
	i := slices.IndexFunc(fields, func(f engine.Field) bool { return f.Flag == string(s.Option) || f.Name == string(s.Option) })
	if i < 0 {
		return "the server's " + s.String()
	}
	name := strconv.Quote(fields[i].Name)
	if s.Value == "" {
		return name
	}
	switch fields[i].Value.(type) {
	case *string:
		return fmt.Sprintf("%s: %q", name, s.Value)
	case *[]string:
		return fmt.Sprintf("%s: [%q]", name, s.Value)
	}
	return name + ": " + s.Value
}
