package halltest

import (
	"encoding/json"
	"errors"
	"maps"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/wire"
)

// Message is what the server sent, with the fields that tests look at most.
type Message struct {
	Type    string
	ID      any
	Code    string
	Message string
	Text    string
	Room    wire.Room
	You     []int
	View    Object
	Patch   []wire.PatchOp
	Asks    *[]Ask
	Result  Object
	Raw     string `json:"-"`
}

// Ask is an open ask.
type Ask struct {
	ID, Name    string
	Seat        int
	Data        any
	RemainingMS *int `json:"remaining_ms"`
	Choices     []struct{ Key any }
}

// Client is one WebSocket. It reads only when asked to, so what it knows is
// exactly what the test has waited for. One goroutine may use it at a time.
type Client struct {
	User
	Conn *websocket.Conn
	// Seen holds every message so far; the other fields, what they add up to.
	Seen   []Message
	Room   wire.Room
	You    []int
	View   Object
	Asks   []Ask
	Result Object
	Device *wire.Device

	t      testing.TB
	lastID int
}

// Dial opens a WebSocket, and says nothing.
func (h Hall) Dial() (*Client, error) {
	conn, response, err := websocket.DefaultDialer.Dial("ws"+strings.TrimPrefix(h.URL, "http")+"/ws", nil)
	if err != nil {
		return nil, err
	}
	response.Body.Close()
	return &Client{Conn: conn, t: h.T}, nil
}

// Open is Dial for a socket that must open, and that closes with the test.
func (h Hall) Open() *Client {
	h.T.Helper()
	c, err := h.Dial()
	if err != nil {
		h.T.Fatal(err)
	}
	h.T.Cleanup(c.Close)
	return c
}

// Connect says hello as a user.
func (h Hall) Connect(user User) *Client {
	h.T.Helper()
	c := h.Open()
	c.User = user
	c.OK("hello", Object{"token": user.Token})
	return c
}

// Resume is Connect for a user whose room has a game, and waits for its view.
func (h Hall) Resume(user User) *Client {
	h.T.Helper()
	c := h.Connect(user)
	c.Until("the view", func() bool { return c.View != nil })
	return c
}

// Close drops the connection without a word.
func (c *Client) Close() { c.Conn.Close() }

// Post sends a message with a new id, and returns the id.
func (c *Client) Post(kind string, fields Object) (float64, error) {
	c.lastID++
	message := Object{"type": kind, "id": c.lastID}
	maps.Copy(message, fields)
	return float64(c.lastID), c.Conn.WriteJSON(message)
}

// Read takes in the next message.
func (c *Client) Read() (Message, error) {
	var m Message
	_ = c.Conn.SetReadDeadline(time.Now().Add(Patience))
	_, raw, err := c.Conn.ReadMessage()
	if err == nil {
		err = json.Unmarshal(raw, &m)
	}
	if err != nil {
		return m, err
	}
	m.Raw = string(raw)
	c.Seen = append(c.Seen, m)
	switch m.Type {
	case "left":
		c.Room, c.You, c.View, c.Asks, c.Result = wire.Room{}, nil, nil, nil, nil
	case "room":
		if m.Room.GameID != c.Room.GameID {
			c.View, c.Asks, c.Result, c.Device = nil, nil, nil, nil
		}
		c.Room, c.You = m.Room, m.You
	case "device":
		c.Device = &wire.Device{}
		err = json.Unmarshal(raw, c.Device)
	case "step":
		if m.View != nil {
			c.View = m.View
		}
		if m.Asks != nil {
			c.Asks = *m.Asks
		}
		c.Result, err = m.Result, wire.ApplyPatch(c.View, m.Patch)
	}
	return m, err
}

// Next is Read for a message that must come.
func (c *Client) Next(waitingFor string) Message {
	c.t.Helper()
	m, err := c.Read()
	if err != nil {
		last := Message{}
		if len(c.Seen) > 0 {
			last = c.Seen[len(c.Seen)-1]
		}
		c.t.Fatalf("%s was waiting for %s: %v; the last message was %.300s", c.Name, waitingFor, err, last.Raw)
	}
	return m
}

// Until reads until something holds.
func (c *Client) Until(what string, holds func() bool) {
	c.t.Helper()
	for !holds() {
		c.Next(what)
	}
}

// Await reads up to the next message of a type.
func (c *Client) Await(kind string) Message {
	c.t.Helper()
	for {
		if m := c.Next(kind); m.Type == kind {
			return m
		}
	}
}

// AwaitState reads until the room has a state.
func (c *Client) AwaitState(state string) {
	c.t.Helper()
	c.Until("the state "+state, func() bool { return c.Room.State == state })
}

// AwaitClose reads to the end, and returns the close code, or 0 if there was none.
func (c *Client) AwaitClose() int {
	c.t.Helper()
	for {
		_, err := c.Read()
		if closed, ok := errors.AsType[*websocket.CloseError](err); ok {
			return closed.Code
		}
		if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
			c.t.Fatal("the connection stayed open")
		}
		if err != nil {
			return 0
		}
	}
}

// Request sends a message, and reads up to its ok or error.
func (c *Client) Request(kind string, fields Object) Message {
	c.t.Helper()
	id, err := c.Post(kind, fields)
	if err != nil {
		c.t.Fatal(err)
	}
	for {
		if m := c.Next("the reply to " + kind); m.ID == id {
			return m
		}
	}
}

// OK is Request for what must succeed.
func (c *Client) OK(kind string, fields Object) (reply Object) {
	c.t.Helper()
	m := c.Request(kind, fields)
	if m.Type != "ok" || json.Unmarshal([]byte(m.Raw), &reply) != nil {
		c.t.Fatalf("%s: %s %v got %s", c.Name, kind, fields, m.Raw)
	}
	return reply
}

// Refused is Request for what must get an error with a code. It returns the reason.
func (c *Client) Refused(code, kind string, fields Object) string {
	c.t.Helper()
	m := c.Request(kind, fields)
	if m.Type != "error" || m.Code != code || m.Message == "" {
		c.t.Fatalf("%s: %s %.200v should be refused as %s, but got %s", c.Name, kind, fields, code, m.Raw)
	}
	return m.Message
}

// Ask waits for an ask, and returns the oldest.
func (c *Client) Ask() Ask {
	c.t.Helper()
	c.Until("an ask", func() bool { return len(c.Asks) > 0 })
	return c.Asks[0]
}

// Answer waits for an ask and answers it, which must succeed.
func (c *Client) Answer(value any) {
	c.t.Helper()
	c.OK("answer", Object{"ask": c.Ask().ID, "value": value})
}

// Public is room.public as this client has it.
func (c *Client) Public() Object {
	public, _ := c.View["public"].(Object)
	return public
}

// Transcript is every byte that this client has been sent.
func (c *Client) Transcript() string {
	var all strings.Builder
	for _, m := range c.Seen {
		all.WriteString(m.Raw + "\n")
	}
	return all.String()
}
