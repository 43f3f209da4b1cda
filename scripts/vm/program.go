package vm

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm/compile"
	"github.com/moonhall/moonhall/scripts/vm/syntax"
)

// Program is a folder of Lua files, each compiled once, when first needed.
// Goroutines may share it.
type Program struct {
	read  func(path string) ([]byte, error)
	mutex sync.RWMutex
	files map[string]*file
	cover bool
	// natives has the functions in Go of each module that has some.
	natives map[string]*lua.LTable
}

// file is a compiled chunk.
type file struct {
	*compile.Chunk
	program *Program // nil for what loadstring compiled
	origin  string   // as debug.getinfo shows it
	source  string
	err     *Error
	reached []atomic.Bool // by line, if coverage is on
}

// NewProgram returns a program whose files come from read. Paths are slash
// paths inside the folder; read returns fs.ErrNotExist for a missing one.
func NewProgram(read func(path string) ([]byte, error)) *Program {
	return &Program{read: read, files: map[string]*file{}}
}

func (p *Program) cached(path string) *file {
	if p == nil {
		return nil
	}
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	return p.files[path]
}

func (p *Program) has(path string) bool { return p.cached(path) != nil }

func (p *Program) load(path string) (*file, error) {
	f := p.cached(path)
	if f == nil {
		if p == nil || !fs.ValidPath(path) {
			return nil, &fs.PathError{Op: "open", Path: path, Err: fs.ErrNotExist}
		}
		text, err := p.read(path)
		if err != nil {
			return nil, err
		}
		f = p.add(path, string(text))
	}
	if f.err != nil {
		failure := *f.err
		return nil, &failure
	}
	return f, nil
}

func (p *Program) add(path, source string) *file {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if f := p.files[path]; f != nil {
		return f
	}
	source = lineBreaks.Replace(strings.TrimPrefix(source, "\uFEFF"))
	if strings.HasPrefix(source, "#") {
		source = "-- " + source
	}
	f := &file{program: p, origin: "@" + path, source: source}
	p.files[path] = f
	if strings.HasPrefix(source, "\xff\xfe") || strings.HasPrefix(source, "\xfe\xff") {
		f.err = &Error{Position: Position{path, 1}, Message: "the file is UTF-16; save it as UTF-8"}
		return f
	}
	f.compile(path, p.cover)
	if p.cover && f.err == nil && len(f.Lines) > 0 {
		f.reached = make([]atomic.Bool, slices.Max(f.Lines)+1)
	}
	return f
}

func (f *file) compile(name string, cover bool) {
	var err error
	f.Chunk, err = compile.Compile(f.source, compile.Options{Name: name, Owner: f, IsLibrary: isLibrary, Cover: cover})
	if mistake, ok := errors.AsType[*syntax.Error](err); ok {
		f.err = &Error{Position: Position{name, mistake.Line}, Message: mistake.Message, Source: f.line(mistake.Line)}
	}
}

var lineBreaks = strings.NewReplacer("\r\n", "\n", "\n\r", "\n", "\r", "\n")

// maxSourceBytes is how much of a line an error shows.
const maxSourceBytes = 240

func (f *file) line(n int) string {
	for line := range strings.Lines(f.source) {
		n--
		if n > 0 {
			continue
		}
		line = strings.TrimSpace(line)
		if len(line) > maxSourceBytes {
			return strings.ToValidUTF8(line[:maxSourceBytes], "") + "..."
		}
		return line
	}
	return ""
}

func (p *Program) sourceLine(at Position) string {
	if f := p.cached(at.File); f != nil && at.Line > 0 {
		return f.line(at.Line)
	}
	return ""
}
