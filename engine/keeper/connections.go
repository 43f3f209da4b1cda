package keeper

import (
	"cmp"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

var errReplaced = &game.Refusal{Code: wire.CodeConflict, Message: "a newer connection has replaced this one"}

// Memo is the state of a connection that the hall keeps in memory and does not store. In a cluster the
// connection's node keeps a copy, which it gives to the next hall.
type Memo struct {
	Order int64
	// RoomID is the room that it was last shown.
	RoomID string `json:",omitempty"`
	// Follows is the game whose room list it follows, or "" for all of them.
	Follows *string `json:",omitempty"`
}

// Admit makes c its user's connection, closes a person's older one, and tells the user where they are. A memo
// means that an earlier hall has welcomed c; it is then c that closes if a person has a newer connection.
// Admit does not wait. Call Settle or SettleLater after it.
func (k *Keeper) Admit(user wire.User, c *online.Connection, memo *Memo) {
	if user.Bot {
		c.Address = store.NewID()
	}
	k.post(func() {
		connected := hall.Connected{User: user, Address: c.Address}
		if memo != nil {
			if other := k.online.Of(c.UserID); !user.Bot && len(other) > 0 && other[0].Order > c.Order {
				k.always(func() { c.Line.Close(online.Replaced) })
				return
			}
			connected.Resumed, connected.RoomID = true, memo.RoomID
		}
		k.hangUpChanged(user.Identity)
		if others := k.online.Of(c.UserID); user.Bot && len(others) > k.config.MaxSeatsPerUser {
			k.hangUp(online.Replaced, others[0])
		}
		older := k.online.Add(c)
		if older != nil { // after the new one has come, so that the rules see nobody go offline
			defer k.close(older, online.Replaced)
		}
		k.apply(connected)
		if memo != nil {
			k.always(func() { k.online.Rooms.Follow(c, memo.Follows) })
		}
	}, hall.Connected{User: user})
}

// Dismiss says that a connection has ended. If a newer one has replaced it, that
// changes nothing.
func (k *Keeper) Dismiss(c *online.Connection) {
	k.post(func() {
		if k.online.Remove(c) {
			k.always(func() { k.online.Release(c) })
			k.apply(hall.Disconnected{UserID: c.UserID, Address: c.Address})
		}
	})
}

func (k *Keeper) close(c *online.Connection, reason online.CloseReason) {
	k.always(func() {
		k.online.Release(c)
		c.Line.Close(reason)
	})
}

func (k *Keeper) hangUp(reason online.CloseReason, connections ...*online.Connection) {
	for _, c := range connections {
		if k.online.Remove(c) {
			k.close(c, reason)
			k.apply(hall.Disconnected{UserID: c.UserID, Address: c.Address})
		}
	}
}

// hangUpChanged ends the connections that a user made as a person if they are now a bot account, and the other way round.
func (k *Keeper) hangUpChanged(user wire.Identity) {
	if connections := k.online.Of(user.ID); len(connections) > 0 && (connections[0].Address != "") != user.Bot {
		k.hangUp(online.Changed, connections...)
	}
}

// MemoOf returns all of a connection's memo but its RoomID.
func (k *Keeper) MemoOf(c *online.Connection) Memo {
	return Memo{Order: c.Order, Follows: k.online.Rooms.Followed(c)}
}

// Request serves any message but an answer or an action, and returns the fields of
// its reply once all that it changed is stored and told.
func (k *Keeper) Request(c *online.Connection, body wire.Request) (fields any, err error) {
	if err := k.Healthy(); err != nil {
		return nil, err
	}
	request, err := k.prepareRequest(c.UserID, body)
	if err != nil {
		return nil, err
	}
	request.Address = c.Address
	outcome := k.doChecked(func() hall.Outcome {
		if !k.online.Has(c) {
			return hall.Outcome{Err: errReplaced}
		}
		if rooms, ok := body.(wire.RoomsRequest); ok {
			k.then(func() { k.online.Rooms.Follow(c, followed(rooms)) })
		}
		return k.apply(request)
	}, request)
	if outcome.Err != nil {
		return nil, outcome.Err
	}
	return k.completeRequest(c, body, outcome)
}

// prepareRequest reads what the hall needs from the store, on the caller's goroutine.
func (k *Keeper) prepareRequest(userID string, body wire.Request) (request hall.Request, err error) {
	request = hall.Request{Body: body, UserID: userID}
	data := k.config.Store
	var blockedErr, blockedByErr error
	switch r := body.(type) {
	case wire.QueueRequest:
		if k.config.Library.Current()[r.Game] != nil {
			request.Rating, err = data.Rating(userID, r.Game)
		}
		request.Blocked, blockedErr = data.Blocked(userID)
	case wire.ChallengeRequest:
		request.Users, err = data.AbleToPlay(r.Users)
		request.Blocked, blockedErr = data.Blocked(userID)
		request.BlockedBy, blockedByErr = data.BlockedBy(userID)
	case wire.ChatRequest:
		var speaker wire.User
		speaker, err = data.User(userID)
		err = cmp.Or(err, account.CheckMayChat(speaker, time.Now()))
		request.BlockedBy, blockedByErr = data.BlockedBy(userID)
	}
	return request, cmp.Or(err, blockedErr, blockedByErr)
}

// completeRequest does the part of a request that needs more than the hall, on the caller's goroutine.
func (k *Keeper) completeRequest(c *online.Connection, body wire.Request, outcome hall.Outcome) (fields any, err error) {
	switch r := body.(type) {
	case wire.RoomsRequest:
		return k.Rooms(wire.RoomQuery{Game: r.Game, State: r.State, After: r.After, Limit: r.Limit})
	case wire.DismissRequest:
		return nil, k.dismiss(c.UserID, r.NoticeID)
	case wire.JoinRequest, wire.AwayRequest, wire.LeaveRequest, wire.DeclineRequest:
		k.catchUpOnChat(c)
	}
	switch {
	case outcome.Speech != nil:
		return nil, k.speak(*outcome.Speech)
	case outcome.RoomID != "":
		return wire.Entered{RoomID: outcome.RoomID}, nil
	}
	return nil, nil
}

func followed(r wire.RoomsRequest) *string {
	if r.Live {
		return &r.Game
	}
	return nil
}
