package web

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/luck/luck/internal/engine"
)

// An object is one of a JSON document.
type object = map[string]any

// openAPI describes the API, from the command table.
func openAPI() string {
	paths := object{}
	for _, c := range engine.Commands() {
		paths["/api/v1/"+c.Name] = operation(c, c.Name, c.Short)
		for _, alias := range c.Aliases {
			paths["/api/v1/"+alias] = operation(c, alias, "Another name for "+c.Name+".")
		}
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(object{ // a test reads it back
		"openapi": "3.1.0",
		"info": object{
			"title": "luck", "version": "1", "license": object{"name": "MIT", "identifier": "MIT"},
			"description": "Exact odds for games. Each command answers with the JSON of the command line's --format json. " +
				"A field is named after its flag and written as that flag is. " +
				"A field of another command is ignored, and one that no command has is an error.",
		},
		"paths": paths,
		"components": object{
			"responses": object{"Refusal": responseOf(reference("#/components/schemas/Error"),
				"400: bad input, or a limit. 403: a foreign Host or Origin. 413: a body over 1 MB. 500: a fault of luck's own. "+
					"503: too many questions are waiting, or the server is stopping.")},
			"schemas": object{"Error": object{"type": "object", "required": []string{"version", "error"}, "properties": object{
				"version": object{"const": 1},
				"error":   object{"type": "string", "description": "What was wrong, and what would work."},
			}}},
		},
	})
	return text.String()
}

func operation(c engine.Command, id, summary string) object {
	properties, required := object{}, []string{}
	for _, field := range c.Request().Fields() {
		properties[field.Name] = property(field)
		if field.Required {
			required = append(required, field.Name)
		}
	}
	body := object{"schema": object{"type": "object", "properties": properties, "required": required}, "example": json.RawMessage(c.Body)}
	answer := []object{reference("answer.schema.json"), reference("answer.schema.json#/$defs/" + reflect.TypeOf(c.Result).Elem().Name())}
	return object{"post": object{
		"operationId": id, "summary": summary, "description": c.Long,
		"requestBody": object{"content": object{"application/json": body}},
		"responses":   object{"200": responseOf(object{"allOf": answer}, "The answer."), "default": reference("#/components/responses/Refusal")},
	}}
}

func property(field engine.Field) (schema object) {
	text := object{"type": "string"}
	switch field.Value.(type) {
	case *string:
		schema = text
		if len(field.Choices) > 0 {
			schema["enum"] = field.Choices
		}
	case *bool:
		schema = object{"type": "boolean"}
	case *[]string:
		schema = object{"type": "array", "items": text}
	case *map[string]string:
		schema = object{"type": "object", "additionalProperties": text}
	default:
		schema = object{"type": "integer", "minimum": 0}
	}
	help := strings.NewReplacer("<", "", ">", "").Replace(field.Help)
	schema["description"] = strings.ToUpper(help[:1]) + help[1:] + "."
	return schema
}

func responseOf(schema object, description string) object {
	return object{"description": description, "content": object{"application/json": object{"schema": schema}}}
}

func reference(to string) object { return object{"$ref": to} }
