package hall

import (
	"cmp"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A stored notice is sent with each welcome until it is dismissed, or is this old.
const (
	noticeLife       = 7 * 24 * time.Hour
	announcementLife = 24 * time.Hour
	// banNoticeLife is long, as the notice cannot be read before the ban is lifted.
	banNoticeLife = 365 * 24 * time.Hour
)

func notice(level, text string) wire.Notice {
	return wire.Notice{Level: level, Text: text}
}

func news(kind, text string) wire.Notice {
	return wire.Notice{Level: wire.LevelInfo, Kind: kind, Text: text}
}

func (h *Hall) stamp(message wire.Notice) wire.Notice {
	message.NoticeID, message.At = h.config.NewID(), h.now.UnixMilli()
	return message
}

// inform gives users a notice, perhaps about a room, that reaches them even if they
// are offline.
func (h *Hall) inform(about wire.Notice, r *room, users ...*user) {
	h.informOfUser(about, "", r, users...)
}

// informOfUser is inform with a text that names a user, and so is erased with them.
func (h *Hall) informOfUser(about wire.Notice, namedUserID string, r *room, users ...*user) {
	if len(users) == 0 {
		return
	}
	life := noticeLife
	if r != nil {
		about.RoomID = r.ID
	}
	if r != nil && r.state == wire.Playing { // a daily player need not come sooner than their turn
		life += time.Duration(r.TurnSeconds) * time.Second
	}
	message := h.stamp(about)
	for _, u := range users {
		h.write(SaveNotice{UserID: u.ID, Message: message, Until: h.now.Add(life), NamedUserID: namedUserID})
	}
	h.tell(message, users...)
}

// informAbsent is inform for those who will not see for themselves what happens to a room.
func (h *Hall) informAbsent(about wire.Notice, r *room, users ...*user) {
	h.inform(about, r, r.absent(users)...)
}

func (r *room) absent(users []*user) []*user {
	return slices.DeleteFunc(slices.Clone(users), func(u *user) bool { return u.looksAt(r) })
}

// tellGamesChanged tells users that their list of games has changed.
func (h *Hall) tellGamesChanged(users ...*user) { h.tell(wire.MyGamesChanged{}, users...) }

// tellTurnsChanged is tellGamesChanged for those who are elsewhere, and whose own turn has come or gone.
func (h *Hall) tellTurnsChanged(r *room, turns []scheduler.Turn) {
	before := r.turns
	r.turns = nil
	for _, turn := range turns {
		r.turns = append(r.turns, turn.Turn)
	}
	for i, u := range r.people {
		own := func(turns []game.Turn) []game.Turn {
			return slices.DeleteFunc(slices.Clone(turns), func(turn game.Turn) bool { return turn.Seat != i+1 })
		}
		if u != nil && u.online && !u.hasPlace(r) && !slices.Equal(own(before), own(r.turns)) {
			h.tellGamesChanged(u)
		}
	}
}

func (r *room) title() string {
	if r.rules == nil {
		return r.Game
	}
	return r.rules.Info.Title
}

// label is what a notice calls a room.
func (r *room) label() string { return "the room “" + cmp.Or(r.Name, r.title()) + "”" }
