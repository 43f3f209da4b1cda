package journal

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
	Leave           // Seat, ID (LeaveRemoved or 0)
	Offline         // Seat
	Online          // Seat
	Away            // Seat, ID (the milliseconds until a bot may stand in)
	Back            // Seat
	Forfeit         // Seat
	Desert
	Undo // Seat; in an entry, the ID and Name of the ask that opens again
	// Amend changes the move of step ID, which made a later step fail: to Value, or with
	// none by taking it back.
	Amend // Seat, ID, Name (the kind of that move), Value
	// Join gives a bot's seat to a person.
	Join // Seat, Value (their name as a JSON string)
)

var kindNames = []string{
	"start", "answer", "pass", "timeout", "bot", "timer", "act", "wake",
	"call_result", "call_error", "leave", "offline", "online", "away", "back", "forfeit", "desert", "undo", "amend", "join",
}

// What the Name of a Leave, a Forfeit or a Join says, after the rules have failed on hearing of it.
const LeaveUnheard, LeaveEndsGame = "unheard", "final"

// LeaveRemoved is the ID of a Leave that was an operator's doing.
const LeaveRemoved = 1

// ForfeitForJunk is the Name of a Forfeit for too many moves that had to be amended.
const ForfeitForJunk = "junk"

// OutlastsUndo is true of the inputs that are no moves and run no handler. They do
// not bar an undo, and are not undone by it.
func (k Kind) OutlastsUndo() bool { return k == Away || k == Back }

// IsReply is true of the inputs that close an ask.
func (k Kind) IsReply() bool { return k == Answer || k == Pass || k == Timeout || k == BotTurn }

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

	// Decision is set once Value holds what a bot made of a Timeout or a BotTurn.
	Decision *Decision `json:"-"`
}

// Joining is the input with which a person takes a bot's seat.
func Joining(seat int, name string) Input {
	quoted, _ := json.Marshal(name) // a string always encodes
	return Input{Kind: Join, Seat: seat, Value: quoted}
}

// Joiner is the name in a Join, or "" if it has none.
func (in Input) Joiner() (name string) {
	_ = json.Unmarshal(in.Value, &name)
	return name
}

// Decision is what a bot made of an ask, besides the answer. It is not stored.
type Decision struct {
	Printed      []string
	Instructions int
	// Illegal is why what the bot function returned was not taken.
	Illegal *vm.Error
	// Problem is why a draw stands in, or why there is no answer.
	Problem *vm.Error
	// BotFailed says that the problem is the bot function's.
	BotFailed bool
	// JournalBytes is how much of the game the bot had seen.
	JournalBytes int
}

// Recorded marks an answer that no bot need think about, such as one from a journal.
var Recorded = &Decision{}
