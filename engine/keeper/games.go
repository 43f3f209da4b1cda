package keeper

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// GameChanged is scheduler.Listener's, for any game. It runs on the goroutine that
// commits every game's moves, so it never waits for the hall. The event is posted before
// show sends the game's frames, so a request that answers those finds the hall up to date.
// It is applied after show, so the room's news never overtakes the frames.
func (k *Keeper) GameChanged(gameID string, status scheduler.Status, show func()) {
	shown := make(chan struct{})
	defer close(shown)
	k.post(func() {
		<-shown
		if running, open := k.running[gameID]; open {
			running.Controllers, running.Losers = status.Controllers, status.Left
			k.running[gameID] = running
		}
		k.apply(hall.GameChanged{GameID: gameID, Status: status})
		if k.hall.AwaitsCount(gameID) {
			go k.fetchCount(gameID)
		}
	})
	show()
	if status.State != game.Playing {
		k.config.OnEnding()
	}
}

// execute passes an order on, and keeps track of the runner's games for a reload of the hall.
func (k *Keeper) execute(order hall.Order) {
	switch o := order.(type) {
	case hall.OpenGame:
		k.running[o.Table.GameID] = hall.RunningGame{}
	case hall.AdoptGame:
		running, revived := k.running[o.Table.GameID]
		if revived {
			running.Revivals++
		}
		k.running[o.Table.GameID] = running
	case hall.CloseGame:
		delete(k.running, o.GameID)
	case hall.CheckSleep:
		k.checkSleep(o)
		return
	}
	k.runner.Execute(order)
}

// fetchCount tells the hall how the store counted a game. If that fails, the
// players still find it in their history.
func (k *Keeper) fetchCount(gameID string) {
	if changes, err := k.config.Store.RatingChanges(gameID); err == nil {
		k.Post(hall.Counted{GameID: gameID, Changes: changes})
	}
}

// Post gives the hall an event that needs no answer, without waiting.
func (k *Keeper) Post(event hall.Event) { k.post(func() { k.apply(event) }, event) }

// Apply is Post that returns once the event is stored and told.
func (k *Keeper) Apply(event hall.Event) error { return k.submit(event).Err }

// Wake ends a room:wait in a room's game, and says whether the rules were waiting
// for that name. It returns once the step is stored.
func (k *Keeper) Wake(ctx context.Context, roomID, name string, data any) (bool, error) {
	encoded, err := json.Marshal(data)
	if err != nil {
		return false, err
	}
	done, visit := make(chan error, 1), hall.Visit{RoomID: roomID}
	pass := func() {
		k.apply(visit)
		switch gameID, err := k.hall.GameIn(roomID); {
		case err != nil:
			k.then(func() { done <- err })
		case gameID == "":
			k.then(func() { done <- game.ErrStale })
		default:
			k.then(func() { k.runner.Wake(gameID, name, encoded, func(err error) { done <- err }) })
		}
	}
	k.postTask(&task{work: pass, events: []hall.Event{visit}, failed: func(err error) { done <- err }})
	err = k.await(ctx, done)
	if refusal, ok := errors.AsType[*game.Refusal](err); ok && refusal.Code == game.CodeStale {
		return false, nil
	}
	return err == nil, err
}

// hearersPatience outlasts a game's move to another node. Its speaker's socket is not read meanwhile.
const hearersPatience = 10 * time.Second

// speak passes chat on, on its speaker's goroutine.
func (k *Keeper) speak(speech hall.Speech) error {
	if speech.GameID == "" {
		k.online.TellHall(speech.Line, speech.BlockedBy)
		return nil
	}
	heard, done := hall.Heard{Speech: speech}, make(chan error, 1)
	k.runner.Hearers(speech.GameID, speech.Line.Seat, speech.Line.Channel, func(hearers []int, err error) {
		heard.Hearers = hearers
		done <- err
	})
	ctx, cancel := context.WithTimeoutCause(context.Background(), hearersPatience, scheduler.ErrUnavailable)
	defer cancel()
	if err := k.await(ctx, done); err != nil {
		return err
	}
	return k.submit(heard).Err
}

func (k *Keeper) await(ctx context.Context, done <-chan error) error {
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-k.ctx.Done():
		return ErrClosed
	}
}
