// Command schema writes the protocol's JSON Schema from the types of package wire,
// and the SDK's types from that. Run it as go generate ./wire, after npm ci.
package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

// These are from the root of the repository.
const (
	schemaPath = "docs/protocol.schema.json"
	typesPath  = "net/web/sdk/protocol.d.ts"
)

func main() {
	if err := write(".."); err != nil {
		log.Fatal(err)
	}
}

func write(root string) error {
	schema, err := jsonSchema(root)
	if err != nil {
		return err
	}
	types, err := typeScript(root, schema)
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(root, schemaPath), schema, 0o644); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(root, typesPath), types, 0o644)
}

func typeScript(root string, schema []byte) ([]byte, error) {
	node := exec.Command("node", filepath.Join(root, "wire/schema/types.js"))
	closed := bytes.ReplaceAll(schema, []byte(`"x-complete": true`), []byte(`"additionalProperties": false`))
	node.Stdin, node.Stderr = bytes.NewReader(closed), os.Stderr
	types, err := node.Output()
	if err != nil {
		return nil, fmt.Errorf("types.js, which needs npm ci: %w", err)
	}
	return types, nil
}
