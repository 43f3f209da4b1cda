package hall

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	// MaxFriends bounds a user's friends together with the requests that they have sent.
	MaxFriends = 500
	// MaxFriendRequests bounds those that wait for one user's answer.
	MaxFriendRequests = 200
	// MaxBlocks bounds those whom one user has blocked.
	MaxBlocks = 1000
)

// Stance is what one user wants of another. Two are friends once both want to be.
type Stance int

// The stances.
const (
	Neutral Stance = iota
	WantsFriend
	Blocks
)

// Stances holds those of a user and another, each towards the other.
type Stances struct{ Own, Other Stance }

// Relation is what the user may know of them. The other's block looks like no answer.
func (s Stances) Relation() string {
	switch {
	case s.Own == Blocks:
		return wire.RelationBlocked
	case s.Own == WantsFriend && s.Other == WantsFriend:
		return wire.RelationFriend
	case s.Own == WantsFriend:
		return wire.RelationSent
	case s.Other == WantsFriend:
		return wire.RelationReceived
	}
	return wire.RelationNone
}

func (s Stances) reversed() Stances { return Stances{s.Other, s.Own} }

// RelationChange is a user's taking of a stance towards another, or with Remove their giving it up.
type RelationChange struct {
	UserID, OtherID string
	Stance          Stance
	Remove          bool
}

// After gives the stances that follow. A block also ends the other's wish, just as a removal or a refusal
// does, so that they cannot tell which it was.
func (c RelationChange) After(s Stances) Stances {
	dropsFriend := c.Stance == WantsFriend && c.Remove || c.Stance == Blocks && !c.Remove
	if dropsFriend && s.Own != Blocks && s.Other == WantsFriend {
		s.Other = Neutral
	}
	if !c.Remove {
		s.Own = c.Stance
	} else if s.Own == c.Stance {
		s.Own = Neutral
	}
	return s
}

// Relate is a RelationChange, with what the store has on it.
type Relate struct {
	RelationChange
	User, Other wire.Identity
	Before      Stances
	// Friends counts the user's towards MaxFriends, and Requests the other's towards MaxFriendRequests.
	Friends, Requests int
	// Blocked lists whom the user has blocked, sorted.
	Blocked []string
}

// SaveStance is the Write that stores one user's stance towards another.
type SaveStance struct {
	UserID, OtherID string
	Stance          Stance
}

func (SaveStance) write() {}

func (e Relate) check(after Stances) error {
	switch {
	case e.UserID == e.OtherID:
		return refuse(game.CodeInvalid, "that is you")
	case after.Own == e.Before.Own:
	case after.Own == Blocks && len(e.Blocked) >= MaxBlocks:
		return refuse(wire.CodeFull, "your list of blocks is full: it has %d players", MaxBlocks)
	case after.Own != WantsFriend:
	case e.Before.Own == Blocks:
		return refuse(wire.CodeConflict, "you have blocked %s", e.Other.Name)
	case e.Friends >= MaxFriends:
		return refuse(wire.CodeFull, "your list of friends is full: it has %d friends and requests", MaxFriends)
	case after.Other != WantsFriend && e.Requests >= MaxFriendRequests:
		return refuse(wire.CodeFull, "%s has too many friend requests to answer", e.Other.Name)
	}
	return nil
}

func (e Relate) apply(h *Hall) error {
	after := e.After(e.Before)
	if err := e.check(after); err != nil {
		return err
	}
	u, other := h.addressee(e.UserID), h.addressee(e.OtherID)
	u.relate(h, e.Other, e.Before, after)
	other.relate(h, e.User, e.Before.reversed(), after.reversed())
	switch {
	case after.Own == e.Before.Own:
	case after.Relation() == wire.RelationFriend:
		h.informOfUser(news(wire.NoticeFriend, e.User.Name+" is now your friend."), u.ID, nil, other)
	case after.Own == Blocks:
		u.blocked = slices.Sorted(slices.Values(append(slices.Clone(e.Blocked), other.ID)))
		u.endChallengesWith(h, other)
	case e.Before.Own == Blocks:
		u.blocked = without(slices.Clone(e.Blocked), other.ID)
		u.matchAgain(h)
	}
	return nil
}

// relate stores a user's side of a change, and tells them what they may know of it.
// The notice of a friend request has its sender's id.
func (u *user) relate(h *Hall, other wire.Identity, before, after Stances) {
	if after.Own != before.Own {
		h.write(SaveStance{u.ID, other.ID, after.Own})
	}
	if after.Relation() == before.Relation() {
		return
	}
	if before.Relation() == wire.RelationReceived {
		h.write(DeleteNotice{u.ID, other.ID})
		h.tell(wire.Dismissed{NoticeID: other.ID}, u)
	} else if after.Relation() == wire.RelationReceived {
		message := news(wire.NoticeFriendRequest, other.Name+" wants to be your friend.")
		message.NoticeID, message.At = other.ID, h.now.UnixMilli()
		h.write(SaveNotice{UserID: u.ID, Message: message, Until: h.now.Add(noticeLife), NamedUserID: other.ID})
		h.tell(message, u)
	}
	h.tell(wire.Relation{UserID: other.ID, Relation: after.Relation()}, u)
}

// endChallengesWith takes a user out of the challenges that they have sent to another, or had from them.
func (u *user) endChallengesWith(h *Hall, other *user) {
	for _, r := range slices.Concat(u.seats, u.shownInvitations()) {
		between := r.Creator == other.ID || r.Creator == u.ID && r.seatNamed(other) != 0
		if r.keepsSeats() && between {
			_ = Withdraw{r.ID, u.ID}.apply(h) // it refuses nothing
		}
	}
}

func (u *user) matchAgain(h *Hall) {
	for _, t := range slices.Clone(u.tickets) {
		if p := h.pools[t.Queue]; p != nil {
			h.match(p)
		}
	}
}

// avoids says that one of two users who wait in a queue has blocked the other.
func (u *user) avoids(other *user) bool {
	return hasSorted(u.blocked, other.ID) || hasSorted(other.blocked, u.ID)
}

func hasSorted(ids []string, id string) bool {
	_, found := slices.BinarySearch(ids, id)
	return found
}
