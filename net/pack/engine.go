package pack

//go:generate go run ./build built

import (
	"compress/gzip"
	"embed"
	"errors"
	"io"
	"io/fs"
)

//go:embed built
var built embed.FS

// ErrNoEngine is for a binary that was made by go build alone.
var ErrNoEngine = errors.New("this moonhall was built without the engine for packed games; build it with make build")

// Engine is cmd/packed as WebAssembly, and the script of Go's that runs it.
type Engine struct{ Wasm, Loader []byte }

// BuiltIn returns the engine that the binary carries.
func BuiltIn() (Engine, error) {
	folder, _ := fs.Sub(built, "built") // the name is valid
	return ReadEngine(folder)
}

// ReadEngine reads what ./build has written.
func ReadEngine(folder fs.FS) (engine Engine, err error) {
	file, err := folder.Open("engine.wasm.gz")
	if err != nil {
		return engine, ErrNoEngine
	}
	defer file.Close()
	wasm, err := gzip.NewReader(file)
	if err != nil {
		return engine, err
	}
	engine.Wasm, err = io.ReadAll(wasm)
	if err != nil {
		return engine, err
	}
	engine.Loader, err = fs.ReadFile(folder, "wasm_exec.txt")
	return engine, err
}
