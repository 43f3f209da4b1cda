// Package client is a Go client for a Moonhall server. It signs in, keeps the
// view patched and reconnects by itself. It imports nothing of the server.
package client

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"
)

// The errors after which a client stays closed.
var (
	ErrBadToken = errors.New("the token is unknown, expired or signed out")
	ErrReplaced = errors.New("this user has connected from somewhere else")
	ErrBanned   = errors.New("this user is banned")
	ErrClosed   = errors.New("the client is closed")
)

// Final says whether an error is one after which a client stays closed.
func Final(err error) bool {
	return errors.Is(err, ErrBadToken) || errors.Is(err, ErrReplaced) || errors.Is(err, ErrBanned) || errors.Is(err, ErrClosed)
}

// maxUnread is how many messages may wait for Next. Past it the client hangs up,
// and reconnects once they have been read.
const maxUnread = 10_000

var errUnread = errors.New("too many messages are waiting for Next")

// Options may all be left out.
type Options struct {
	// The pause before a reconnection doubles from MinBackoff (250 ms) to
	// MaxBackoff (10 s), and a random part of up to a half is taken off it.
	MinBackoff, MaxBackoff time.Duration
	// PingEvery (20 s) is the silence after which the server is pinged. After as
	// much again, the connection counts as lost.
	PingEvery time.Duration
	// Deliver gets each message in place of Next, for a program that keeps its own
	// State. Nothing is read while it runs, so it may Post but not Request or Close.
	Deliver func(*Message)
}

// Client is one user's connection. Next and State belong to one goroutine; the
// other methods may be called from any.
type Client struct {
	// State is what the messages that Next has returned add up to.
	State

	server  Server
	token   string
	options Options
	life    context.Context // its cause is the final error
	end     context.CancelCauseFunc
	done    chan struct{}

	mutex   sync.Mutex
	socket  *socket // nil while offline
	lastID  int64
	waiting map[int64]chan *Message
	unread  []*Message
	changed chan struct{} // closed when socket or unread changes; nil if nobody waits
}

// Connect returns once the server has welcomed a token's user. ctx bounds only
// that; from then on the client reconnects until Close or a final error.
func (s Server) Connect(ctx context.Context, token string, options Options) (*Client, error) {
	options.MinBackoff = cmp.Or(options.MinBackoff, 250*time.Millisecond)
	options.MaxBackoff = cmp.Or(options.MaxBackoff, 10*time.Second)
	options.PingEvery = cmp.Or(options.PingEvery, 20*time.Second)
	first, err := s.dial(ctx, token, options.PingEvery)
	if err != nil {
		return nil, err
	}
	c := &Client{server: s, token: token, options: options, socket: first, done: make(chan struct{}), waiting: map[int64]chan *Message{}}
	c.life, c.end = context.WithCancelCause(context.Background())
	_ = c.Apply(first.welcome) // only a step can fail
	go c.run(first)
	return c, nil
}

// Close hangs up for good. The user keeps their seat.
func (c *Client) Close() {
	c.end(ErrClosed)
	<-c.done
}

// Reconnect drops the connection, so that the next one brings the whole view.
func (c *Client) Reconnect() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.socket != nil {
		c.socket.close()
	}
}

// Next waits for a message, and applies it to State. It fails when ctx ends, and
// with a final error once the messages before that have been read.
func (c *Client) Next(ctx context.Context) (m *Message, err error) {
	err = c.await(ctx, func() bool {
		if len(c.unread) == 0 {
			return false
		}
		m, c.unread[0], c.unread = c.unread[0], nil, c.unread[1:]
		if len(c.unread) == 0 {
			c.notify()
		}
		return true
	})
	if err == nil && c.Apply(m) != nil {
		c.Reconnect()
	}
	return m, err
}

// Until calls Next until something holds.
func (c *Client) Until(ctx context.Context, holds func() bool) (err error) {
	for err == nil && !holds() {
		_, err = c.Next(ctx)
	}
	return err
}

// await waits until ready, which runs under the mutex, returns true.
func (c *Client) await(ctx context.Context, ready func() bool) error {
	for {
		c.mutex.Lock()
		ended := context.Cause(c.life)
		if ready() {
			c.mutex.Unlock()
			return nil
		}
		if c.changed == nil {
			c.changed = make(chan struct{})
		}
		changed := c.changed
		c.mutex.Unlock()
		if ended != nil {
			return ended
		}
		select {
		case <-changed:
		case <-c.life.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Client) notify() {
	if c.changed != nil {
		close(c.changed)
		c.changed = nil
	}
}

func (c *Client) run(s *socket) {
	defer close(c.done)
	backoff := c.options.MinBackoff
	for {
		connected := time.Now()
		err := c.serve(s)
		// A server that welcomes and then hangs up is not hurried either.
		if time.Since(connected) > c.options.MaxBackoff {
			backoff = c.options.MinBackoff
		}
		for first := true; err != nil; first = false {
			err = cmp.Or(context.Cause(c.life), err)
			if first || Final(err) {
				c.deliver(&Message{Type: Disconnected, Received: time.Now(), Err: err})
			}
			if Final(err) {
				c.end(err)
				return
			}
			select {
			case <-time.After(backoff - rand.N(backoff/2+1)):
			case <-c.life.Done():
			}
			backoff = min(2*backoff, c.options.MaxBackoff)
			err = c.await(c.life, func() bool { return len(c.unread) < maxUnread })
			if err == nil {
				s, err = c.server.dial(c.life, c.token, c.options.PingEvery)
			}
		}
	}
}

// serve reads a socket to its end.
func (c *Client) serve(s *socket) (err error) {
	defer context.AfterFunc(c.life, s.close)()
	c.use(s)
	defer c.use(nil)
	defer s.close()
	for m := s.welcome; err == nil; m, err = s.read() {
		if !c.deliver(m) {
			return errUnread
		}
	}
	return err
}

func (c *Client) use(s *socket) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.socket = s
	if s == nil {
		for _, reply := range c.waiting {
			close(reply)
		}
		clear(c.waiting)
	}
	c.notify()
}

// deliver returns whether there is room for more.
func (c *Client) deliver(m *Message) bool {
	c.mutex.Lock()
	reply, awaited := c.waiting[m.ID]
	switch {
	case awaited:
		delete(c.waiting, m.ID)
		reply <- m
	case c.options.Deliver == nil:
		c.unread = append(c.unread, m)
		c.notify()
	}
	room := len(c.unread) < maxUnread
	c.mutex.Unlock()
	if !awaited && c.options.Deliver != nil {
		c.options.Deliver(m)
	}
	return room
}
