package server

import (
	"cmp"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func (s *Server) usersNamed(r *request) (any, error) {
	users, err := s.front.UsersNamed(r.query("name"), r.page())
	return object{"users": users}, err
}

func (s *Server) friends(r *request) (any, error) {
	relation := cmp.Or(r.query("relation"), wire.RelationFriend)
	if relation != wire.RelationFriend && relation != wire.RelationSent && relation != wire.RelationReceived {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "relation must be friend, sent or received"}
	}
	contacts, err := s.front.Contacts(r.caller.ID, relation, r.page())
	if err == nil && relation == wire.RelationFriend && len(contacts) > 0 {
		err = s.markOnline(contacts)
	}
	return object{"friends": contacts}, err
}

func (s *Server) markOnline(contacts []wire.Contact) error {
	ids := make([]string, len(contacts))
	for i, contact := range contacts {
		ids[i] = contact.ID
	}
	places, err := s.hall.Locate(ids)
	for i, place := range places {
		contacts[i].Online = place.Online
	}
	return err
}

func (s *Server) blocks(r *request) (any, error) {
	contacts, err := s.front.Contacts(r.caller.ID, wire.RelationBlocked, r.page())
	return object{"blocks": contacts}, err
}

func (s *Server) relation(r *request) (any, error) {
	return s.front.Relation(r.caller.ID, r.PathValue("id"))
}

// addStance serves the routes that ask for a friend, and that block.
func (s *Server) addStance(stance hall.Stance) func(*request) (any, error) {
	return func(r *request) (any, error) {
		var body struct {
			UserID string `json:"user_id"`
		}
		if err := r.decode(&body); err != nil {
			return nil, err
		}
		if body.UserID == "" {
			return nil, &engine.Refusal{Code: protocol.CodeBadMessage, Message: "the body needs a user_id"}
		}
		if stance == hall.WantsFriend {
			if err := s.chargeFriendRequest(r.caller.ID, body.UserID); err != nil {
				return nil, err
			}
		}
		return s.hall.Relate(hall.RelationChange{UserID: r.caller.ID, OtherID: body.UserID, Stance: stance})
	}
}

// chargeFriendRequest lets a user accept any number.
func (s *Server) chargeFriendRequest(userID, otherID string) error {
	now, err := s.front.Relation(userID, otherID)
	if err != nil || now.Relation == wire.RelationReceived {
		return err
	}
	return s.limits.invites.take(userID)
}

func (s *Server) removeStance(stance hall.Stance) func(*request) (any, error) {
	return func(r *request) (any, error) {
		return s.hall.Relate(hall.RelationChange{UserID: r.caller.ID, OtherID: r.PathValue("id"), Stance: stance, Remove: true})
	}
}
