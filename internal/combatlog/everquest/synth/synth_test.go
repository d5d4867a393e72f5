package synth

import (
	"bytes"
	"compress/gzip"
	"flag"
	"io"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the manual's example log")

func TestExampleLogIsGenerated(t *testing.T) {
	const path = "../../../../examples/logs/" + FileName + ".gz"
	var want bytes.Buffer
	truth, err := Write(&want, Options{Seed: 1, Size: 1 << 20})
	if err != nil || truth.Bytes != int64(want.Len()) {
		t.Fatalf("wrote %d bytes and counted %d: %v", want.Len(), truth.Bytes, err)
	}
	if *update {
		var packed bytes.Buffer
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = w.Write(want.Bytes())
		_ = w.Close() // a buffer takes everything
		if err := os.WriteFile(path, packed.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	packed, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	r, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, want.Bytes()) {
		t.Errorf("%s is not what Write gives (%v); run this test with -update", path, err)
	}
}
