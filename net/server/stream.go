package server

import (
	"bufio"
	"net"
	"net/http"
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
	return h.stream, buffers, err
}
