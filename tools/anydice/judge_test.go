package main

import "testing"

func TestJudge(t *testing.T) {
	const coin = `{"distributions":{"data":[[[1,50],[null,null],[3,50]]],"labels":["a &lt; b"]}}`
	const mistake, timeout = `{"error":{"type":"syntax error"}}`, `<b>Fatal error</b>`
	for _, c := range []struct {
		id            int64
		program, site string
		want          verdict
	}{
		{1, `output d{1, 3} named "a < b"`, coin, matches},
		{1, `output d{1, 3} named "a > b"`, coin, differs},
		{1, `output d{1, 2} named "a < b"`, coin, differs},
		{1, `output d{1:100000, 3:100001} named "a < b"`, coin, differs},
		{1, `output d{1, 3} named "a < b" output 1`, coin, differs},
		{1, `output d{}`, coin, differs},
		{1, `output d{}`, `{"distributions":{"data":[[]],"labels":["output 1"]}}`, matches},
		{0x42a2f, `output 1 named "a < b"`, coin, siteBug},
		{0x42a2f, `output X`, coin, refused},
		{1, `output`, mistake, bothRefuse},
		{1, `output 1`, mistake, lenient},
		{1, `output 1`, timeout, beyond},
		{1, `output {1..9999999}`, timeout, tooLarge},
	} {
		ours, err := answer(c.program)
		if got, detail := judge(c.id, ours, err, siteAnswerOf(c.site)); got != c.want {
			t.Errorf("%s: got %s (%s), want %s", c.program, got, detail, c.want)
		}
	}
}
