package server

import (
	"bufio"
	"net"
	"net/http"
	"sync/atomic"
	"syscall"
	"time"
)

// stream is the connection as gorilla/websocket sees it. The frames that it writes go
// to the sender, so a write never waits and several frames share one system call.
type stream struct {
	net.Conn
	// sender is nil during the handshake.
	sender *sender
	// raw is nil under TLS, where no write can be tried without waiting.
	raw            syscall.RawConn
	reader, writer rawCall
	// early is what a poller has read, and buffered is gorilla/websocket's reader.
	early    []byte
	buffered *bufio.Reader

	closed   atomic.Bool
	onClosed func()
}

// readBufferBytes is the least with which gorilla/websocket takes a reader as its own.
const readBufferBytes = 257

// Read is net.Conn's, for one goroutine.
func (s *stream) Read(b []byte) (int, error) {
	if len(s.early) == 0 {
		return s.read(b)
	}
	count := copy(b, s.early)
	s.early = s.early[count:]
	if len(s.early) == 0 {
		s.early = nil
	}
	return count, nil
}

// holdsInput says that bytes have left the socket which are not yet part of a message.
func (s *stream) holdsInput() bool { return len(s.early) > 0 || s.buffered.Buffered() > 0 }

func (s *stream) Close() error {
	err := s.Conn.Close()
	s.closed.Store(true)
	if s.onClosed != nil {
		s.onClosed()
	}
	return err
}

func (s *stream) Write(frame []byte) (int, error) {
	if s.sender == nil {
		return s.Conn.Write(frame)
	}
	s.sender.addFrame(frame)
	return len(frame), nil
}

// SetWriteDeadline does nothing: the sender's timer ends a write that hangs.
func (*stream) SetWriteDeadline(time.Time) error { return nil }

// streamHijacker hands the upgrader a stream.
type streamHijacker struct {
	http.ResponseWriter
	stream *stream
}

func (h *streamHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(h.ResponseWriter).Hijack()
	h.stream = &stream{Conn: conn}
	if tcp, plain := conn.(*net.TCPConn); plain && err == nil {
		h.stream.raw, err = tcp.SyscallConn()
	}
	if err == nil && buffers.Reader.Buffered() == 0 { // else the upgrader refuses it
		h.stream.buffered = bufio.NewReaderSize(h.stream, readBufferBytes)
		buffers = bufio.NewReadWriter(h.stream.buffered, buffers.Writer)
	}
	return h.stream, buffers, err
}
