package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/saved"
)

// Storage keeps values by their keys, from one visit to the next.
type Storage interface {
	// Save applies all of the changes or none, and returns once they will last. nil deletes a value.
	Save(changes map[string][]byte)
}

// saveFormat is the version of what a Storage holds, which users store.
const saveFormat = 1

// Besides these, each batch of entries has its number as a key.
const (
	stateKey  = "state"
	folderKey = "folder"
)

var errNewerSave = errors.New("the saved game is from a newer release of Moonhall")

// state is all of a save but its folder and its entries.
type state struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	Clock  int64  `json:"clock"`
	// Room is the one that the player is in, and Game its last.
	Room *hall.SavedRoom `json:"room"`
	Game *savedGame      `json:"game"`
	// Progress is the player's p.saved.
	Progress json.RawMessage `json:"saved,omitempty"`
}

type savedGame struct {
	Header game.Header `json:"header"`
	// Batches counts the values that hold its entries.
	Batches int               `json:"batches"`
	Due     int64             `json:"due"`
	Origin  int64             `json:"origin"`
	End     *scheduler.Ending `json:"end"`
}

// save is the hall's store and the scheduler's journal, for one room and one game.
type save struct {
	storage Storage
	current *folder

	mutex sync.Mutex
	state state
	// folder is what the game began with, or nil.
	folder  *folder
	entries []byte
}

// readSave takes up what a Storage held, which may be nothing.
func readSave(storage Storage, values map[string][]byte, current *folder) (*save, error) {
	s := &save{storage: storage, current: current}
	if values[stateKey] == nil {
		return s, nil
	}
	err := json.Unmarshal(values[stateKey], &s.state)
	switch {
	case s.state.Format > saveFormat:
		return nil, errNewerSave
	case err != nil || s.state.Game == nil:
		return s, err
	}
	for n := range s.state.Game.Batches {
		s.entries = append(s.entries, values[strconv.Itoa(n)]...)
	}
	s.folder = current
	if !bytes.Equal(values[folderKey], current.zipped) {
		s.folder, err = openFolder(values[folderKey])
	}
	return s, err
}

// change stores the state as edit leaves it, with the values that edit adds.
func (s *save) change(edit func(changes map[string][]byte)) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	changes := map[string][]byte{}
	edit(changes)
	s.state.Format = saveFormat
	changes[stateKey], _ = json.Marshal(s.state) // plain data
	s.storage.Save(changes)
}

// saveHall ignores the writes that matter only among several users.
func (s *save) saveHall(writes []hall.Write) {
	s.change(func(changes map[string][]byte) {
		for _, write := range writes {
			switch w := write.(type) {
			case hall.SaveRoom:
				if isSeated(w.Room) {
					s.state.Room = &w.Room
				} else { // its game may still be ending
					s.forgetRoom(w.Room.ID)
				}
			case hall.DeleteRoom:
				s.forgetRoom(w.RoomID)
			case hall.NewGame:
				for n := range cmp.Or(s.state.Game, &savedGame{}).Batches {
					changes[strconv.Itoa(n)] = nil
				}
				seat := 1 + slices.Index(w.Users, userID)
				if w.Header.Saved != nil && seat > 0 {
					w.Header.Saved[seat-1] = json.RawMessage(cmp.Or(string(s.state.Progress), saved.Empty))
				}
				s.state.Game, s.folder, s.entries = &savedGame{Header: w.Header}, s.current, nil
				changes[folderKey] = s.current.zipped
			}
		}
	})
}

func isSeated(room hall.SavedRoom) bool {
	return slices.ContainsFunc(room.Seats, func(seat hall.Seat) bool { return seat.UserID == userID && !seat.Left })
}

func (s *save) forgetRoom(id string) {
	if s.state.Room != nil && s.state.Room.ID == id {
		s.state.Room = nil
	}
}

// Commit is scheduler.Journal's.
func (s *save) Commit(clockMillis int64, writes []scheduler.Write) error {
	s.change(func(changes map[string][]byte) {
		s.state.Clock = clockMillis
		g, before := s.state.Game, len(s.entries)
		for _, w := range writes {
			if g == nil || w.Game != g.Header.ID { // the last game's, as it closes
				continue
			}
			if w.Kind == scheduler.Append || w.Kind == scheduler.Sleep {
				s.entries, g.Due, g.Origin = append(s.entries, w.Entries...), w.Due, w.Origin
			}
			// One that was set aside is tried again at the next visit, perhaps by a mended release.
			if w.Kind != scheduler.SetAside && g.End == nil && w.End != nil {
				g.End = w.End
				s.keepProgress(w.End.Saved)
			}
		}
		if len(s.entries) > before {
			changes[strconv.Itoa(g.Batches)] = s.entries[before:]
			g.Batches++
		}
	})
	return nil
}

// keepProgress gets at most one change, as no other seat is a user's.
func (s *save) keepProgress(changes []saved.Change) {
	for _, change := range changes {
		if progress, err := change.Apply(s.state.Progress); err == nil { // no other game can have added to it
			s.state.Progress = progress
		}
	}
}

// Load is scheduler.Journal's.
func (s *save) Load(string) (scheduler.Stored, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	record, err := s.record()
	if err := cmp.Or(err, s.folder.problem); err != nil {
		return scheduler.Stored{}, fmt.Errorf("%w: %w", scheduler.ErrUnreadable, err)
	}
	return scheduler.Stored{Record: record, Rules: s.folder.rules, Origin: s.state.Game.Origin}, nil
}

func (s *save) record() (game.Record, error) {
	entries, err := game.ParseEntries(slices.Clone(s.entries))
	return game.Record{Header: s.state.Game.Header, Entries: entries}, err
}

// recovered is the first event of a hall that takes the save up, and the clock's reading for its scheduler.
func (s *save) recovered() (event hall.Recovered, clockMillis int64) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	event.Users, event.Rules = append(event.Users, s.user().Identity), map[string]*game.Rules{s.current.bundle.Hash: s.current.rules}
	if s.state.Room == nil {
		return event, s.state.Clock
	}
	room := hall.StoredRoom{SavedRoom: *s.state.Room}
	room.Seats = slices.Clone(room.Seats)
	if g := s.state.Game; room.GameID != "" {
		room.State, room.GameRules, room.Runtime, room.Due = game.Playing, g.Header.Rules, g.Header.Runtime, g.Due
		if g.End != nil {
			room.State, room.Result = g.End.State, g.End.Result
		}
		event.Rules[g.Header.Rules] = s.folder.rules
	}
	event.Rooms, event.Places = []hall.StoredRoom{room}, []hall.SetPlace{{UserID: userID, RoomID: room.ID}}
	return event, s.state.Clock
}
