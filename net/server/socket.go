package server

import (
	"bytes"
	"fmt"
	"io"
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

// socket is one WebSocket. One goroutine reads it, and its sender writes.
type socket struct {
	address  string
	language string
	// sandboxed says that a game's own page opened it.
	sandboxed bool
	// scope is nil for a user's token. It is set before the hall knows the socket.
	scope *roomScope
	sender

	// These belong to the reading goroutine.
	connection    engine.Connection // nil before hello
	releaseToken  func()
	refusedInARow int
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	hijacker := &streamHijacker{ResponseWriter: w}
	ws, err := s.upgrader.Upgrade(hijacker, r, nil)
	if err != nil {
		return // Upgrade has answered
	}
	c := &socket{address: s.addressOf(r), language: languageOf(r), sandboxed: isSandboxed(r)}
	c.start(s, ws, hijacker.stream)
	if err := s.addSocket(c); err != nil {
		c.refuseAndClose(err, websocket.CloseTryAgainLater)
		c.read()
		return
	}
	// Returning frees the HTTP server's buffers and its deep stack.
	go func() {
		defer s.removeSocket(c)
		c.read()
	}()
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
	s.sockets[c] = struct{}{}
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

var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// read serves messages until the connection ends. After a close frame has gone
// out it discards them, so that the client gets that frame and not a reset.
func (c *socket) read() {
	timeout := c.server.settings.HelloTimeout
	hello := time.AfterFunc(timeout, func() {
		defer c.recoverPanic()
		c.refuseAndClose(&engine.Refusal{
			Code: protocol.CodeBadMessage, Message: fmt.Sprintf("there was no hello within %v", timeout),
		}, websocket.ClosePolicyViolation)
	})
	defer c.disconnect()
	defer c.end()
	defer hello.Stop()
	defer c.recoverPanic()
	c.ws.SetPingHandler(c.answerPing)
	c.ws.SetPongHandler(func(string) error { c.noteHeard(); return nil })
	for {
		kind, frame, err := c.ws.NextReader()
		if err != nil {
			return
		}
		if c.isClosing() {
			continue
		}
		c.noteHeard()
		buffer := readBuffers.Get().(*bytes.Buffer)
		buffer.Reset()
		// This is the read limit. SetReadLimit would close without saying why.
		_, err = buffer.ReadFrom(io.LimitReader(frame, int64(c.server.settings.MaxMessageBytes)+1))
		if err == nil {
			c.receive(kind, buffer.Bytes(), hello)
		}
		readBuffers.Put(buffer)
	}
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

func (c *socket) receive(kind int, message []byte, hello *time.Timer) {
	switch limit := c.server.settings.MaxMessageBytes; {
	case len(message) > limit:
		c.refuseAndClose(&engine.Refusal{
			Code: protocol.CodeTooLarge, Message: fmt.Sprintf("the message is over the limit of %d bytes", limit),
		}, websocket.CloseMessageTooBig)
	case kind != websocket.TextMessage:
		c.onNewStack(func() { c.serve(protocol.Request{}, errBinary, hello) })
	case !utf8.Valid(message):
		c.refuseAndClose(errNotUTF8, websocket.CloseInvalidFramePayloadData)
	default:
		if answer, plain := protocol.DecodePlainAnswer(message); plain && c.connection != nil {
			c.answer(answer)
			return
		}
		c.onNewStack(func() {
			request, err := protocol.Decode(message)
			c.serve(request, err, hello)
		})
	}
}

// onNewStack runs work on a new goroutine and waits for it. A stack does not shrink
// soon after deep calls, and each connection keeps its reader's for as long as it lasts.
func (c *socket) onNewStack(work func()) {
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
