package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// stepTimeout is how long a step may take before its test is taken to hang.
const stepTimeout = time.Minute

// A tab works the page as a user would. It fails its test if the console shows
// anything, if the page turns to another host, or if the static site sends anything.
type tab struct {
	tb  testing.TB
	ctx context.Context
	site
}

func newTab(tb testing.TB, s site) *tab {
	ctx, closeTab := chromedp.NewContext(chromium)
	p := &tab{tb, ctx, s}
	var watchers sync.WaitGroup
	tb.Cleanup(func() {
		closeTab()
		watchers.Wait()
	})
	messages, requests := chromedp.Console(ctx), chromedp.Events(ctx, network.RequestWillBeSent)
	watchers.Go(func() {
		for message, err := range messages {
			if err == nil {
				tb.Errorf("the console shows %v", message)
			}
		}
	})
	watchers.Go(func() {
		for event, err := range requests {
			if err != nil || strings.HasPrefix(event.Request.URL, "blob:") {
				continue
			}
			if r := event.Request; !strings.HasPrefix(r.URL, s.url) || s == static && r.Method != http.MethodGet {
				tb.Errorf("the page asks for %s %s", r.Method, r.URL)
			}
		}
	})
	p.do(chromedp.EmulateViewport(1280, 800))
	return p
}

func (p *tab) must(err error) {
	p.tb.Helper()
	if err != nil {
		p.tb.Fatal(err)
	}
}

func act[T any](p *tab, action chromedp.Action[T]) T {
	p.tb.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, stepTimeout)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	p.must(err)
	return result
}

func (p *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.tb.Helper()
	act(p, chromedp.Steps(steps...))
}

// eval calls a JavaScript function, and awaits its result.
func eval[T any](p *tab, function string, args ...any) T {
	p.tb.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	p.must(err)
	return act(p, chromedp.Evaluate[T](fmt.Sprintf("(%s)(...%s)", function, list), chromedp.EvalAwaitPromise))
}

// open loads the page afresh.
func (p *tab) open(fragment string) {
	p.tb.Helper()
	p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(p.url+fragment))
}

// until waits for a JavaScript function to give a true value.
func (p *tab) until(function string, args ...any) {
	p.tb.Helper()
	for began := time.Now(); !eval[bool](p, "(...args) => Boolean(("+function+")(...args))", args...); {
		if time.Since(began) > stepTimeout {
			p.tb.Fatalf("waited in vain for %s of %q; the page says:\n%s", function, args, p.text("main"))
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// text returns what an element shows, or holds if it is a field.
func (p *tab) text(selector string) string {
	p.tb.Helper()
	return eval[string](p, `s => { const e = document.querySelector(s); return e?.value ?? e?.innerText ?? "" }`, selector)
}

// sees waits until an element is on show and holds each text. Any run of white space counts as one space.
func (p *tab) sees(selector string, texts ...string) {
	p.tb.Helper()
	p.until(`(selector, texts) => {
		const e = document.querySelector(selector);
		const shown = (e?.value ?? e?.innerText ?? e?.textContent ?? "").replace(/\s+/g, " ");
		return e?.checkVisibility() && texts.every((text) => shown.includes(text));
	}`, selector, append([]string{}, texts...))
}

// answers waits for an answer that holds each text.
func (p *tab) answers(texts ...string) {
	p.tb.Helper()
	p.sees("[data-state=answered] #parts", texts...)
}

// centre brings an element into sight, and returns its middle.
func (p *tab) centre(selector string) (x, y float64) {
	p.tb.Helper()
	p.sees(selector)
	at := eval[[2]float64](p, `s => {
		const e = document.querySelector(s);
		e.scrollIntoView({block: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)
	return at[0], at[1]
}

func (p *tab) click(selector string) {
	p.tb.Helper()
	p.do(chromedp.MouseClickXY(p.centre(selector)))
}

func (p *tab) press(keys string) {
	p.tb.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// fill types over all that a field holds.
func (p *tab) fill(selector, text string) {
	p.tb.Helper()
	p.click(selector)
	eval[chromedp.Void](p, `() => document.activeElement.select()`)
	if text == "" {
		text = kb.Backspace
	}
	p.press(text)
}

// paste puts text into a field in one go.
func (p *tab) paste(selector, text string) {
	p.tb.Helper()
	p.click(selector)
	eval[chromedp.Void](p, `() => document.activeElement.select()`)
	_, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text})
	p.must(err)
}

// choose picks an option of a menu.
func (p *tab) choose(selector, value string) {
	p.tb.Helper()
	p.sees(selector)
	eval[chromedp.Void](p, `(s, value) => {
		Object.assign(document.querySelector(s), {value}).dispatchEvent(new Event("change"));
	}`, selector, value)
}

// drop drags a file onto the page.
func (p *tab) drop(name, contents string) {
	p.tb.Helper()
	path := filepath.Join(p.tb.TempDir(), name)
	p.must(os.WriteFile(path, []byte(contents), 0o666))
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	x, y := p.centre("header")
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(p.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: x, Y: y, Data: data})
		p.must(err)
	}
}

// copied presses a button, and returns what that puts on the clipboard.
func (p *tab) copied(selector, what string) string {
	p.tb.Helper()
	for _, name := range []string{"clipboard-read", "clipboard-write"} {
		_, err := chromedp.CallBrowser(p.ctx, browser.SetPermission,
			browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: name}, Setting: "granted"})
		p.must(err)
	}
	p.click(selector)
	p.sees("#toast", what+" copied")
	return eval[string](p, `() => navigator.clipboard.readText()`)
}

// saved presses a button, and returns the file that the browser then saves.
func (p *tab) saved(selector, name string) []byte {
	p.tb.Helper()
	folder := p.tb.TempDir()
	_, err := chromedp.CallBrowser(p.ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder})
	p.must(err)
	p.click(selector)
	for began := time.Now(); time.Since(began) < stepTimeout; time.Sleep(10 * time.Millisecond) {
		if data, _ := os.ReadFile(filepath.Join(folder, name)); len(data) > 0 { // it takes its name once it is whole
			return data
		}
	}
	p.tb.Fatalf("%s was not saved; the page says %q", name, p.text("#toast"))
	return nil
}
