// Package host stands in for the server in a packed game. It runs the same hall and the same
// scheduler for one user, speaks the same protocol, and keeps one game in a Storage. It knows no
// browser: cmd/packed gives it one.
package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"log/slog"
	"maps"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

const userID = "player"

var errNoGame = &game.Refusal{Code: wire.CodeConflict, Message: "you are not in a running game"}

// Host is a pack's game and what its player has saved. Games run only while it has a Session.
type Host struct {
	save *save
	log  *slog.Logger
}

// Open takes the game's zip, and the values that the storage has.
func Open(zipped []byte, storage Storage, values map[string][]byte, log *slog.Logger) (*Host, error) {
	current, err := openFolder(zipped)
	if err != nil {
		return nil, err
	}
	if current.problem != nil {
		return nil, current.problem
	}
	saved, err := readSave(storage, values, current)
	if err != nil && !errors.Is(err, errNewerSave) {
		log.Error("the saved game cannot be read, and the next will take its place", "error", err)
		saved, err = readSave(storage, nil, current)
	}
	return &Host{save: saved, log: log}, err
}

// user is the one player. The caller holds the mutex.
func (s *save) user() wire.User {
	return wire.User{Identity: wire.Identity{ID: userID, Name: s.state.Name, Guest: true}}
}

// Translations also has the texts that only a game on earlier rules still needs.
func (h *Host) Translations(wishes string) wire.Translations {
	h.save.mutex.Lock()
	defer h.save.mutex.Unlock()
	id := h.save.current.bundle.ID
	all := bundle.Phrasebook{id: h.save.current.words}.Translations(wishes)
	if earlier := h.save.folder; earlier != nil && earlier != h.save.current {
		texts := bundle.Phrasebook{id: earlier.words}.Translations(wishes).Games[id]
		if texts != nil {
			all.Games[id], texts = maps.Clone(texts), all.Games[id]
			maps.Copy(all.Games[id], texts)
		}
	}
	return all
}

// Help is how to play.
func (h *Host) Help(wishes string) wire.Help {
	current := h.save.current
	markdown := bundle.Phrasebook{current.bundle.ID: current.words}.Help(current.bundle.ID, wishes)
	return wire.Help{Markdown: markdown, Nodes: current.helpNodes[markdown]}
}

// Export is the last game, as moonhall replay reads it.
func (h *Host) Export() (json.RawMessage, error) {
	h.save.mutex.Lock()
	defer h.save.mutex.Unlock()
	if h.save.state.Game == nil {
		return nil, errNoGame
	}
	record, _ := h.save.record() // what is left of a damaged game is still worth sending
	var file bytes.Buffer
	err := playtest.Recording{Record: record, Bundle: h.save.folder.bundle}.Export(&file)
	return file.Bytes(), err
}

func (s *save) rename(name string) (user wire.User, err error) {
	name, err = names.Clean(name)
	if err == nil {
		s.change(func(map[string][]byte) {
			s.state.Name = name
			user = s.user()
		})
	}
	return user, err
}
