package engine

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/engine/snapshot"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// maxReplayBytes bounds the frames of one Replay.
const maxReplayBytes = 32 << 20

var (
	errNoSuchUser = refuse(CodeNotFound, "there is no such user")
	errNoSuchRoom = refuse(CodeNotFound, "there is no such room; it may have closed")
	errNoSuchGame = refuse(CodeNotFound, "there is no such finished game")
	errNoReplay   = refuse(CodeConflict, "that game can no longer be replayed")
)

func orIfMissing(err, missing error) error {
	if errors.Is(err, store.ErrNotFound) {
		return missing
	}
	return err
}

// Profile is what anyone may know of how a user plays.
type Profile struct {
	User      store.Identity   `json:"user"`
	Standings []store.Standing `json:"standings"`
}

// Profile finds a user's profile.
func (e *Engine) Profile(userID string) (Profile, error) {
	user, err := e.store.User(userID)
	if err != nil {
		return Profile{}, orIfMissing(err, errNoSuchUser)
	}
	standings, err := e.store.Standings(userID)
	return Profile{user.Identity, standings}, err
}

// Leaderboard lists the best rated users at a game.
func (e *Engine) Leaderboard(gameID string, limit int) ([]store.Standing, error) {
	return e.store.Leaderboard(gameID, PageSize(limit))
}

// History lists the games of a user that are over, newest first. Private ones
// are listed to that user alone.
func (e *Engine) History(reader Caller, userID string, page store.Page) ([]store.Played, error) {
	page.Limit = PageSize(page.Limit)
	return e.store.History(userID, reader.ID == userID, page)
}

// Replay is a game that is over, as one viewer saw it.
type Replay struct {
	store.Game
	Title   string          `json:"title"`
	Layout  json.RawMessage `json:"layout,omitempty"`
	Options json.RawMessage `json:"options"`
	Folder  string          `json:"folder,omitempty"`
	// Seat is the viewer's, or 0 for a watcher.
	Seat int `json:"seat"`
	// Steps are the step messages that the viewer got.
	Steps []json.RawMessage `json:"steps"`
}

// Replay shows a game that is over as the reader saw it, or if they did not play
// in it as a watcher did: a mucked hand stays a secret for good.
func (e *Engine) Replay(ctx context.Context, reader Caller, gameID string) (Replay, error) {
	recorded, err := e.store.Game(gameID)
	if err != nil {
		return Replay{}, orIfMissing(err, errNoSuchGame)
	}
	seat, err := e.store.SeatIn(gameID, reader.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Replay{}, err
	}
	if recorded.State == game.Playing || recorded.Private && seat == game.Watcher && !reader.Admin {
		return Replay{}, errNoSuchGame
	}
	if recorded.Attempts >= scheduler.MaxAttempts { // it would stop the server again
		return Replay{}, errNoReplay
	}
	replay := Replay{Game: recorded, Folder: snapshot.Folder(recorded.Game, recorded.Snapshot), Seat: seat, Steps: []json.RawMessage{}}
	err = e.replays.Run(ctx, reader.ID, func(pause func() error) error { return e.replaySteps(&replay, pause) })
	if _, diverged := errors.AsType[*game.Divergence](err); diverged || errors.Is(err, store.ErrDamaged) {
		e.log.Error("a recorded game no longer replays", "id", gameID, "error", err)
		err = errNoReplay
	}
	return replay, err
}

func (e *Engine) replaySteps(replay *Replay, pause func() error) error {
	record, err := e.store.Record(replay.ID)
	if err != nil {
		return err
	}
	rules, err := e.library.byHash(record.Header.Rules)
	if err != nil {
		return err
	}
	replay.Title, replay.Layout, replay.Options = rules.Info.Title, rules.Info.Layout, record.Header.Options
	g := game.New(rules, record.Header, game.Config{Limits: e.config.Limits})
	defer g.Close()
	bytes := 0
	for step, entry := range record.Entries {
		// What came after a player left was never theirs to see.
		if entry.Kind == game.Leave && entry.Seat == replay.Seat {
			break
		}
		if _, err := g.Redo(step, entry); err != nil {
			return err
		}
		if err := pause(); err != nil {
			return err
		}
		if frame := g.Frame(replay.Seat); frame != nil {
			replay.Steps = append(replay.Steps, frame)
			if bytes += len(frame); bytes > maxReplayBytes {
				return refuse(CodeConflict, "that game is too long to be shown here")
			}
		}
	}
	return nil
}
