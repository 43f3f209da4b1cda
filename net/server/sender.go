package server

import (
	"bufio"
	"math/rand/v2"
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
	owner   *Server
	stream  *stream
	flusher *flusher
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

func (s *sender) start(owner *Server, stream *stream) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.owner, s.stream, s.born = owner, stream, time.Now()
	s.flusher = owner.flushers[rand.IntN(len(owner.flushers))]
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
	s.pingDue = true
	s.wake()
	s.mutex.Unlock()
}

var processStart = time.Now()

// untilPing rounds to a beat that all sockets share, so that an idle server wakes
// a few times a second and not once for each of them.
func (s *sender) untilPing() time.Duration {
	every, now := s.owner.settings.PingEvery, time.Since(processStart)
	return (now + every).Round(every/100) - now
}

// Send queues a message.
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
	s.stream.Close()
}

func (s *sender) hasWork() bool { return len(s.queue) > 0 || s.pingDue || s.closeFrame != nil }

// wake gives out the turn to write, unless somebody has it.
func (s *sender) wake() {
	if s.writing {
		return
	}
	if s.writing = true; s.stream.raw != nil {
		s.flusher.add(s)
	} else {
		go s.write()
	}
}

var writeBuffers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// write sends what is queued until nothing is, waiting for the client as it must.
func (s *sender) write() {
	for sent := 0; ; {
		s.mutex.Lock()
		s.queuedBytes -= sent
		if !s.hasWork() {
			s.writing = false
			s.mutex.Unlock()
			return
		}
		messages, ping, closeFrame := s.queue, s.pingDue, s.closeFrame
		s.queue, s.pingDue, sent = nil, false, s.queuedBytes
		s.mutex.Unlock()
		if err := s.writeFrames(messages, ping, closeFrame); err != nil {
			s.drop()
			return
		}
		if closeFrame != nil {
			return
		}
	}
}

func (s *sender) writeFrames(messages [][]byte, ping bool, closeFrame []byte) error {
	s.stream.mutex.Lock()
	defer s.stream.mutex.Unlock()
	out := writeBuffers.Get().(*bufio.Writer)
	defer writeBuffers.Put(out)
	out.Reset(s.stream.Conn)
	defer out.Reset(nil)
	frame := func(opcode int, payload []byte) { // Flush returns any error
		_, _ = out.Write(appendFrameHeader(out.AvailableBuffer(), opcode, len(payload)))
		_, _ = out.Write(payload)
	}
	for _, message := range messages {
		frame(websocket.TextMessage, message)
	}
	if ping {
		frame(websocket.PingMessage, nil)
	}
	if closeFrame != nil {
		frame(websocket.CloseMessage, closeFrame)
	}
	return out.Flush()
}
