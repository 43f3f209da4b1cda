package room

import (
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/refusal"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/wire"
)

// State says whether a game goes on, and if not, how it ended.
type State = wire.GameState

// The states of a game.
const (
	Playing  State = "playing"
	Finished State = "finished"
	Failed   State = "failed"
	// Abandoned is the state of a game that was deserted, or stopped from outside.
	Abandoned State = "abandoned"
)

// Refusal tells the sender of an input why it was not taken.
type Refusal = refusal.Refusal

// The codes of a Refusal.
const (
	CodeStale, CodeInvalid             = refusal.CodeStale, refusal.CodeInvalid
	CodeUnknownAction, CodeRateLimited = refusal.CodeUnknownAction, refusal.CodeRateLimited
)

// ErrStale is the one refusal for an ask that is closed, unknown or another's.
var ErrStale = &Refusal{Code: CodeStale, Message: "that ask is closed, or is not yours"}

func invalid(err error) *Refusal { return &Refusal{Code: CodeInvalid, Message: err.Error()} }

// Output is what a step did. What viewers see of it comes from Frame.
type Output struct {
	// Ran is false when the input changed nothing. Otherwise
	// Entry must be durable before anything of the step is shown or called.
	Ran     bool
	Entry   journal.Entry
	Refusal *Refusal
	// Calls are the host calls that the step began.
	Calls []Call
	// ControlChanged says that Controllers may have changed.
	ControlChanged bool
	// BeganWait says that the step opened an ask or started a timer.
	BeganWait bool
	Printed   []string
	// Forgiven is an error of the rules that did not fail the game: a bot's, or a
	// limit that was blamed on a player. It is not for players' eyes.
	Forgiven *vm.Error
	// Illegal says that a draw stands in for what a bot function returned, and why,
	// or that a part of the result is of no use to clients.
	Illegal *vm.Error
	// BotInstructions is how many that function ran. A replay has neither.
	BotInstructions int
}
