package engine

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/history"
)

// runner is the keeper.Runner of a server that runs alone.
type runner struct {
	front  *Front
	keeper *keeper.Keeper
	games  *scheduler.Scheduler

	mutex   sync.RWMutex
	running map[string]*runningGame
}

// runningGame is a game on the scheduler, and its scheduler.Listener.
type runningGame struct {
	runner *runner
	table  Table
	room   *scheduler.Room
	// history belongs to the room's rewrites, which come one after another.
	history history.History
}

func newRunner(f *Front, k *keeper.Keeper) *runner {
	r := &runner{front: f, keeper: k, running: map[string]*runningGame{}}
	r.games = f.NewScheduler(f.store, f.store.Clock(), func(gameID string) (table Table) {
		r.mutex.RLock() // for its Users, which change
		defer r.mutex.RUnlock()
		if g := r.running[gameID]; g != nil {
			table = g.table
		}
		return table
	})
	f.background.Go(r.checkpoint)
	return r
}

// checkpoint stores the time even while nobody moves: to find out that a remote store is away, and for the
// games of sleeping rooms, whose timers the scheduler does not have.
func (r *runner) checkpoint() {
	remote, every := r.front.store.IsRemote(), max(time.Millisecond, r.front.config.Timing.Checkpoint)
	if remote {
		every = min(every, time.Second)
	}
	for {
		select {
		case <-time.After(every):
			if remote || r.keeper.SleepingRooms() > 0 {
				r.games.Checkpoint()
			}
		case <-r.front.ctx.Done():
			return
		}
	}
}

// find gives nil for a game that has closed.
func (r *runner) find(gameID string) *runningGame {
	r.mutex.RLock()
	defer r.mutex.RUnlock()
	return r.running[gameID]
}

func (r *runner) Execute(order hall.Order) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	switch o := order.(type) {
	case hall.OpenGame:
		g := &runningGame{runner: r, table: o.Table}
		g.room, r.running[o.Table.GameID] = r.games.Open(o.Header, o.Table.Users, g), g
	case hall.BeginGame:
		r.running[o.Table.GameID].room.Begin(o.Rules, o.Header)
	case hall.AdoptGame:
		if setAside := r.running[o.Table.GameID]; setAside != nil {
			setAside.room.Close(false)
		}
		g := &runningGame{runner: r, table: o.Table}
		o.Stored.Users = o.Table.Users
		g.room, r.running[o.Table.GameID] = r.games.Adopt(o.Stored, g), g
	case hall.JoinGame:
		g := r.running[o.Table.GameID]
		g.table.Users = o.Table.Users
		g.room.Join(o.Latecomer)
	case hall.LeaveGame:
		r.running[o.GameID].room.Leave(o.Seat, o.Removed)
	case hall.NoteVacation:
		r.running[o.GameID].room.NoteVacation(o.Vacation)
	case hall.ReloadGame:
		r.running[o.GameID].reload(o.Rules)
	case hall.CloseGame:
		r.running[o.GameID].room.Close(o.Abandon)
		delete(r.running, o.GameID)
	}
}

func (r *runner) Wake(gameID, name string, data json.RawMessage, reply func(error)) {
	r.find(gameID).room.Wake(name, data, reply)
}

func (r *runner) Turns(gameID string, wake bool, reply func([]scheduler.Turn, bool)) {
	switch g := r.find(gameID); {
	case g == nil:
		reply(nil, false)
	case wake:
		g.room.WakeForTurns(reply)
	default:
		g.room.Turns(reply)
	}
}

func (r *runner) SleepsFor(gameID string, reply func(int64)) { r.find(gameID).room.SleepsFor(reply) }

func (r *runner) Hearers(gameID string, speaker int, channel string, reply func([]int, error)) {
	if g := r.find(gameID); g != nil {
		g.room.Hearers(speaker, channel, reply)
	} else {
		reply(nil, game.ErrStale)
	}
}

func (g *runningGame) GameChanged(status scheduler.Status, show func()) {
	g.runner.keeper.GameChanged(g.table.GameID, status, show)
}

// GamePrinted logs only when asked for detail, but under Dev: rules may print secrets.
func (g *runningGame) GamePrinted(line string) {
	config := &g.runner.front.config
	log := config.Logger.Debug
	if config.Dev {
		log = config.Logger.Info
	}
	log("print", "id", g.table.GameID, "text", line)
}
