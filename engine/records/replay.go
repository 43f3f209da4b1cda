package records

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// maxReplayBytes bounds the frames of one Replay.
const maxReplayBytes = 32 << 20

// Replay shows a game that is over as the reader saw it, or if they did not play
// in it as a watcher did: a mucked hand stays a secret for good.
func (r *Records) Replay(ctx context.Context, reader account.Caller, gameID string) (wire.Replay, error) {
	recorded, err := r.store.Game(gameID)
	if err != nil {
		return wire.Replay{}, orIfMissing(err, errNoSuchGame)
	}
	seat, err := r.store.SeatIn(gameID, reader.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return wire.Replay{}, err
	}
	if recorded.State == game.Playing || recorded.Private && seat == game.Watcher && !reader.Admin {
		return wire.Replay{}, errNoSuchGame
	}
	if recorded.Attempts >= scheduler.MaxAttempts { // it would stop the server again
		return wire.Replay{}, errNoReplay
	}
	replay := wire.Replay{Record: recorded.Record, Folder: wire.Folder(recorded.Game, recorded.Snapshot), Seat: seat, Steps: []json.RawMessage{}}
	err = r.replays.Run(ctx, reader.ID, func(pause func() error) error { return r.replaySteps(&replay, recorded, pause) })
	return replay, r.explain(gameID, err)
}

func (r *Records) explain(gameID string, err error) error {
	if errors.Is(err, game.ErrNewerRuntime) {
		err = errNoReplay
	} else if _, diverged := errors.AsType[*game.Divergence](err); diverged || errors.Is(err, store.ErrDamaged) {
		r.log.Error("a recorded game no longer replays", "id", gameID, "error", err)
		return errNoReplay
	}
	return err
}

func (r *Records) replaySteps(replay *wire.Replay, recorded store.Game, pause func() error) error {
	loaded, err := r.load(recorded, pause)
	if err != nil {
		return err
	}
	replay.Title, replay.Layout, replay.Options = loaded.rules.Info.Title, loaded.rules.Info.Layout, loaded.Header.Options
	replay.Steps, err = loaded.frames(replay.Seat, pause, func(step int, g *game.Game) []byte { return loaded.frameFor(replay.Seat, step, g) })
	if err != nil || replay.Result == nil || len(replay.Steps) == 0 {
		return err
	}
	// Whoever left early still sees how it ended.
	var last struct {
		Now    float64
		Result json.RawMessage
	}
	err = json.Unmarshal(replay.Steps[len(replay.Steps)-1], &last)
	if err != nil || last.Result != nil {
		return err
	}
	ending, err := json.Marshal(wire.Object{"type": "step", "now": last.Now, "asks": []any{}, "actions": []any{}, "result": replay.Result})
	replay.Steps = append(replay.Steps, ending)
	return err
}

// frameFor is what a step showed the person in a seat. Until a latecomer takes theirs, they get what a watcher did.
func (l *loadedGame) frameFor(seat, step int, g *game.Game) []byte {
	if entry := l.Entries[step]; entry.Kind == game.Join && entry.Seat == seat {
		return g.Snapshot(seat, g.Now())
	}
	return g.Frame(viewerFor(seat, g))
}

func viewerFor(seat int, g *game.Game) int {
	if seat != game.Watcher && g.IsBotSeat(seat) {
		return game.Watcher
	}
	return seat
}

// frames replays a game for a viewer, and gathers what frameOf makes of each step, unless nil.
func (l *loadedGame) frames(viewer int, pause func() error, frameOf func(step int, g *game.Game) []byte) ([]json.RawMessage, error) {
	g := game.New(l.rules, l.Header, l.config)
	defer g.Close()
	frames, bytes := []json.RawMessage{}, 0
	for step, entry := range game.Standing(l.Entries) {
		// What came after a player left was never theirs to see.
		if (entry.Kind == game.Leave || entry.Kind == game.Forfeit) && entry.Seat == viewer {
			break
		}
		_, diverged := g.Redo(step, entry)
		if err := cmp.Or(pause(), diverged); err != nil {
			return nil, err
		}
		if frame := frameOf(step, g); frame != nil {
			frames = append(frames, l.mask.Frame(frame))
			bytes += len(frame)
			if bytes > maxReplayBytes {
				return nil, errTooLong
			}
		}
	}
	return frames, nil
}
