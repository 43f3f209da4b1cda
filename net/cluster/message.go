package cluster

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/keeper"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/wire"
)

// The kinds of message, with the fields that each uses. Two releases meet during
// an upgrade, so add kinds and fields, and change none.
const (
	// Between any two nodes.
	kindHeartbeat = "pulse" // Heartbeat
	kindResync    = "again" // messages were lost, so announce everything again
	kindGone      = "gone"  // the sender has left the cluster
	kindPing      = "ping"  // Call
	kindReply     = "reply" // Call, Error, and what the call gives

	// From an edge to the holder. ID is a connection's.
	kindAdmit            = "admit"             // Call, ID, Caller, Token; gives Memo
	kindReadmit          = "readmit"           // ID, Caller, Token, Memo
	kindRequest          = "request"           // Call, ID, Body (the request), and Game and Status if it has ended; gives Memo, Body
	kindDisconnect       = "bye"               // ID
	kindSweepConnections = "sweep connections" // those up to ID are over
	kindOperation        = "operation"         // Call, Name, Body; gives Body

	// From the holder to an edge.
	kindTell        = "tell"    // ID, Body
	kindCloseSocket = "hang up" // ID, Reason
	kindView        = "view"    // ID, Room, Game, Seat, Name (a mask), Node and Epoch once it runs, and Body to be sent first

	// From an edge to an owner. ID is a view's.
	kindAttach     = "attach"      // ID, Game, Seat
	kindDetach     = "detach"      // ID, and Cut if the edge is at fault
	kindSweepViews = "sweep views" // those up to ID are over
	kindAnswer     = "answer"      // Call, ID, Name (the ask), Pass, Body
	kindAct        = "act"         // Call, ID, Name, Body
	kindUndo       = "undo"        // Call, ID
	kindPassTo     = "pass to"     // Call, ID, Seat

	// From an owner to an edge.
	kindFrame = "frame" // ID, Body
	kindEnded = "ended" // ID, Status

	// Between the holder and an owner.
	kindRun     = "run"     // Game, Orders
	kindWake    = "wake"    // Call, Game, Name, Body
	kindHearers = "hearers" // Call, Game, Seat, Name (the channel); gives Seats
	kindTurns   = "turns"   // Call, Game, Wake; gives Status, with only its Turns, if the game is awake
	kindSleeps  = "sleeps"  // Call, Game; gives Millis, which is 0 unless the game sleeps
	kindRunning = "running" // Game, Node, Epoch
	kindStatus  = "status"  // Game, Status
	kindStopped = "stopped" // Game
)

// message is what nodes say to each other: a line of JSON, and then Body. One to
// the node itself is not encoded, so nobody may change a message once it is sent.
type message struct {
	Kind      string
	Call      uint64             `json:",omitempty"`
	ID        uint64             `json:",omitempty"`
	Room      string             `json:",omitempty"`
	Game      string             `json:",omitempty"`
	Seat      int                `json:",omitempty"`
	Seats     []int              `json:",omitempty"`
	Node      string             `json:",omitempty"`
	Epoch     int64              `json:",omitempty"`
	Millis    int64              `json:",omitempty"`
	Name      string             `json:",omitempty"`
	Wake      bool               `json:",omitempty"`
	Pass      bool               `json:",omitempty"`
	Cut       bool               `json:",omitempty"`
	Token     string             `json:",omitempty"` // its hash
	Reason    online.CloseReason `json:",omitempty"`
	Error     *engine.Refusal    `json:",omitempty"`
	Caller    *engine.Caller     `json:",omitempty"`
	Memo      *keeper.Memo       `json:",omitempty"`
	Status    *status            `json:",omitempty"`
	Orders    *orders            `json:",omitempty"`
	Heartbeat *heartbeat         `json:"Pulse,omitempty"`
	Body      []byte             `json:"-"`
}

// heartbeat is what each node tells the others once a beat.
type heartbeat struct {
	Name string
	// Serving says that it takes games.
	Serving bool
	Threads int
	// Runtime is the newest that it runs. Releases of runtime 1 give none.
	Runtime     int
	Connections int
	// Hall is the hall's epoch, if the node holds it; and Stats are the hall's.
	Hall  int64
	Stats wire.Stats
}

// orders is all that the hall wants of a game. They may be given any number of times.
type orders struct {
	Table      engine.Table
	Left       []int
	Removed    []int                 `json:",omitempty"`
	Latecomers []scheduler.Latecomer `json:",omitempty"`
	Vacations  []scheduler.Vacation  `json:",omitempty"`
	Runtime    int
	// Viewers is how many are about to attach to a game that has not begun.
	Viewers int
	// Slept is scheduler.Recovered's, for the first owner after its room has woken.
	Slept bool `json:",omitempty"`
	// Close says that the game has no room in the hall any more, and Abandon that it must end.
	Close, Abandon bool
}

// status is scheduler.Status without its rules.
type status struct {
	scheduler.Ending
	SetAside    bool
	Controllers []int
	Turns       []scheduler.Turn `json:",omitempty"`
	// Epoch is that of the claim under which the game had it.
	Epoch int64 `json:",omitempty"`
}

func (m *message) encode() []byte {
	line, _ := json.Marshal(m) // its raw parts have all been decoded before
	return append(append(line, '\n'), m.Body...)
}

func decode(encoded []byte) (*message, error) {
	line, body, _ := bytes.Cut(encoded, []byte{'\n'})
	m := &message{}
	if len(body) > 0 {
		m.Body = body
	}
	return m, json.Unmarshal(line, m)
}

// failure is a reply with an error. Any but a refusal comes of the store.
func failure(err error) *message {
	if err == nil {
		return &message{}
	}
	refusal, ok := errors.AsType[*engine.Refusal](err)
	if !ok {
		refusal = errNoStore
	}
	return &message{Error: refusal}
}

func (m *message) err() error {
	if m.Error == nil {
		return nil
	}
	return m.Error
}
