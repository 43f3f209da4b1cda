package text

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
)

// Mode is how strictly a step's texts are read.
type Mode uint8

const (
	// Strict is for a designer.
	Strict Mode = iota
	// Forgiving sends a string that is cut inside a character, which a player could bring about.
	Forgiving
	// ReplayOfSuccess is for a step that once ran to its end, and must do so again.
	ReplayOfSuccess
	// ReplayOfFailure is for a step that once failed.
	ReplayOfFailure
)

// Watcher is told of what a translator should see, with its line if that is known.
type Watcher interface {
	Shown(text string, at vm.Position)
	// Filled is for a string of the rules' own files that went into a template as it is.
	Filled(name, value string, at vm.Position)
}

// Reader makes texts of what the rules of one game give to be read.
//
// A player's words must never be translated, whatever the rules have done to them. So once
// a game takes typed text, only the strings that stand in its own files are looked up.
type Reader struct {
	World *world.World
	Mode  Mode
	// Watcher may be nil.
	Watcher Watcher

	takesTyped, typedBrace bool
}

// State is what decides how a string is read, besides the players' names.
type State struct {
	mode       Mode
	takesTyped bool
}

// State changes when the same strings may have to be read differently.
func (r *Reader) State() State { return State{r.Mode, r.takesTyped} }

// ExpectTyped says that players can type text in this game.
func (r *Reader) ExpectTyped() { r.takesTyped = true }

// HearAnswer is given each answer that a shape has checked.
func (r *Reader) HearAnswer(answer any) {
	if r.takesTyped {
		r.Hear(answer)
	}
}

// Hear is given each value of no declared shape that reaches the rules.
func (r *Reader) Hear(input any) {
	switch value := input.(type) {
	case string:
		r.takesTyped = r.takesTyped || value != ""
		r.typedBrace = r.typedBrace || strings.Contains(value, "{")
	case []any:
		for _, item := range value {
			r.Hear(item)
		}
	case map[string]any:
		for _, item := range value {
			r.Hear(item)
		}
	}
}

// mayBeAPlayers says whether a string could have been made of a name or of typed text.
func (r *Reader) mayBeAPlayers(words string) bool {
	if words == "" || r.World.Sandbox.Wrote(words) {
		return false
	}
	return r.takesTyped || slices.ContainsFunc(r.World.Players, func(p world.Player) bool {
		return len(words) <= 2*len(p.Name) && strings.Contains(strings.ToLower(p.Name), strings.ToLower(words)) ||
			hasIconName(p) && strings.Contains(words, p.Name)
	})
}

// hasIconName is true of a player whose name a client could take for an icon, as in :wood:.
func hasIconName(p world.Player) bool { return strings.Count(p.Name, ":") > 1 }

var iconInText = regexp.MustCompile(`:[A-Za-z]\w*:`)

// HasPlayersIcon says whether a string would draw an icon that a player may have written: it is such
// a name, or may have been typed. One that only holds the name may well be the rules' own.
func (r *Reader) HasPlayersIcon(words string) bool {
	if strings.IndexByte(words, ':') < 0 {
		return false
	}
	isName := func(p world.Player) bool { return p.Name == words && hasIconName(p) }
	return (r.takesTyped && iconInText.MatchString(words) || slices.ContainsFunc(r.World.Players, isName)) && !r.World.Sandbox.Wrote(words)
}

// Words reads a moonhall.text, or a string that a client looks up whole.
func (r *Reader) Words(value lua.LValue) (Text, bool) {
	if t, ok := From(value); ok {
		return t, true
	}
	words, ok := world.String(value)
	if value.Type() == lua.LTString && r.mayBeAPlayers(words) {
		return Verbatim(words), true
	}
	r.note(words, vm.Position{})
	return Plain(words), ok
}

func (r *Reader) note(words string, at vm.Position) {
	if r.Watcher != nil && words != "" {
		r.Watcher.Shown(words, at)
	}
}

// CutComplaint says what is wrong with a string that IsCut.
const CutComplaint = "is not UTF-8; was it cut inside a character? string.sub and # count bytes"

// IsCut says whether a string must be refused, since players could not read it.
func (r *Reader) IsCut(words string) bool {
	return r.Mode != Forgiving && r.Mode != ReplayOfSuccess && !utf8.ValidString(words) && !r.World.Dialect.SendsCutText
}
