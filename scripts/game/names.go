package game

import (
	"github.com/moonhall/moonhall/scripts/bot"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/definition"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/room"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

// The floors above need no package below this one. Each name is described where it is declared.
type (
	Header  = journal.Header
	Record  = journal.Record
	Entry   = journal.Entry
	Input   = journal.Input
	Kind    = journal.Kind
	Seed    = journal.Seed
	Seat    = wire.Player
	Limits  = world.Limits
	Thought = bot.Thought

	Rules      = room.Rules
	Info       = definition.Info
	Config     = room.Config
	State      = room.State
	Refusal    = room.Refusal
	Call       = room.Call
	OpenAsk    = room.OpenAsk
	Turn       = room.Turn
	Divergence = room.Divergence
)

// The kinds of input.
const (
	Start, Answer, Pass, Timeout, BotTurn = journal.Start, journal.Answer, journal.Pass, journal.Timeout, journal.BotTurn
	Timer, Act, Wake                      = journal.Timer, journal.Act, journal.Wake
	CallResult, CallError                 = journal.CallResult, journal.CallError
	Leave, Offline, Online, Away, Back    = journal.Leave, journal.Offline, journal.Online, journal.Away, journal.Back
	Forfeit, Desert, Undo, Amend          = journal.Forfeit, journal.Desert, journal.Undo, journal.Amend
	Join                                  = journal.Join
)

// The states of a game, the codes of a refusal, and other constants of a room.
const (
	Playing, Finished, Failed, Abandoned = room.Playing, room.Finished, room.Failed, room.Abandoned
	CodeStale, CodeInvalid               = room.CodeStale, room.CodeInvalid
	CodeUnknownAction, CodeRateLimited   = room.CodeUnknownAction, room.CodeRateLimited
	ChannelAll, ChannelWatchers          = room.ChannelAll, room.ChannelWatchers
	DefaultLevel, MaxLevel               = room.DefaultLevel, room.MaxLevel
	RandomLevel                          = room.RandomLevel
	Runtime, Never                       = room.Runtime, room.Never
	StandInTimeoutMillis                 = room.StandInTimeoutMillis
	Watcher, MaxSeats                    = world.Watcher, world.MaxSeats
	MainFile                             = bundle.MainFile
)

// Errors and functions.
var (
	ErrStale, ErrNewerRuntime   = room.ErrStale, room.ErrNewerRuntime
	JournalsBots, JudgesConduct = room.JournalsBots, room.JudgesConduct
	LoadProgram, LoadStored     = room.Load, room.LoadStored
	NewSandbox                  = room.NewSandbox
	DefaultLimits, ParseUsable  = world.DefaultLimits, world.ParseUsable
	Joining                     = journal.Joining
	ParseEntries, SeedFrom      = journal.ParseEntries, journal.SeedFrom
	Standing, WithoutUndone     = journal.Standing, journal.WithoutUndone
)

// Load compiles a bundle and checks what its game.lua returns. A mistake in the rules is a *vm.Error.
func Load(b *bundle.Bundle, limits Limits) (*Rules, error) {
	return room.Load(b, vm.NewProgram(b.Read), limits)
}

// LeaveRemoved is journal.LeaveRemoved.
const LeaveRemoved = journal.LeaveRemoved
