package server

import (
	"sync"

	"github.com/gorilla/websocket"
)

// quickBytes is the most that a flusher sends for one socket.
const quickBytes = 32 << 10

// flusher writes for many sockets in turn, and never waits for one. What it cannot
// send at once goes to a goroutine of that socket's own, which costs far more.
type flusher struct {
	mutex   sync.Mutex
	due     []*sender
	running bool

	// These belong to the running goroutine.
	spare   []*sender
	frames  []byte
	written int
	attempt func(fd uintptr) bool
}

func newFlusher() *flusher {
	f := &flusher{}
	f.attempt = func(fd uintptr) bool {
		f.written = writeWithoutWaiting(fd, f.frames)
		return true
	}
	return f
}

func (f *flusher) add(s *sender) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.due = append(f.due, s); !f.running {
		f.running = true
		go f.run()
	}
}

func (f *flusher) run() {
	for {
		f.mutex.Lock()
		due := f.due
		if len(due) == 0 {
			f.running = false
			f.mutex.Unlock()
			return
		}
		f.due = f.spare[:0]
		f.mutex.Unlock()
		for _, s := range due {
			f.flush(s)
		}
		clear(due)
		f.spare = due
	}
}

// flush takes over a sender's turn to write, and ends it or passes it on.
func (f *flusher) flush(s *sender) {
	s.mutex.Lock()
	if s.closeFrame != nil || s.queuedBytes > quickBytes || !s.stream.mutex.TryLock() {
		s.mutex.Unlock()
		go s.write()
		return
	}
	f.frames, f.written = f.frames[:0], 0
	for _, message := range s.queue {
		f.frames = append(appendFrameHeader(f.frames, websocket.TextMessage, len(message)), message...)
	}
	if s.pingDue {
		f.frames = appendFrameHeader(f.frames, websocket.PingMessage, 0)
	}
	clear(s.queue)
	s.queue, s.queuedBytes, s.pingDue = s.queue[:0], 0, false
	if cap(s.queue) > 8 {
		s.queue = nil
	}
	s.mutex.Unlock()

	_ = s.stream.raw.Write(f.attempt) // after an error nothing is written, and the write below fails
	if f.written < len(f.frames) {
		rest := append([]byte(nil), f.frames[f.written:]...)
		go func() {
			_, err := s.stream.Conn.Write(rest)
			if s.stream.mutex.Unlock(); err != nil {
				s.drop()
			} else {
				s.write()
			}
		}()
		return
	}
	s.stream.mutex.Unlock()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.writing = false; s.hasWork() {
		s.wake()
	}
}
