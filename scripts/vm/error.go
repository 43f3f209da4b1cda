package vm

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// ErrAborted ends a Task or a Call that Abort unwound.
var ErrAborted = errors.New("lua: aborted")

// Position is a line of a file. The zero Position is nowhere.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Error is a mistake in the rules. Its Position is in the designer's files,
// also when a library or a Go function raised it.
type Error struct {
	Position
	Message   string // without the position
	Source    string // the line at Position
	Traceback string
	Limit     string // the name of the limit that was hit, or ""

	value lua.LValue // what Lua would catch
	fatal bool
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s: %s", e.Position, e.Message)
}

// Report is Error followed by the source line and the traceback.
func (e *Error) Report() string {
	report := e.Error()
	if e.Source != "" {
		report += fmt.Sprintf("\n%5d | %s", e.Line, e.Source)
	}
	if e.Traceback != "" {
		report += "\n" + e.Traceback
	}
	return report
}

// ErrorAt returns an error that is blamed on a line of the rules.
func (s *Sandbox) ErrorAt(at Position, format string, args ...any) *Error {
	return &Error{Position: at, Message: fmt.Sprintf(format, args...), Source: s.config.Program.sourceLine(at)}
}

// explain turns a failure that was just caught into an error for the host.
func (s *Sandbox) explain(failed *failure) error {
	if failed.aborted {
		return ErrAborted
	}
	if failed.known != nil && failed.known.Traceback != "" {
		return failed.known
	}
	e := s.ErrorAt(s.innermost(failed.at), "")
	e.Traceback = s.designerTraceback(failed.at)
	if failed.goStack != "" {
		e.Traceback = strings.TrimSpace(e.Traceback + "\n" + failed.goStack)
	}
	e.Limit, e.value, e.fatal = failed.limit, failed.value, failed.fatal
	e.Message = s.describe(cmp.Or(failed.cause, failed.value))
	// An error that was caught and raised again has several positions, and the
	// last is where it began.
	for {
		at, rest := cutPosition(e.Message)
		if s.config.Program.has(at.File) {
			e.Position, e.Source = at, s.config.Program.sourceLine(at)
		} else if !s.config.Library.has(at.File) {
			break
		}
		e.Message = rest
	}
	if len(e.Message) > maxMessageBytes {
		e.Message = strings.ToValidUTF8(e.Message[:maxMessageBytes], "") + "..."
	}
	return e
}

// maxMessageBytes keeps a runaway message out of logs and journals.
const maxMessageBytes = 16 << 10

// cutPosition splits "file:12: rest". The position is zero if there is none.
func cutPosition(message string) (Position, string) {
	head, rest, found := strings.Cut(message, ": ")
	colon := strings.LastIndexByte(head, ':')
	line, err := strconv.Atoi(head[colon+1:])
	if !found || colon < 0 || err != nil {
		return Position{}, message
	}
	return Position{head[:colon], line}, rest
}

// describe words the value that an error was raised with.
func (s *Sandbox) describe(value lua.LValue) string {
	if text, ok := asString(value); ok {
		return text
	}
	if method := rawMetamethod(value, "__tostring"); method != lua.LNil {
		results, _ := s.callWithoutWaiting(method, []lua.LValue{value})
		if len(results) > 0 && results[0].Type() == lua.LTString {
			return results[0].String()
		}
	}
	return fmt.Sprintf("(error object is a %s value)", value.Type())
}
