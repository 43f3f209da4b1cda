package engine

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Result is how a game ended.
type Result struct {
	Table
	// State is game.Finished, game.Failed, or scheduler.Abandoned if everyone left.
	State   game.State
	Winners []int // seats
	// Losers are the seats that the rules named so. With no winners, they tell a loss from a draw.
	Losers []int
	// Data is all that the rules returned, as JSON.
	Data json.RawMessage
}

// deliverResults is for the server that holds the hall. It gives nil without an OnResult.
func deliverResults(config Config, data *store.Store) *outbox.Outbox {
	if config.OnResult == nil {
		return nil
	}
	return outbox.Start(outbox.Config[store.Report]{
		Name: "a result to OnResult", Logger: config.Logger, Poll: config.pollPause(),
		Pending: data.Unreported, Done: data.Reported, Key: func(r store.Report) string { return r.Key },
		Deliver: func(r store.Report) error {
			table := Table{RoomID: r.RoomID, GameID: r.GameID, Game: r.Game, Users: r.Users}
			config.OnResult(Result{Table: table, State: r.State, Winners: r.Winners, Losers: wire.ReadVerdict(r.Result).Losers, Data: r.Result})
			return nil
		},
	})
}
