// Package browser tests the page in headless Chromium, as "luck serve" serves it
// and as a static site. It is a module of its own, so that luck's other tests
// need no browser. LUCK_BROWSER names one that is not on the PATH.
package browser

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// A site is one way of serving the page.
type site struct{ name, url string }

// TestMain sets these up.
var (
	chromium       context.Context
	server, static site
)

func TestMain(m *testing.M) {
	if err := run(m); err != nil {
		log.Fatal(err)
	}
}

func run(m *testing.M) error {
	folder, err := os.MkdirTemp("", "luck-browser")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	program, files := filepath.Join(folder, "luck.exe"), filepath.Join(folder, "site")
	if err := errors.Join(goTool("build", "-o", program, "./cmd/luck"), goTool("run", "./tools/site", "-o", files)); err != nil {
		return err
	}

	serving := exec.Command(program, "serve", "--addr", "127.0.0.1:0", "--timeout", "10m")
	url, err := startServer(serving)
	if err != nil {
		return err
	}
	defer serving.Process.Kill() //nolint:errcheck // it fails only if the server has ended
	server = site{"server", url}

	// Hosts often put a site under a path.
	host := httptest.NewServer(http.StripPrefix("/luck", http.FileServer(http.Dir(files))))
	defer host.Close()
	static = site{"static", host.URL + "/luck/"}

	allocator, release := chromedp.NewExecAllocator(context.Background(), browserOptions()...)
	defer release()
	var quit context.CancelFunc
	chromium, quit = chromedp.NewContext(allocator)
	defer quit()
	if err := chromedp.Do(chromium); err != nil {
		return fmt.Errorf("cannot start Chromium; install it, or name it in LUCK_BROWSER: %w", err)
	}
	m.Run()
	return nil
}

func goTool(args ...string) error {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = "../../..", os.Stderr, os.Stderr
	return cmd.Run()
}

// startServer returns the address that "luck serve" prints.
func startServer(cmd *exec.Cmd) (string, error) {
	cmd.Stderr = os.Stderr
	out, err := cmd.StdoutPipe()
	if err != nil {
		return "", err
	}
	if err := cmd.Start(); err != nil {
		return "", err
	}
	line, err := bufio.NewReader(out).ReadString('\n')
	url, _, _ := strings.Cut(strings.TrimPrefix(line, "Serving luck at "), " ")
	return url, err
}

func browserOptions() []chromedp.ExecAllocatorOption {
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.StartTimeout(stepTimeout))
	if os.Geteuid() == 0 { // Chromium has no sandbox for root
		options = append(options, chromedp.NoSandbox)
	}
	if path := os.Getenv("LUCK_BROWSER"); path != "" {
		options = append(options, chromedp.ExecPath(path))
	}
	return options
}

// onBoth runs a test in a new tab on each site.
func onBoth(t *testing.T, test func(t *testing.T, p *tab)) {
	for _, s := range []site{server, static} {
		t.Run(s.name, func(t *testing.T) { test(t, newTab(t, s)) })
	}
}
