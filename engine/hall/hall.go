// Package hall is the rooms, their seats and the queues, as a state machine. It
// takes an event and the time, and returns what to store and whom to tell, as data.
// It has no lock, clock, store or socket; package keeper gives it those.
package hall

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/moonhall/moonhall/engine/hall/codes"
	"github.com/moonhall/moonhall/engine/hall/timers"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Settings bound the hall, and say when it clears up.
type Settings struct {
	MaxRooms        int           `help:"Rooms on the server."`
	MaxRoomsPerUser int           `help:"Waiting rooms that one user has created."`
	MaxSeatsPerUser int           `help:"Seats and places in queues that one user holds."`
	MaxWatchers     int           `help:"Watchers of one room."`
	IdleAfter       time.Duration `help:"Silence after which a user leaves a live waiting room."`
	OfflineAfter    time.Duration `help:"Time offline after which a user leaves a live waiting room or queue, and a watcher any room."`
	FinishedAfter   time.Duration `help:"Time for which a live room outlasts its game."`
}

// DefaultSettings suit a small public server.
func DefaultSettings() Settings {
	return Settings{
		MaxRooms: 500_000, MaxRoomsPerUser: 10, MaxSeatsPerUser: 100, MaxWatchers: 1000,
		IdleAfter: 30 * time.Minute, OfflineAfter: 5 * time.Minute, FinishedAfter: 15 * time.Minute,
	}
}

// Config sets up a Hall.
type Config struct {
	Settings
	// Dev moves running games onto changed rules, and rates nobody.
	Dev bool
	// SleepAfter is for how long nothing happens to a daily room before it may sleep. With 0, none does.
	SleepAfter time.Duration
	// NewID makes ids that sort by age.
	NewID func() string
	// Seed decides games' seeds, rooms' codes and matches' seats. Keep it secret.
	Seed [32]byte
}

// Hall is not safe for concurrent use.
type Hall struct {
	config Config
	random *rand.ChaCha8

	// games and snapshots are what new games get, by folder.
	games     map[string]*game.Rules
	snapshots map[string]string

	users map[string]*user
	rooms map[string]*room
	codes codes.Book[room]
	plays map[string]*room // by the id of their game
	pools map[wire.Queue]*pool
	// trialRooms hold the checks of seats that queues need. They are in no list.
	trialRooms map[matchSize]*room
	// created counts, by user, the rooms that MaxRoomsPerUser bounds.
	created map[string]int
	timers  timers.Set
	// vacations holds, by user, those that go on.
	vacations map[string]*vacation
	sleepers  sleepers

	// These last for one event.
	now time.Time
	out Outcome
}

// New makes an empty hall.
func New(config Config) *Hall {
	return &Hall{
		config: config, random: rand.NewChaCha8(config.Seed),
		users: map[string]*user{}, rooms: map[string]*room{}, plays: map[string]*room{},
		pools: map[wire.Queue]*pool{}, created: map[string]int{}, trialRooms: map[matchSize]*room{},
		vacations: map[string]*vacation{}, sleepers: sleepers{versions: map[string]*version{}, seats: map[string]Share{}},
	}
}

// Event is something that happens to a hall. One that is refused changes nothing
// that is stored or shown.
type Event interface{ apply(*Hall) error }

// Apply takes in an event. The caller must store the outcome's writes, and only
// then pass on its notices, in order and behind those of earlier events.
func (h *Hall) Apply(now time.Time, event Event) Outcome {
	h.now = now
	err := event.apply(h)
	out := h.out
	h.out, out.Err = Outcome{}, err
	return out
}

// Stats counts rooms, games and places in queues.
func (h *Hall) Stats() wire.Stats {
	stats := wire.Stats{Rooms: len(h.rooms) + h.sleepers.count, Games: len(h.plays) + h.sleepers.count}
	for _, p := range h.pools {
		stats.Queued += len(p.tickets)
	}
	return stats
}

// GameIn returns the id of a room's game, or "" while it has none.
func (h *Hall) GameIn(roomID string) (string, error) {
	if r := h.rooms[roomID]; r != nil {
		return r.GameID, nil
	}
	return "", errNoSuchRoom
}

var (
	errNoSuchRoom = refuse(wire.CodeNotFound, "there is no such room; it may have closed")
	errNoRoom     = refuse(wire.CodeConflict, "you are not in a room")
)

func refuse(code, format string, args ...any) error {
	return &game.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
