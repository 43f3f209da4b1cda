package server

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/wire"
)

// maxRefusedInARow is how many messages in a row may be refused for their rate before
// the connection is closed.
const maxRefusedInARow = 200

var (
	errNotUTF8 = &engine.Refusal{Code: protocol.CodeBadMessage, Message: "the message is not valid UTF-8"}
	errBinary  = &engine.Refusal{Code: protocol.CodeBadMessage, Message: "binary frames are not accepted; send JSON in a text frame"}
)

// socket is one WebSocket. One goroutine at a time reads it, and its sender writes.
type socket struct {
	address  string
	language string
	// sandboxed says that a game's own page opened it.
	sandboxed bool
	// scope is nil for a user's token. It is set before the hall knows the socket.
	scope *roomScope
	sender
	rest
	// counted says that the server has it among its sockets.
	counted bool

	// These belong to the reading goroutine.
	connection    engine.Connection // nil before hello
	releaseToken  func()
	refusedInARow int
	helloTimer    *time.Timer
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	hijacker := &streamHijacker{ResponseWriter: w}
	ws, err := s.upgrader.Upgrade(hijacker, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	c := &socket{address: s.addressOf(r), language: languageOf(r), sandboxed: isSandboxed(r)}
	hijacker.stream.onClosed = c.onClosed
	c.start(s, ws, hijacker.stream)
	ws.SetPingHandler(c.answerPing)
	ws.SetPongHandler(func(string) error { c.noteHeard(); return nil })
	c.helloTimer = time.AfterFunc(s.settings.HelloTimeout, c.missHello)
	if err := s.addSocket(c); err != nil {
		c.refuseAndClose(err, websocket.CloseTryAgainLater)
	} else if p := &s.pollers[rand.IntN(len(s.pollers))]; p.join(c) {
		c.poller = p
	}
	// Returning frees the HTTP server's buffers and its deep stack.
	if !c.tryToRest() {
		go c.read(nil)
	}
}

func (c *socket) missHello() {
	defer c.recoverPanic()
	c.refuseAndClose(&engine.Refusal{
		Code: protocol.CodeBadMessage, Message: fmt.Sprintf("there was no hello within %v", c.server.settings.HelloTimeout),
	}, websocket.ClosePolicyViolation)
}

func (s *Server) addSocket(c *socket) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch limits := s.settings; {
	case s.closed:
		return &engine.Refusal{Code: "unavailable", Message: "the server is shutting down"}
	case len(s.sockets) >= limits.MaxConnections:
		return &engine.Refusal{Code: wire.CodeFull, Message: fmt.Sprintf("the server is full: it has %d connections", limits.MaxConnections)}
	case s.byAddress[c.address] >= limits.MaxConnectionsPerAddress && !limits.NoRateLimits:
		return &engine.Refusal{Code: wire.CodeFull, Message: fmt.Sprintf("your address's share is full: it has %d connections", limits.MaxConnectionsPerAddress)}
	}
	s.sockets[c], c.counted = struct{}{}, true
	s.byAddress[c.address]++
	s.open.Add(1)
	return nil
}

func (s *Server) removeSocket(c *socket) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	delete(s.sockets, c)
	s.byAddress[c.address]--
	if s.byAddress[c.address] == 0 {
		delete(s.byAddress, c.address)
	}
	s.open.Done()
}

func (s *Server) socketCount() int {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return len(s.sockets)
}

// message is one that a client has sent.
type message struct {
	kind int
	bytes.Buffer
	limited io.LimitedReader
}

var messages = sync.Pool{New: func() any { return new(message) }}

func (m *message) release() {
	m.Reset()
	m.limited.R = nil
	messages.Put(m)
}

// next gives no message after a close frame has gone out. Those are read all the same,
// so that the client gets that frame and not a reset.
func (c *socket) next() (*message, error) {
	kind, frame, err := c.ws.NextReader()
	if err != nil || c.isClosing() {
		return nil, err
	}
	c.noteHeard()
	m := messages.Get().(*message)
	// This is the read limit. SetReadLimit would close without saying why.
	m.kind, m.limited = kind, io.LimitedReader{R: frame, N: int64(c.server.settings.MaxMessageBytes) + 1}
	if _, err := m.ReadFrom(&m.limited); err != nil {
		m.release()
		return nil, err
	}
	return m, nil
}

// read serves messages until the socket rests or ends. The first may have been read already.
func (c *socket) read(first *message) {
	if c.readUntilRest(first) {
		return
	}
	if c.helloTimer != nil {
		c.helloTimer.Stop()
	}
	c.end()
	c.disconnect()
	if c.poller != nil {
		c.poller.leave(c)
	}
	if c.counted {
		c.server.removeSocket(c)
	}
}

func (c *socket) readUntilRest(m *message) (rests bool) {
	defer c.recoverPanic()
	for err := error(nil); err == nil; m, err = c.next() {
		if m == nil {
			continue
		}
		c.receive(m)
		if c.connection != nil {
			c.helloTimer = nil
		}
		m.release()
		if c.tryToRest() {
			return true
		}
	}
	return false
}

func (c *socket) disconnect() {
	defer c.recoverPanic()
	if c.releaseToken != nil {
		c.releaseToken()
	}
	if c.connection != nil {
		c.connection.Disconnect()
	}
}

func (c *socket) receive(m *message) {
	switch limit := c.server.settings.MaxMessageBytes; {
	case c.receivePlainAnswer(m):
	case m.Len() > limit:
		c.refuseAndClose(&engine.Refusal{
			Code: protocol.CodeTooLarge, Message: fmt.Sprintf("the message is over the limit of %d bytes", limit),
		}, websocket.CloseMessageTooBig)
	case m.kind != websocket.TextMessage:
		c.onDeepStack(func() { c.serve(protocol.Request{}, errBinary, c.helloTimer) })
	case !utf8.Valid(m.Bytes()):
		c.refuseAndClose(errNotUTF8, websocket.CloseInvalidFramePayloadData)
	default:
		c.onDeepStack(func() {
			request, err := protocol.Decode(m.Bytes())
			c.serve(request, err, c.helloTimer)
		})
	}
}

// receivePlainAnswer never waits, and says whether the message was one.
func (c *socket) receivePlainAnswer(m *message) bool {
	if c.connection == nil || m.kind != websocket.TextMessage || m.Len() > c.server.settings.MaxMessageBytes || !utf8.Valid(m.Bytes()) {
		return false
	}
	answer, plain := protocol.DecodePlainAnswer(m.Bytes())
	if plain {
		c.answer(answer)
	}
	return plain
}

// onDeepStack runs work that calls deep. A stack does not shrink soon after that, so a socket
// that cannot rest, and keeps its reader's for as long as it lasts, waits for a new goroutine.
func (c *socket) onDeepStack(work func()) {
	if c.poller != nil {
		defer c.recoverPanic()
		work()
		return
	}
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer c.recoverPanic()
		work()
	}()
	<-done
}

func (c *socket) refuseAndClose(err error, closeCode int) {
	refusal := c.server.refusalFor(err)
	c.enqueue(protocol.Error(nil, protocol.RefusalIn(c.language, refusal)))
	c.closeWith(closeCode, refusal.Code)
}

// Send is online.Conn's.
func (c *socket) Send(message []byte) {
	if c.scope != nil {
		switch c.scope.judge(message) {
		case signOut:
			c.Close(online.SignedOut)
			return
		case withhold:
			return
		case deliver:
		}
	}
	c.enqueue(protocol.MessageIn(c.language, message))
}

// Close is online.Conn's.
func (c *socket) Close(reason online.CloseReason) {
	switch reason {
	case online.SignedOut:
		c.closeWith(wire.CloseBadToken, "signed out")
	case online.Replaced:
		c.closeWith(wire.CloseReplaced, "replaced by a newer connection")
	case online.Banned:
		c.closeWith(wire.CloseBanned, "banned")
	default:
		c.closeWith(websocket.CloseServiceRestart, "the server is restarting")
	}
}
