package halltest

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// SchemaOf returns a check of JSON against one definition in docs/protocol.schema.json.
func SchemaOf(definition string) func(encoded string) error {
	compiled := sync.OnceValues(func() (*jsonschema.Schema, error) {
		return jsonschema.NewCompiler().Compile(filepath.Join(Root(), "docs", "protocol.schema.json") + "#/$defs/" + definition)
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
