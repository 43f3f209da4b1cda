package server

import (
	"bytes"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gorilla/websocket"

	"github.com/moonhall/moonhall/scheduler"
)

const (
	// closeWait is how long a client has to take the last frames and answer a close.
	closeWait = time.Second
	// batchBytes bounds the messages of one write, unless there is only one.
	batchBytes = 32 << 10
)

// sender is the writing half of a socket. Messages wait in its queue, where sockets
// share their bytes, until flush has gorilla/websocket frame them and writes the frames.
// None is dropped from a live connection: a client that reads too slowly is cut off,
// and gets the whole view when it returns.
type sender struct {
	server  *Server
	ws      *websocket.Conn
	stream  *stream
	flusher *flusher
	// heardAt is when the client last sent anything, as time since processStart.
	heardAt atomic.Int64

	mutex       sync.Mutex
	queue       [][]byte
	queuedBytes int
	pingDue     bool
	closeDue    []byte // the payload of a close frame that follows the queue
	frames      *bytes.Buffer
	state       senderState
	// flushing is true from when a flush is scheduled until its write has ended.
	flushing bool
	timer    *time.Timer
	// checkDue is when the timer should next check for silence, as time since processStart.
	checkDue time.Duration
}

type senderState int

const (
	open senderState = iota
	// closing takes no more messages, and waits for the client to answer a close.
	closing
	// ending closes the connection once the last frames are written.
	ending
)

var (
	processStart = time.Now()
	frameBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

func (s *sender) start(server *Server, ws *websocket.Conn, stream *stream) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.server, s.ws, s.stream, stream.sender = server, ws, stream, s
	s.flusher = &server.flushers[rand.IntN(len(server.flushers))]
	s.noteHeard()
	s.checkDue = time.Since(processStart) + s.untilPing()
	s.timer = time.AfterFunc(s.untilPing(), s.onTimer)
}

func (s *sender) noteHeard() { s.heardAt.Store(int64(time.Since(processStart))) }

// onTimer pings, or drops a connection that is silent or slow to close. That also
// ends a write that hangs, so no read or write needs a deadline.
func (s *sender) onTimer() {
	defer s.recoverPanic()
	if !s.pingIfAlive() {
		s.drop()
	}
}

func (s *sender) pingIfAlive() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	now := time.Since(processStart)
	if now-s.checkDue >= scheduler.MinFreeze { // the silence was the server's own
		s.noteHeard()
	}
	remaining := s.server.settings.SilenceTimeout - (now - time.Duration(s.heardAt.Load()))
	if s.state != open || remaining <= 0 {
		return false
	}
	wait := min(s.untilPing(), remaining)
	s.checkDue = now + wait
	s.timer.Reset(wait)
	s.pingDue = true
	s.scheduleFlush()
	return true
}

// untilPing rounds to times that all sockets share, so that an idle server wakes
// a few times a second and not once for each of them.
func (s *sender) untilPing() time.Duration {
	every, now := s.server.settings.PingEvery, time.Since(processStart)
	return (now + every).Round(every/100) - now
}

// enqueue does not wait.
func (s *sender) enqueue(message []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	switch {
	case s.state != open:
	case s.queuedBytes >= s.server.settings.SendQueueBytes: // one message of any size fits an empty queue
		s.server.metrics.slowReaders.Inc()
		s.queue, s.queuedBytes = nil, 0
		s.beginClose(websocket.CloseTryAgainLater, "too slow to keep up")
	default:
		s.queue = append(s.queue, message)
		s.queuedBytes += len(message)
		s.scheduleFlush()
	}
}

// addFrame takes what gorilla/websocket writes: the messages that flush gives it, and
// its own answers to pings and closes.
func (s *sender) addFrame(frame []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.frames == nil {
		s.frames = frameBuffers.Get().(*bytes.Buffer)
	}
	s.frames.Write(frame)
	s.scheduleFlush()
}

// answerPing skips the pong while earlier frames pile up unwritten.
// Otherwise a client that pings and never reads would fill the server's memory.
func (s *sender) answerPing(payload string) error {
	s.mutex.Lock()
	piledUp := s.frames != nil && s.frames.Len() > s.server.settings.SendQueueBytes
	s.mutex.Unlock()
	if !piledUp {
		_ = s.ws.WriteControl(websocket.PongMessage, []byte(payload), time.Time{}) // fails only after a close
	}
	return nil
}

// closeWith sends a close frame after what is queued.
func (s *sender) closeWith(code int, reason string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.state == open {
		s.beginClose(code, reason)
	}
}

func (s *sender) beginClose(code int, reason string) {
	s.state, s.closeDue = closing, websocket.FormatCloseMessage(code, reason)
	s.timer.Reset(closeWait)
	s.scheduleFlush()
}

func (s *sender) isClosing() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.state != open
}

// end closes the connection once the flush under way is done, as that may hold a close frame.
func (s *sender) end() {
	s.mutex.Lock()
	s.state = ending
	s.timer.Reset(closeWait)
	flushing := s.flushing
	s.mutex.Unlock()
	if !flushing {
		s.drop()
	}
}

// drop closes the connection now. Under TLS that may wait.
func (s *sender) drop() {
	s.mutex.Lock()
	s.state, s.queue, s.queuedBytes = ending, nil, 0
	s.timer.Stop()
	s.mutex.Unlock()
	s.stream.Close()
}

// recoverPanic is deferred by each goroutine that works for a socket, so that a
// panic ends that socket and not the process.
func (s *sender) recoverPanic() {
	if cause := recover(); cause != nil {
		s.server.log.Error("a socket was closed after a panic", "panic", cause, "stack", string(debug.Stack()))
		s.closeWith(websocket.CloseInternalServerErr, "the server's log says why")
	}
}

// scheduleFlush needs the mutex.
func (s *sender) scheduleFlush() {
	if s.flushing {
		return
	}
	s.flushing = true
	if s.queuedBytes > batchBytes {
		go s.flush() // the flusher's other sockets need not wait for a large message
	} else {
		s.flusher.add(s)
	}
}

// flush writes one batch, and never waits for the client. What the socket does not
// take at once is left to a new goroutine.
func (s *sender) flush() {
	defer s.recoverPanic()
	frames := s.frameBatch()
	frames.Next(s.stream.writeWithoutWaiting(frames.Bytes()))
	if frames.Len() == 0 {
		s.finishFlush(frames)
		return
	}
	go func() {
		defer s.recoverPanic()
		if _, err := frames.WriteTo(s.stream.Conn); err != nil {
			s.drop()
			return
		}
		s.finishFlush(frames)
	}()
}

// frameBatch frames the next batch, and takes all the frames that wait.
func (s *sender) frameBatch() *bytes.Buffer {
	messages, ping, closePayload := s.takeBatch()
	// These writes come back to addFrame. They fail only after a close frame, which nothing may follow.
	for _, message := range messages {
		_ = s.ws.WriteMessage(websocket.TextMessage, message)
	}
	if ping {
		_ = s.ws.WriteMessage(websocket.PingMessage, nil)
	}
	if closePayload != nil {
		_ = s.ws.WriteMessage(websocket.CloseMessage, closePayload)
	}
	clear(messages)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.queue) == 0 && cap(messages) <= 8 {
		s.queue = messages[:0] // saves an allocation for each move
	}
	frames := s.frames
	s.frames = nil
	if frames == nil {
		return new(bytes.Buffer)
	}
	return frames
}

func (s *sender) takeBatch() (messages [][]byte, ping bool, closePayload []byte) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	count, size := 0, 0
	for count < len(s.queue) && (count == 0 || size+len(s.queue[count]) <= batchBytes) {
		size += len(s.queue[count])
		count++
	}
	s.queuedBytes -= size
	ping, s.pingDue = s.pingDue, false
	if count < len(s.queue) {
		messages, s.queue = s.queue[:count:count], s.queue[count:]
		return messages, ping, nil
	}
	messages, s.queue = s.queue, nil
	closePayload, s.closeDue = s.closeDue, nil
	return messages, ping, closePayload
}

func (s *sender) finishFlush(written *bytes.Buffer) {
	if written.Cap() <= 2*batchBytes {
		written.Reset()
		frameBuffers.Put(written)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.flushing = false
	switch {
	case len(s.queue) > 0 || s.pingDue || s.closeDue != nil || s.frames != nil:
		s.scheduleFlush()
	case s.state == ending:
		s.timer.Reset(0) // the timer drops it, since a flusher must not wait
	}
}
