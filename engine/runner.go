package engine

import (
	"encoding/json"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// Runner runs the games of a hall: this process's scheduler, or the nodes of a
// cluster. The hall calls Open and Adopt under its mutex, so they must not wait.
type Runner interface {
	Open(Placed, game.Header) Running
	Adopt(Placed, scheduler.Recovered) Running
	Paused() bool
	Stats() scheduler.Stats
	Close()
}

// Placed is a game that a hall gives to its Runner.
type Placed struct {
	Table
	// Rules is nil if the stored ones no longer load.
	Rules    *game.Rules
	Listener scheduler.Listener
}

// Running is a game as its hall drives it. The methods are scheduler.Room's.
type Running interface {
	Begin(rules *game.Rules, header game.Header)
	Attach(seat int, conn Conn) Viewer
	Leave(seat int)
	Wake(name string, data json.RawMessage, reply func(error))
	Close(abandon bool)
}

// Viewer is a connection's place at a game. The methods are scheduler.Viewer's.
type Viewer interface {
	Answer(askID string, value json.RawMessage, pass bool, reply func(error))
	Act(name string, value json.RawMessage, reply func(error))
	Chat(channel string, message []byte, reply func(error))
	Detach()
}

type localRunner struct{ *scheduler.Scheduler }

func (l localRunner) Open(placed Placed, header game.Header) Running {
	return localRoom{l.Scheduler.Open(header, placed.Listener)}
}

func (l localRunner) Adopt(placed Placed, stored scheduler.Recovered) Running {
	return localRoom{l.Scheduler.Adopt(stored, placed.Listener)}
}

type localRoom struct{ *scheduler.Room }

func (r localRoom) Attach(seat int, conn Conn) Viewer { return r.Room.Attach(seat, conn) }

func (p *play) placed() Placed { return Placed{p.table(), p.room.rules, p} }

// local is the game's room in this process. Use it only under Dev, which no
// cluster has.
func (p *play) local() *scheduler.Room { return p.running.(localRoom).Room }
