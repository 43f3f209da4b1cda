package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/wire"
)

// roomScope keeps a socket that signed in with a room's token to that room. The hall
// takes it for any connection of the user, so both directions are checked here.
type roomScope struct {
	roomID string
	// inside says that the connection looks at the room, and not at the hall.
	inside atomic.Bool
}

// checkMayConnect keeps a room's token from replacing a connection that is elsewhere.
func (s *Server) checkMayConnect(userToken, roomID string) error {
	caller, err := s.front.Authenticate(userToken)
	if err != nil {
		return err
	}
	places, err := s.hall.Locate([]string{caller.ID})
	switch {
	case err != nil:
		return err
	case places[0].RoomID == roomID:
		return nil
	case places[0].RoomID != "" || places[0].Online:
		return account.ErrBadToken
	}
	mine, err := s.hall.GamesOf(caller.ID)
	if err == nil && !slices.ContainsFunc(mine.Games, func(game wire.MyGame) bool { return game.RoomID == roomID }) {
		return account.ErrBadToken
	}
	return err
}

func (s *roomScope) allows(r wire.Request) bool {
	return wire.KindOf(r).Allows(r, wire.Scope{RoomID: s.roomID, Inside: s.inside.Load()})
}

type verdict int

const (
	deliver verdict = iota
	withhold
	// signOut says that the user is now in another room, whose frames would follow.
	signOut
)

// personalNotices are the kinds that tell of the user's doings elsewhere, though they name no room.
var personalNotices = []string{"queue_expired", "forfeited", wire.NoticeModerated, "tournament", wire.NoticeFriendRequest, wire.NoticeFriend}

// judge is given each message for the client, in order. It withholds a type that it does not know.
func (s *roomScope) judge(message []byte) verdict {
	if bytes.HasPrefix(message, []byte(`{"type":"step"`)) {
		return deliver // a room message has come before it
	}
	var m struct {
		Type   string              `json:"type"`
		RoomID string              `json:"room_id"`
		Room   struct{ ID string } `json:"room"`
		Kind   string              `json:"kind"`
	}
	if json.Unmarshal(message, &m) != nil {
		return withhold
	}
	roomID, allowed := cmp.Or(m.Room.ID, m.RoomID), false
	switch m.Type {
	case "welcome", "room":
		if roomID != "" && roomID != s.roomID {
			return signOut
		}
		s.inside.Store(roomID != "")
		allowed = true
	case "left":
		s.inside.Store(false)
		allowed = roomID == s.roomID
	case "chat", "recent_chat", "chat_removed", "device":
		allowed = s.inside.Load()
	case "notice":
		allowed = roomID == s.roomID || roomID == "" && !slices.Contains(personalNotices, m.Kind)
	case "error", "games":
		allowed = true
	}
	if allowed {
		return deliver
	}
	return withhold
}
