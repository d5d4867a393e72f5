package cli

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"maps"
	"math"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

var record = flag.String("record", "", "record this tree in testdata/releases, as the release of this `name`")

// TestReleases checks that all that each release offered is still there. It knows
// luck only as a user does: as a process, a server and the root package's source.
//
// A release is one archive: its examples, its surface, and its answers to the
// examples and to a request for each route. Record the next one, on its commit, with
//
//	go test ./internal/cli -run TestReleases -record v1.2.0
//
// and never edit an archive to make a change pass.
func TestReleases(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	offered := surfaceOf(t, s)
	if *record != "" {
		recordRelease(t, s, offered)
	}
	files, _ := filepath.Glob("testdata/releases/*.txtar")
	if len(files) == 0 {
		t.Fatal("no release is recorded")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			archive, err := txtar.ParseFile(file)
			folder := t.TempDir()
			if err != nil || txtar.Write(archive, folder) != nil {
				t.Fatal("cannot unpack it:", err)
			}
			promised := parseSurface(readFile(t, folder, "surface"))
			for _, lost := range promised.without(offered) {
				t.Errorf("gone: %s", lost)
			}
			for pair := range slices.Chunk(strings.Split(strings.TrimSpace(readFile(t, folder, "answers")), "\n"), 2) {
				for _, question := range variants(pair[0], promised) {
					if at := difference(s.ask(t, folder, question), parseJSON(t, pair[1]), "answer"); at != "" {
						t.Errorf("%s\n%s", question, at)
					}
				}
			}
		})
	}
}

func recordRelease(t *testing.T, s server, offered surface) {
	archive := &txtar.Archive{Comment: []byte("Recorded by TestReleases. Do not edit.\n")}
	add := func(name, text string) {
		archive.Files = append(archive.Files, txtar.File{Name: name, Data: []byte(text)})
	}
	var questions []string
	files, _ := filepath.Glob(filepath.Join(repository, "examples", "*.*"))
	for _, file := range files {
		name, text := "examples/"+filepath.Base(file), readFile(t, file)
		add(name, text)
		if try := regexp.MustCompile(`Try: (.*)`).FindStringSubmatch(text); try != nil {
			questions = append(questions, "luck "+name, try[1])
			for _, data := range regexp.MustCompile(`examples/logs/\S+`).FindAllString(try[1], -1) {
				add(data, readFile(t, repository, data))
			}
		} else {
			questions = append(questions, "luck games --check --pack "+name)
		}
	}
	routes, _ := member(s.get(t, "/api/v1/openapi.json"), "paths").(object)
	for _, route := range slices.Sorted(maps.Keys(routes)) {
		questions = append(questions, route+" "+compact(member(routes[route], "post", "requestBody", "content", "application/json", "example")))
	}
	var answers strings.Builder
	for _, question := range questions {
		fmt.Fprintf(&answers, "%s\n%s\n", question, compact(abridged(s.ask(t, repository, question))))
	}
	add("surface", offered.String())
	add("answers", answers.String())
	if err := os.WriteFile("testdata/releases/"+*record+".txtar", txtar.Format(archive), 0o644); err != nil {
		t.Fatal(err)
	}
}

// variants returns a question, and a request again with every other field there
// but empty, as a client sends it that has one type for all the commands.
func variants(question string, promised surface) []string {
	route, body, _ := strings.Cut(question, " {")
	if !strings.HasPrefix(route, "/") {
		return []string{question}
	}
	empty := map[string]string{"string": `""`, "boolean": "false", "integer": "0", "array": "[]", "object": "{}"}
	fields := map[string]bool{}
	for owner, facts := range promised {
		for _, fact := range facts {
			if name, kind, _ := strings.Cut(fact, " "); strings.HasPrefix(owner, "request") && empty[kind] != "" && !strings.HasSuffix(name, "[]") {
				fields[fmt.Sprintf("%q:%s,", name, empty[kind])] = true
			}
		}
	}
	// Of two values for one field, the later holds.
	return []string{question, route + " {" + strings.Join(slices.Sorted(maps.Keys(fields)), "") + body}
}

// A server is the URL of a running "luck serve".
type server string

func startServer(t *testing.T) server {
	cmd := exec.CommandContext(t.Context(), "luck", "serve", "--addr", "127.0.0.1:0")
	out, err := cmd.StdoutPipe()
	if err != nil || cmd.Start() != nil {
		t.Fatal("cannot start the server:", err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it has been killed
	line, _ := bufio.NewReader(out).ReadString('\n')
	return server(regexp.MustCompile(`http://[\d.:]+`).FindString(line))
}

func (s server) send(t *testing.T, method, route, body string) string {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, string(s)+route, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		t.Fatalf("%s %s %s: %s %s %v", method, route, body, response.Status, text, err)
	}
	return string(text)
}

func (s server) get(t *testing.T, route string) any {
	return parseJSON(t, s.send(t, http.MethodGet, route, ""))
}

// ask returns the answer to a command line, or to a route followed by a body.
func (s server) ask(t *testing.T, folder, question string) any {
	if route, body, _ := strings.Cut(question, " "); route != "luck" {
		return parseJSON(t, s.send(t, http.MethodPost, route, body))
	}
	output, ok := shell(t, folder, question+" --format json")
	if !ok {
		t.Fatalf("%s\n%s", question, strings.Join(output, "\n"))
	}
	return parseJSON(t, strings.Join(output, "\n"))
}

type object = map[string]any

func readFile(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func parseJSON(t *testing.T, text string) (node any) {
	if err := json.Unmarshal([]byte(text), &node); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return node
}

func compact(node any) string {
	text, _ := json.Marshal(node) // it came from JSON
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(string(text))
}

func member(node any, path ...string) any {
	for _, name := range path {
		parent, _ := node.(object)
		node = parent[name]
	}
	return node
}

// abridged drops from an answer what a later release may do otherwise (its notes,
// how far it follows a tail, what its games hold) and what is too long to store.
func abridged(node any) any {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			abridged(item)
		}
	case object:
		outcomes, _ := node["outcomes"].([]any)
		if len(outcomes) > 12 || member(node, "cut", "exact") != "0" {
			delete(node, "outcomes")
		}
		for _, name := range []string{"notes", "cut", "grid", "tier", "games"} {
			delete(node, name)
		}
		for name, value := range node {
			node[name] = abridged(value)
		}
	case string:
		return digest(node)
	}
	return node
}

func digest(text string) string {
	if len(text) <= 60 {
		return text
	}
	return fmt.Sprintf("sha256:%.8x", sha256.Sum256([]byte(text)))
}

// difference says where an answer departs from a recorded one, if it does. It may
// have more fields. An exact figure must stay so, and one with a bound may move
// within the two bounds or become exact, but not get far vaguer.
func difference(got, want any, at string) string {
	same := got == nil && want == nil
	switch want := want.(type) {
	case []any:
		list, ok := got.([]any)
		same = ok && len(list) == len(want)
		for i := 0; same && i < len(want); i++ {
			if d := difference(list[i], want[i], fmt.Sprint(at, ".", i)); d != "" {
				return d
			}
		}
	case object:
		if bound, ok := want["error"].(float64); ok {
			x, isNumber := member(got, "value").(float64)
			own, _ := member(got, "error").(float64)
			y, _ := want["value"].(float64)
			same = isNumber && math.Abs(x-y) <= bound+own+1e-15*math.Abs(y) && own <= max(100*bound, 1e-9*math.Abs(y))
			break
		}
		var fields object
		fields, same = got.(object)
		for _, name := range slices.Sorted(maps.Keys(want)) {
			value, ok := fields[name]
			if !ok {
				return at + " has no " + name
			}
			if d := difference(value, want[name], at+"."+name); d != "" {
				return d
			}
		}
	case float64:
		x, ok := got.(float64)
		same = ok && math.Abs(x-want) <= 1e-9*math.Abs(want)
	case string:
		text, ok := got.(string)
		same = ok && digest(text) == want
	case bool:
		same = got == want
	}
	if same {
		return ""
	}
	return fmt.Sprintf("%s is %.200s, and was %.200s", at, compact(got), compact(want))
}

func TestDifference(t *testing.T) {
	const rounded, exact = `{"value": 0.5, "error": 1e-6}`, `{"value": 0.5, "exact": "1/2"}`
	long := strings.Repeat("7", 99)
	for _, c := range []struct {
		got, want string
		same      bool
	}{
		{exact, rounded, true},
		{rounded, exact, false},
		{`{"value": 0.5000015, "error": 1e-6}`, rounded, true},
		{`{"value": 0.5000025, "error": 1e-6}`, rounded, false},
		{`{"value": 0.5, "error": 0.1}`, rounded, false},
		{`null`, rounded, false},
		{`{"a": 1, "b": 2}`, `{"a": 1}`, true},
		{`{"b": null}`, `{"a": null}`, false},
		{`{"a": 1}`, `{"a": null}`, false},
		{`[1, 2]`, `[1]`, false},
		{`[1.001]`, `[1]`, false},
		{`"1"`, `1`, false},
		{`false`, `true`, false},
		{`"` + long + `"`, `"` + long + `"`, true},
		{`"` + long + `1"`, `"` + long + `2"`, false},
	} {
		if d := difference(parseJSON(t, c.got), abridged(parseJSON(t, c.want)), "answer"); (d == "") != c.same {
			t.Errorf("%s against %s: %q", c.got, c.want, d)
		}
	}
}
