package halltest

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/moonhall/moonhall/docs"
)

// SchemaOf returns a check of JSON against one definition in the protocol's schema. Unlike a client, it allows no unknown field.
func SchemaOf(definition string) func(encoded string) error {
	return SchemaIn(strings.ReplaceAll(string(docs.Schema), `"x-complete": true`, `"additionalProperties": false`), definition)
}

// SchemaIn returns a check of JSON against one definition in a schema.
func SchemaIn(document, definition string) func(encoded string) error {
	compiled := sync.OnceValues(func() (*jsonschema.Schema, error) {
		compiler := jsonschema.NewCompiler()
		parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
		if err := errors.Join(err, compiler.AddResource("schema.json", parsed)); err != nil {
			return nil, err
		}
		return compiler.Compile("schema.json#/$defs/" + definition)
	})
	return func(encoded string) error {
		schema, err := compiled()
		if err != nil {
			return err
		}
		value, err := jsonschema.UnmarshalJSON(strings.NewReader(encoded))
		if err == nil {
			err = schema.Validate(value)
		}
		if err != nil {
			return fmt.Errorf("%s is no %s: %w", encoded, definition, err)
		}
		return nil
	}
}
