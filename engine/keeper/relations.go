package keeper

import (
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errNoSuchUser = &game.Refusal{Code: wire.CodeNotFound, Message: "there is no such user"}

// Relate changes a friendship or a block, and returns once that is stored and told.
func (k *Keeper) Relate(change hall.RelationChange) (wire.Relation, error) {
	if err := k.Healthy(); err != nil {
		return wire.Relation{}, err
	}
	defer k.lockUsers(change.UserID, change.OtherID)()
	event, err := k.config.Store.ReadRelate(change)
	if errors.Is(err, store.ErrNotFound) {
		return wire.Relation{}, errNoSuchUser
	} else if err != nil {
		return wire.Relation{}, err
	}
	var connections []*online.Connection
	err = k.do(func() hall.Outcome {
		connections = k.online.Of(change.UserID)
		return k.apply(event)
	}).Err
	after := change.After(event.Before)
	if err == nil && event.Before.Own == hall.Blocks && after.Own != hall.Blocks {
		for _, c := range connections {
			k.catchUpOnChat(c) // it brings what the other has said meanwhile
		}
	}
	return wire.Relation{UserID: change.OtherID, Relation: after.Relation()}, err
}
