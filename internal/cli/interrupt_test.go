//go:build unix

package cli

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestInterruptLeavesNoFile(t *testing.T) {
	folder := t.TempDir()
	cmd := exec.Command("luck", "-", "-o", filepath.Join(folder, "answer.csv"))
	stdin, err := cmd.StdinPipe() // never written to, so luck waits for ever
	if err != nil {
		t.Fatal(err)
	}
	defer stdin.Close()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	files := func() int {
		entries, _ := os.ReadDir(folder)
		return len(entries)
	}
	for tries := 0; files() == 0; tries++ {
		time.Sleep(5 * time.Millisecond)
		if tries > 5000 {
			t.Fatal("luck never began its draft")
		}
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != statusInterrupted || files() != 0 {
		t.Errorf("got %v and %d files, want status %d and none", err, files(), statusInterrupted)
	}
}

func TestProgress(t *testing.T) {
	if got := progressLine(0.5, 3*time.Second); !strings.HasPrefix(got, "[##########          ]  50%  3 s") {
		t.Errorf("got %q", got)
	}
	if got := progressLine(-1, time.Second); strings.Contains(got, "%") {
		t.Errorf("got %q for an unknown share", got)
	}
	var screen bytes.Buffer
	startProgress(&screen).stop()
	if screen.Len() > 0 {
		t.Errorf("quick work drew %q", screen.String())
	}
}
