package server

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"
)

// closeWait is how long a client has to take the last frames and answer a close.
const closeWait = time.Second

// sender is the writing half of a socket. Frames are never dropped from a live
// connection: a reader too slow for the queue is cut off, and gets the whole view
// when it returns.
type sender struct {
	owner *Server
	out   *websocket.Conn
	wire  *corkedConn
	// heardAt is when the client last gave a sign of life, as time since born.
	born    time.Time
	heardAt atomic.Int64

	mutex       sync.Mutex
	queue       [][]byte
	queuedBytes int
	pingDue     bool
	closeFrame  []byte // not nil once closing; nothing is queued after it
	writing     bool
	timer       *time.Timer
}

func (s *sender) start(owner *Server, out *websocket.Conn, wire *corkedConn) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.owner, s.out, s.wire, s.born = owner, out, wire, time.Now()
	s.timer = time.AfterFunc(s.untilPing(), s.onTimer)
}

func (s *sender) heard() { s.heardAt.Store(int64(time.Since(s.born))) }

// onTimer pings, and ends a connection that is silent or slow to close. That also
// ends a write that hangs, so no read or write needs a deadline.
func (s *sender) onTimer() {
	settings := &s.owner.settings
	patience := settings.SilenceTimeout - (time.Since(s.born) - time.Duration(s.heardAt.Load()))
	s.mutex.Lock()
	if s.closeFrame != nil || patience <= 0 {
		s.mutex.Unlock()
		s.drop()
		return
	}
	s.timer.Reset(min(s.untilPing(), patience))
	idle := !s.writing
	s.pingDue, s.writing = true, true
	s.mutex.Unlock()
	if idle {
		s.write()
	}
}

var processStart = time.Now()

// untilPing rounds to a beat that all sockets share, so that an idle server wakes
// a few times a second and not once for each of them.
func (s *sender) untilPing() time.Duration {
	every, now := s.owner.settings.PingEvery, time.Since(processStart)
	return (now + every).Round(every/100) - now
}

// Send is engine.Conn's.
func (s *sender) Send(message []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.closeFrame != nil:
	case s.queuedBytes >= s.owner.settings.SendQueueBytes: // one message of any size fits an empty queue
		s.owner.metrics.slowReaders.Inc()
		s.queue = nil
		s.beginClose(websocket.CloseTryAgainLater, "too slow to keep up")
	default:
		s.queue, s.queuedBytes = append(s.queue, message), s.queuedBytes+len(message)
		s.wake()
	}
}

func (s *sender) closeWith(code int, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closeFrame == nil {
		s.beginClose(code, reason)
	}
}

func (s *sender) beginClose(code int, reason string) {
	s.closeFrame = websocket.FormatCloseMessage(code, reason)
	s.timer.Reset(closeWait)
	s.wake()
}

func (s *sender) isClosing() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.closeFrame != nil
}

// drop ends the connection now.
func (s *sender) drop() {
	s.mutex.Lock()
	s.closeFrame, s.queue = []byte{}, nil
	s.timer.Stop()
	s.mutex.Unlock()
	s.out.Close()
}

func (s *sender) wake() {
	if !s.writing {
		s.writing = true
		go s.write()
	}
}

// write sends all that is queued in one system call, until nothing is.
func (s *sender) write() {
	var batch [][]byte
	for sent := 0; ; {
		s.mutex.Lock()
		s.queuedBytes -= sent
		ping, closeFrame := s.pingDue, s.closeFrame
		if len(s.queue) == 0 && !ping && closeFrame == nil {
			s.writing = false
			s.mutex.Unlock()
			return
		}
		batch, s.queue, s.pingDue = s.queue, batch[:0], false
		s.mutex.Unlock()

		s.wire.cork()
		sent = 0
		// A failed write fails all later ones, and uncork too.
		for _, message := range batch {
			sent += len(message)
			_ = s.out.WriteMessage(websocket.TextMessage, message)
		}
		clear(batch)
		if ping {
			_ = s.out.WriteMessage(websocket.PingMessage, nil)
		}
		if closeFrame != nil {
			_ = s.out.WriteMessage(websocket.CloseMessage, closeFrame)
		}
		if err := s.wire.uncork(); err != nil {
			s.drop()
			return
		}
		if closeFrame != nil {
			return
		}
	}
}
