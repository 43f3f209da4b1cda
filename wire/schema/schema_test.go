package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

func TestTheGeneratedFilesAreCurrent(t *testing.T) {
	const root = "../.."
	compare := func(path string, made []byte, err error) {
		if err != nil {
			t.Fatal(err)
		}
		if stored, err := os.ReadFile(filepath.Join(root, path)); err != nil || !bytes.Equal(stored, made) {
			t.Errorf("%s is stale; run go generate ./wire (%v)", path, err)
		}
	}
	schema, err := jsonSchema(root)
	compare(schemaPath, schema, err)

	if _, err := os.Stat(filepath.Join(root, "node_modules/json-schema-to-typescript")); err != nil && os.Getenv("CI") == "" {
		t.Skip("the SDK's types need npm ci")
	}
	types, err := typeScript(root, schema)
	compare(typesPath, types, err)
}
