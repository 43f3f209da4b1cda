package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
)

// ErrDisconnected says that a request got no reply, and may or may not have been
// carried out. An answer is safe to send again: the second is refused as stale.
var ErrDisconnected = errors.New("the connection to the server is lost")

// Request sends any message of the protocol, once there is a connection, and
// waits for its ok. A refusal is an *Error. What the request changed reaches
// State through Next.
func (c *Client) Request(ctx context.Context, kind string, fields Fields) (*Message, error) {
	reply := make(chan *Message, 1)
	var s *socket
	var id int64
	err := c.await(ctx, func() bool {
		s = c.socket
		if s != nil {
			c.lastID++
			id, c.waiting[c.lastID] = c.lastID, reply
		}
		return s != nil
	})
	if err != nil {
		return nil, err
	}
	defer func() {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		delete(c.waiting, id)
	}()
	if err := s.send(id, kind, fields); err != nil {
		return nil, err
	}
	select {
	case m, replied := <-reply:
		if !replied {
			return nil, ErrDisconnected
		}
		return m, m.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Post sends a message without waiting, or returns ErrDisconnected. The reply comes
// in order among the other messages, with this id, unless Disconnected comes first.
func (c *Client) Post(kind string, fields Fields) (id int64, err error) {
	c.mutex.Lock()
	c.lastID++
	s, id := c.socket, c.lastID
	c.mutex.Unlock()
	if s == nil {
		return id, ErrDisconnected
	}
	return id, s.send(id, kind, fields)
}

func (s *socket) send(id int64, kind string, fields Fields) error {
	request := Fields{}
	maps.Copy(request, fields)
	request["type"], request["id"] = kind, id
	message, err := json.Marshal(request)
	if err == nil && s.write(message) != nil {
		return ErrDisconnected
	}
	return err
}

// Do is Request for a reply that says nothing but ok.
func (c *Client) Do(ctx context.Context, kind string, fields Fields) error {
	_, err := c.Request(ctx, kind, fields)
	return err
}

// Create makes a room with the user as its host. settings may be nil, or hold
// name, seat_count, options, password, private and turn_seconds.
func (c *Client) Create(ctx context.Context, game string, settings Fields) (roomID string, err error) {
	fields := Fields{"game": game}
	maps.Copy(fields, settings)
	reply, err := c.Request(ctx, "create", fields)
	if err != nil {
		return "", err
	}
	return reply.RoomID, nil
}

// Join takes a seat in a room, and says that the user is ready.
func (c *Client) Join(ctx context.Context, roomID, password string) error {
	if err := c.Do(ctx, "join", Fields{"room_id": roomID, "password": password}); err != nil {
		return err
	}
	return c.Do(ctx, "ready", nil)
}

// Away goes to the hall, and keeps the user's seat.
func (c *Client) Away(ctx context.Context) error { return c.Do(ctx, "away", nil) }

// Return goes back to a seat that the user holds.
func (c *Client) Return(ctx context.Context, roomID string) error {
	return c.Do(ctx, "join", Fields{"room_id": roomID})
}

// MyGames is Server's, for this user.
func (c *Client) MyGames(ctx context.Context) (MyGames, error) { return c.server.MyGames(ctx, c.token) }

// Recap returns the steps of a game since a game time, such as a Table's SeenUntil.
// The first has the whole view as it was then.
func (c *Client) Recap(ctx context.Context, gameID string, since float64) ([]*Message, error) {
	var reply struct{ Steps []*Message }
	err := c.server.fetch(ctx, fmt.Sprintf("/api/replays/%s?since=%.3f", url.PathEscape(gameID), since), c.token, &reply, c.server.translateSteps)
	return reply.Steps, err
}

// Answer answers an ask, or with nil passes. It returns once the move is stored.
func (c *Client) Answer(ctx context.Context, askID string, value any) error {
	return c.Do(ctx, "answer", AnswerFields(askID, value))
}

// AnswerFields is the request that Answer makes, for Post.
func AnswerFields(askID string, value any) Fields {
	if value == nil {
		return Fields{"ask": askID, "pass": true}
	}
	return Fields{"ask": askID, "value": value}
}

// Undo takes back the user's latest answer.
func (c *Client) Undo(ctx context.Context) error { return c.Do(ctx, "undo", nil) }

// PassTo asks for the view of another seat of a shared device.
func (c *Client) PassTo(ctx context.Context, seat int) error {
	return c.Do(ctx, "pass_to", Fields{"seat": seat})
}

// Act sends an action for the user's own seat.
func (c *Client) Act(ctx context.Context, name string, value any) error {
	return c.Do(ctx, "act", Fields{"name": name, "value": value})
}

// Chat says something in a channel, or with "" in the usual one.
func (c *Client) Chat(ctx context.Context, channel, text string) error {
	return c.Do(ctx, "chat", Fields{"channel": channel, "text": text})
}
