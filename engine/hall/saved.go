package hall

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// SavedRoom is what lasts of a room. Its JSON is stored data. Times are Unix milliseconds.
type SavedRoom struct {
	ID        string          `json:"id"`
	Game      string          `json:"game"`
	Rules     string          `json:"rules"` // by hash: what it plays if the game's folder is gone
	Name      string          `json:"name,omitempty"`
	Creator   string          `json:"creator,omitempty"`
	Host      string          `json:"host,omitempty"`
	Code      string          `json:"code,omitempty"`     // of an unlisted room
	Password  string          `json:"password,omitempty"` // hashed
	Options   json.RawMessage `json:"options"`
	SeatCount int             `json:"seat_count"`
	Seats     []Seat          `json:"seats"`
	// GameID names the game that is or was last played here; "" while waiting.
	GameID string `json:"game_id,omitempty"`
	// WentBack says that this game has lost moves.
	WentBack bool `json:"went_back,omitempty"`
	// TurnSeconds is 0 in a live room. WaitingSince is when a daily one was made.
	TurnSeconds  int   `json:"turn_seconds,omitempty"`
	WaitingSince int64 `json:"waiting_since,omitempty"`
	// Display says that its creator has no seat, and is its shared screen.
	Display bool `json:"display,omitempty"`
	// Next lists the watchers of such a room who get seats when its game is done with.
	Next []string `json:"next,omitempty"`
	// Kicked holds when each user who was kicked may come back.
	Kicked map[string]int64 `json:"kicked,omitempty"`
	// Kept is zero unless it waits for named users. Group and Unrated are its Booking's.
	Kept    Kept   `json:"kept,omitzero"`
	Group   string `json:"group,omitempty"`
	Unrated bool   `json:"unrated,omitempty"`
}

// Seat is a taken seat of a room.
type Seat struct {
	// UserID is "" for a bot, and for a person who shares the device of the user in Shares.
	UserID string `json:"user_id,omitempty"`
	Shares string `json:"shares,omitempty"`
	Name   string `json:"name"`
	Ready  bool   `json:"ready,omitempty"`
	// Left says that the person has gone since the game began.
	Left bool `json:"left,omitempty"`
	// Removed says that this was an operator's doing.
	Removed bool `json:"removed,omitempty"`
	// LeftAfter counts those who had gone before them.
	LeftAfter int `json:"left_after,omitempty"`
	// Late says that the person took it from a bot after the game began.
	Late bool `json:"late,omitempty"`
	// Kept says that its user has yet to come, and Called that they have been told to.
	Kept   bool `json:"kept,omitempty"`
	Called bool `json:"called,omitempty"`
	// Level is a bot's; 0 means the default.
	Level int `json:"level,omitempty"`
	// AwaySince is when the person last saw the game, or 0 while they look at it.
	AwaySince int64 `json:"away_since,omitempty"`
	// Chosen holds the seat options that were chosen, and Options all that the game began with.
	Chosen  json.RawMessage `json:"chosen,omitempty"`
	Options json.RawMessage `json:"options,omitempty"`
	// deleted says that its user has been deleted, so that Name must not be shown.
	deleted bool
}

// Ticket is a place in a queue.
type Ticket struct {
	wire.Queue
	Rating float64
	Since  int64
}

// Write is one change to the stored hall. Making it twice is as good as once, so a
// batch whose outcome is unknown can be tried again.
type Write interface{ write() }

type (
	// SaveRoom stores a room as it is now.
	SaveRoom struct{ Room SavedRoom }
	// DeleteRoom forgets a room and its chat. Its games stay recorded.
	DeleteRoom struct{ RoomID string }
	// SetPlace says where a user's connections open: in a room, or with "" in the hall.
	SetPlace struct {
		UserID, RoomID string
		// Since is an id, above which the lines for all onlookers there are theirs too.
		// It is "" at a seat, and in the hall.
		Since string
	}
	// SaveTicket stores a place in a queue, and DeleteTicket forgets it.
	SaveTicket struct {
		UserID string
		Ticket
	}
	DeleteTicket struct {
		UserID string
		wire.Queue
	}
	// SaveLine stores chat of a room, or with "" of the hall, with who could read it.
	SaveLine struct {
		RoomID  string
		Line    wire.ChatLine
		Readers []string
		// Onlookers are all who are there without a seat.
		Onlookers bool
		// ForAll says that everyone who was there could read it.
		ForAll bool
	}
	// SaveNotice stores a notice for a user, or with "" for everyone.
	SaveNotice struct {
		UserID  string
		Message wire.Notice
		Until   time.Time
		// NamedUserID is that of a user whose name is in its text, or "".
		NamedUserID string
	}
	// DeleteNotice forgets a user's notice, and that they have dismissed it.
	DeleteNotice struct{ UserID, NoticeID string }
	// EraseWords forgets a user's chat, friends and blocks, and the notices that name them.
	EraseWords struct{ UserID string }
	// SaveRules stores rules that a room names.
	SaveRules struct{ Bundle *bundle.Bundle }
	// NewGame records a game, with its rules, ahead of its first step.
	NewGame struct {
		Header  game.Header
		Rules   *bundle.Bundle
		RoomID  string
		Rated   bool
		Private bool
		// Users holds a user's id for each seat, or "" for a bot.
		Users []string
		// Snapshot names its assets/ and client/, or with "" leaves them to follow the folder.
		Snapshot string
	}
	// SaveLatecomer records that a person has taken a bot's seat in a game.
	SaveLatecomer struct {
		GameID string
		scheduler.Latecomer
	}
	// OfferRematch has the person in a seat of a finished game alerted that another asks for a rematch.
	OfferRematch struct {
		GameID string
		Seat   int
	}
	// Quit notes that a person has lost by leaving, where the game's ending will not say
	// so: in a game of runtime 1, or one that an operator closes.
	Quit struct {
		GameID string
		Seat   int
	}
)

func (SaveRoom) write()      {}
func (DeleteRoom) write()    {}
func (SetPlace) write()      {}
func (SaveTicket) write()    {}
func (DeleteTicket) write()  {}
func (SaveLine) write()      {}
func (SaveNotice) write()    {}
func (DeleteNotice) write()  {}
func (EraseWords) write()    {}
func (SaveRules) write()     {}
func (NewGame) write()       {}
func (SaveLatecomer) write() {}
func (OfferRematch) write()  {}
func (Quit) write()          {}

// Saved is what the writes add up to, as a server finds it when it starts.
type Saved struct {
	Rooms   []StoredRoom // oldest first, and at a start only those that are awake
	Places  []SetPlace
	Tickets []SaveTicket
	// Users holds those whom the rest names. A deleted user has no name.
	Users []wire.Identity
	// Blocks holds those of the users who have tickets, sorted by OtherID.
	Blocks []Block
	// Vacations holds those that go on or have just ended, oldest first.
	Vacations []scheduler.Vacation
	// Shares holds, by user, those of Users and of the Wanted who have seats in sleeping rooms.
	Shares map[string]Share
	// NextWake is the earliest WakeAt of a sleeping room that is not in Rooms, or 0 if that was not read.
	NextWake int64
	// SleepingOn counts the sleeping rooms by the hash of their rules, and SleepingCodes lists their codes.
	// Both are only read at a start.
	SleepingOn    map[string]int
	SleepingCodes []string
}

// Block says that a user has blocked another.
type Block struct{ UserID, OtherID string }

// UserIDs lists those whom the rooms, the places and the tickets name, each once.
func (s *Saved) UserIDs() []string {
	named := map[string]bool{}
	for _, r := range s.Rooms {
		for _, seat := range r.Seats {
			named[seat.UserID] = true
		}
	}
	for _, place := range s.Places {
		named[place.UserID] = true
	}
	for _, t := range s.Tickets {
		named[t.UserID] = true
	}
	delete(named, "")
	return slices.Sorted(maps.Keys(named))
}

// StoredRoom is a room with the state of its game, if it has one.
type StoredRoom struct {
	SavedRoom
	State     game.State // "" while waiting
	GameRules string
	Runtime   int
	Snapshot  string
	Result    json.RawMessage
	Rated     bool
	Due       int64
	Attempts  int
	EndedAt   int64
}
