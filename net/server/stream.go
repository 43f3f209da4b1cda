package server

import (
	"bufio"
	"encoding/binary"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"
)

// stream is the connection under a WebSocket. The sender frames its own messages on
// it, since gorilla/websocket makes a system call for each, and may wait in any.
type stream struct {
	net.Conn
	// raw is nil under TLS, where no write can be tried without waiting.
	raw    syscall.RawConn
	reader rawReader
	// mutex keeps the pongs and closes that gorilla/websocket writes out of a frame.
	mutex sync.Mutex
}

func (w *stream) Write(frame []byte) (int, error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.Conn.Write(frame)
}

// SetWriteDeadline ignores those that gorilla/websocket sets for a pong and leaves
// behind. The sender's timer ends a write that hangs.
func (*stream) SetWriteDeadline(time.Time) error { return nil }

// appendFrameHeader begins a final, unmasked frame of RFC 6455.
func appendFrameHeader(b []byte, opcode, length int) []byte {
	switch b = append(b, 0x80|byte(opcode)); {
	case length < 126:
		return append(b, byte(length))
	case length < 1<<16:
		return binary.BigEndian.AppendUint16(append(b, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(b, 127), uint64(length))
}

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
