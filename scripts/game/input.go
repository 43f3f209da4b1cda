package game

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/vm"
)

// Kind is what happened to a game. The numbers are stored data.
type Kind uint8

// The kinds of input, with the fields of Input that each uses.
const (
	Start      Kind = iota
	Answer          // Seat, ID, Value
	Pass            // Seat, ID
	Timeout         // Seat, ID; in an entry, Value if a bot answered
	BotTurn         // Seat, ID; in an entry, Value unless the bot had no answer
	Timer           // ID
	Act             // Seat, Name, Value
	Wake            // Name, Value
	CallResult      // ID, Value
	CallError       // ID, Value (the message as a JSON string)
	Leave           // Seat
	Offline         // Seat
	Online          // Seat
	Away            // Seat, ID (the milliseconds until a bot may stand in)
	Back            // Seat
	Forfeit         // Seat
	Desert
	Undo // Seat; in an entry, the ID and Name of the ask that opens again
	// Amend changes the move of step ID, which made a later step fail: to Value, or with
	// none by taking it back.
	Amend // Seat, ID, Name, Value
)

var kindNames = []string{
	"start", "answer", "pass", "timeout", "bot", "timer", "act", "wake",
	"call_result", "call_error", "leave", "offline", "online", "away", "back", "forfeit", "desert", "undo", "amend",
}

// What the Name of a Leave or a Forfeit says, after the rules have failed on hearing of it.
const leaveUnheard, leaveEndsGame = "unheard", "final"

func (k Kind) isReply() bool { return k == Answer || k == Pass || k == Timeout || k == BotTurn }

func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("kind %d", k)
	}
	return kindNames[k]
}

// MarshalText writes the kind's name.
func (k Kind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }

// UnmarshalText reads a kind's name.
func (k *Kind) UnmarshalText(text []byte) error {
	index := slices.Index(kindNames, string(text))
	if index < 0 {
		return fmt.Errorf("unknown kind of input %q", text)
	}
	*k = Kind(index)
	return nil
}

// Input is one thing that happens to a game.
type Input struct {
	Kind Kind  `json:"kind"`
	At   int64 `json:"at_ms"`
	Seat int   `json:"seat,omitempty"`
	// ID numbers an ask among those of its seat, a timer or a host call.
	ID    int             `json:"id,omitempty"`
	Name  string          `json:"name,omitempty"`
	Value json.RawMessage `json:"value,omitempty"`

	// decided is set once Value holds what a bot made of a Timeout or a BotTurn.
	decided *decision
	fate    fate
}

// The codes of a Refusal.
const (
	CodeStale         = "stale"
	CodeInvalid       = "invalid"
	CodeUnknownAction = "unknown_action"
	CodeRateLimited   = "rate_limited"
)

// Refusal tells the sender of an input why it was not taken.
type Refusal struct {
	Code    string
	Message string
	// FromRules says that the message is the game's own, which only its language files translate.
	FromRules bool `json:",omitempty"`
	// Recipe is set for a moonhall.text: the JSON members from which a client translates it.
	Recipe string `json:",omitempty"`
}

func (r *Refusal) Error() string { return r.Message }

// ErrStale is the one refusal for an ask that is closed, unknown or another's.
var ErrStale = &Refusal{Code: CodeStale, Message: "that ask is closed, or is not yours"}

// Output is what a step did. What viewers see of it comes from Game.Frame.
type Output struct {
	// Ran is false when the input ran no Lua and changed nothing. Otherwise
	// Entry must be durable before anything of the step is shown or called.
	Ran     bool
	Entry   Entry
	Refusal *Refusal
	// Calls are the host calls that the step began.
	Calls []Call
	// ControlChanged says that Game.Controllers has changed.
	ControlChanged bool
	// BeganWait says that the step opened an ask or started a timer.
	BeganWait bool
	// Stored is Entry in its stored form. Nobody may change it.
	Stored  []byte
	Printed []string
	// Forgiven is an error of the rules that did not fail the game: a bot's, or a
	// limit that was blamed on a player. It is not for players' eyes.
	Forgiven *vm.Error
	// Survived is an error that the game went back from. One at the same line is told only once.
	Survived *vm.Error
	// Again says that the step only amended an earlier move, and the input is still to be given.
	Again bool
	// ReplayedWork is about how many instructions it took to go back, for an undo or after an error.
	ReplayedWork int
	// Illegal says that a draw stands in for what a bot function returned, and why.
	Illegal *vm.Error
	// BotInstructions is how many that function ran. A replay has neither.
	BotInstructions int
}
