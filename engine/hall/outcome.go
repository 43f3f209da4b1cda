package hall

import (
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Outcome is all that comes of an event. The hall never changes a part of it later.
type Outcome struct {
	Err error
	// RoomID is the room that a request entered.
	RoomID string
	// Speech is chat that is not the hall's to pass on.
	Speech *Speech
	// SeatChecks are those whose results the hall lacks. Several outcomes may name the same one.
	SeatChecks []*SeatCheck
	// Next lists events that the hall wants soon, as they need sleeping rooms.
	Next    []Event
	Writes  []Write
	Notices []Notice
}

// Notice is word for connections, for the room list, or as an Order for a game. Where it names
// a user, it has the address of their connection, which for a person is their id.
type Notice interface{ notice() }

type (
	// Tell sends a message to those of the users who are online.
	Tell struct {
		Users   []string
		Message wire.Message
	}
	// TellAll sends a message to everyone online.
	TellAll struct{ Message wire.Message }
	// Greet is the first for a connection. Its message still lacks the games.
	Greet struct {
		UserID string
		// Message is a wire.Welcome, or a wire.GamesChanged for a connection that has had one.
		Message wire.Message
		// RoomID is the room of the Show that follows, or "" for the hall.
		RoomID string
	}
	// Show makes connections look at a room as it is now, and at its game.
	Show struct {
		Room *wire.Room
		To   []Viewer
		// Revivals grows when the game is taken up anew, and its viewers must attach again.
		Revivals int
		// Mask is an encoded names.Mask for the game's frames, or "".
		Mask string
	}
	// ToHall makes a connection look at the hall, with a message that says why.
	ToHall struct {
		UserID  string
		Message wire.Left
	}
	// List gives the room list a room as it is now.
	List struct{ Room *wire.Room }
	// Unlist says that a room has closed, or has gone to sleep and is now listed by the store.
	Unlist struct {
		RoomID string
		Asleep bool
	}
)

// Viewer is a user who looks at a room.
type Viewer struct {
	UserID string
	// You lists the seats that they play, their own first. A watcher has none.
	You []int
	// UnseenMillis is for how long a user who has just come back did not see the game.
	UnseenMillis int64
}

func (Tell) notice()    {}
func (TellAll) notice() {}
func (Greet) notice()   {}
func (Show) notice()    {}
func (ToHall) notice()  {}
func (List) notice()    {}
func (Unlist) notice()  {}

// Order is a Notice for whoever runs the games.
type Order interface {
	Notice
	order()
}

type (
	// OpenGame readies a new game, so that viewers can come before its BeginGame.
	OpenGame struct {
		Table  Table
		Rules  *game.Rules
		Header game.Header
	}
	// BeginGame runs the first step of an opened game.
	BeginGame struct{ OpenGame }
	// AdoptGame takes up a stored game, anew if it was set aside and is revived. Rules is nil if they no longer load.
	AdoptGame struct {
		Table  Table
		Rules  *game.Rules
		Stored scheduler.Recovered
	}
	// JoinGame says that a person has taken a bot's seat. Its Table has them.
	JoinGame struct {
		Table     Table
		Latecomer scheduler.Latecomer
	}
	// LeaveGame says that a seat's person has gone for good.
	LeaveGame struct {
		GameID string
		Seat   int
		// Removed says that this was an operator's doing.
		Removed bool
	}
	// ReloadGame moves a game onto other rules. Answer it with Reloaded.
	ReloadGame struct {
		GameID string
		Rules  *game.Rules
	}
	// CloseGame says that a game has no room in the hall any more, and Abandon that it must end.
	CloseGame struct {
		GameID  string
		Abandon bool
	}
)

func (OpenGame) notice()   {}
func (OpenGame) order()    {}
func (AdoptGame) notice()  {}
func (AdoptGame) order()   {}
func (JoinGame) notice()   {}
func (JoinGame) order()    {}
func (LeaveGame) notice()  {}
func (LeaveGame) order()   {}
func (ReloadGame) notice() {}
func (ReloadGame) order()  {}
func (CloseGame) notice()  {}
func (CloseGame) order()   {}

// Table says which game something comes from.
type Table struct {
	RoomID, GameID string
	// Game is the name of the game's folder.
	Game string
	// Users holds a user's id for each seat in order, or "" for a bot.
	Users []string
}

func (h *Hall) write(w Write) { h.out.Writes = append(h.out.Writes, w) }

func (h *Hall) notify(n Notice) { h.out.Notices = append(h.out.Notices, n) }
