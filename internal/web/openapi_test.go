package web

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// description is the part of openapi.json that the tests walk.
type description struct {
	Paths map[string]struct {
		Post struct {
			RequestBody struct {
				Content map[string]struct {
					Example json.RawMessage
				}
			}
		}
	}
}

func described(t *testing.T) (d description) {
	t.Helper()
	if err := json.Unmarshal([]byte(openAPI()), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

// The schemas are read from the server, as a client would read them.
func TestOpenAPIExamplesAreAnsweredAsDescribed(t *testing.T) {
	s := start(t, Options{}, nil)
	compiler := jsonschema.NewCompiler()
	for _, name := range []string{"/api/v1/openapi.json", "/api/v1/answer.schema.json"} {
		doc, err := jsonschema.UnmarshalJSON(strings.NewReader(s.do(t.Context(), http.MethodGet, name, "", nil).body))
		if err == nil {
			err = compiler.AddResource(s.url+name, doc)
		}
		if err != nil {
			t.Fatal(name, err)
		}
	}
	holds := func(pointer, text string) error {
		schema, err := compiler.Compile(s.url + "/api/v1/openapi.json#" + pointer + "/content/application~1json/schema")
		if err != nil {
			t.Fatal(err)
		}
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
	for path, item := range described(t).Paths {
		operation := "/paths/" + strings.ReplaceAll(path, "/", "~1") + "/post"
		example := string(item.Post.RequestBody.Content["application/json"].Example)
		if err := holds(operation+"/requestBody", example); err != nil {
			t.Errorf("the example of %s: %v", path, err)
		}
		answer, refusal := s.post(path, example), s.post(path, `{"subjects": ["3d6 +"]}`)
		if err := holds(operation+"/responses/200", answer.body); err != nil || answer.status != http.StatusOK {
			t.Errorf("%s answers %v: %v", path, answer, err)
		}
		if err := holds("/components/responses/Refusal", refusal.body); err != nil || refusal.status != http.StatusBadRequest {
			t.Errorf("%s refuses with %v: %v", path, refusal, err)
		}
		if holds(operation+"/responses/200", refusal.body) == nil {
			t.Errorf("the schema of %s takes a refusal for an answer", path)
		}
	}
}
