// Command build compiles the engine of packed games into a folder, for package pack to read.
package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: build FOLDER")
	}
	if err := build(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func build(folder string) error {
	path := filepath.Join(folder, "engine.wasm")
	defer os.Remove(path)
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", path, "github.com/moonhall/moonhall/cmd/packed")
	compile.Env, compile.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	wasm, wasmErr := os.ReadFile(path)
	root, rootErr := exec.Command("go", "env", "GOROOT").Output()
	loader, loaderErr := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, zipErr := zipper.Write(wasm)
	if err := errors.Join(wasmErr, rootErr, loaderErr, zipErr, zipper.Close()); err != nil {
		return err
	}
	// The loader has another ending, so that the linters do not take it for the project's.
	return errors.Join(os.WriteFile(path+".gz", zipped.Bytes(), 0o644), os.WriteFile(filepath.Join(folder, "wasm_exec.txt"), loader, 0o644))
}
