package client

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/wire"
)

// networkTimeout bounds a greeting, and a write.
const networkTimeout = 20 * time.Second

var finalCloseCodes = map[int]error{wire.CloseBadToken: ErrBadToken, wire.CloseReplaced: ErrReplaced, wire.CloseBanned: ErrBanned}

var writeBuffers sync.Pool

// socket is one WebSocket, from its welcome to its end.
type socket struct {
	ws      *websocket.Conn
	welcome *Message
	// interpreter is nil unless games are translated.
	interpreter *interpreter
	writing     sync.Mutex
	// silences counts the checks since the server was last heard.
	silences atomic.Int32
	closed   atomic.Bool
}

func (s Server) dial(ctx context.Context, token string, pingEvery time.Duration) (*socket, error) {
	ctx, cancel := context.WithTimeout(ctx, networkTimeout)
	defer cancel()
	dialer := websocket.Dialer{Proxy: http.ProxyFromEnvironment, ReadBufferSize: 1024, WriteBufferPool: &writeBuffers}
	if t, ok := s.HTTP.Transport.(*http.Transport); ok {
		dialer.Proxy, dialer.NetDialContext = t.Proxy, t.DialContext
		dialer.TLSClientConfig = t.TLSClientConfig.Clone()
		if t.TLSClientConfig != nil {
			dialer.TLSClientConfig.NextProtos = nil // the transport adds HTTP/2, which has no upgrade
		}
	}
	ws, response, err := dialer.DialContext(ctx, "ws"+strings.TrimPrefix(s.URL, "http")+"/ws", s.header())
	if response != nil {
		defer response.Body.Close()
	}
	if errors.Is(err, websocket.ErrBadHandshake) {
		return nil, s.refusal(response)
	}
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(maxMessageBytes)
	c := &socket{ws: ws}
	if s.Translate != nil {
		c.interpreter = &interpreter{server: s}
	}
	ws.SetPongHandler(func(string) error { c.silences.Store(0); return nil })
	defer context.AfterFunc(ctx, c.close)()
	if err := c.greet(token); err != nil {
		c.close()
		return nil, errors.Join(ctx.Err(), err)
	}
	c.watch(pingEvery)
	return c, nil
}

func (s *socket) greet(token string) error {
	hello, _ := json.Marshal(Fields{"type": "hello", "token": token}) // strings always marshal
	// If this fails, the server has hung up, and reading tells why.
	_ = s.write(hello)
	var refusal error
	for {
		m, err := s.read()
		switch {
		case err != nil && refusal != nil && !Final(err):
			return refusal
		case err != nil:
			return err
		case m.Type == "welcome":
			s.welcome = m
			return nil
		}
		refusal = m.Err
	}
}

// watch ends a connection that has died without a word.
func (s *socket) watch(every time.Duration) {
	time.AfterFunc(every, func() {
		switch silences := s.silences.Add(1); {
		case s.closed.Load() || silences > 2:
			s.close()
			return
		case silences == 2:
			_ = s.ws.WriteControl(websocket.PingMessage, nil, time.Now().Add(every)) // no pong will come
		}
		s.watch(every)
	})
}

func (s *socket) read() (*Message, error) {
	_, raw, err := s.ws.ReadMessage()
	if closed, ok := errors.AsType[*websocket.CloseError](err); ok && finalCloseCodes[closed.Code] != nil {
		return nil, finalCloseCodes[closed.Code]
	}
	if err != nil {
		return nil, err
	}
	s.silences.Store(0)
	received, stale := time.Now(), false
	if s.interpreter != nil {
		raw, stale, err = s.interpreter.translate(raw)
		if err != nil {
			return nil, err
		}
	}
	if stale {
		s.close()
	}
	return decodeMessage(raw, received)
}

func (s *socket) write(message []byte) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	_ = s.ws.SetWriteDeadline(time.Now().Add(networkTimeout)) // always nil
	return s.ws.WriteMessage(websocket.TextMessage, message)
}

func (s *socket) close() {
	s.closed.Store(true)
	s.ws.Close()
}
