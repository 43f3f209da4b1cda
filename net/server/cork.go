package server

import (
	"bufio"
	"net"
	"net/http"
	"sync"
	"time"
)

// corkedConn gathers the frames that are written while it is corked, where
// gorilla/websocket would make a system call for each.
type corkedConn struct {
	net.Conn
	// mutex is needed because the reading goroutine writes pongs.
	mutex  sync.Mutex
	buffer *bufio.Writer // nil unless corked
}

var corkBuffers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 4<<10) }}

func (c *corkedConn) Write(b []byte) (int, error) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.buffer != nil {
		return c.buffer.Write(b)
	}
	return c.Conn.Write(b)
}

// SetWriteDeadline skips the clearing that gorilla/websocket does before every
// frame. The sender's timer ends a write that hangs.
func (c *corkedConn) SetWriteDeadline(time.Time) error { return nil }

func (c *corkedConn) cork() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.buffer = corkBuffers.Get().(*bufio.Writer)
	c.buffer.Reset(c.Conn)
}

func (c *corkedConn) uncork() error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	err := c.buffer.Flush()
	c.buffer.Reset(nil)
	corkBuffers.Put(c.buffer)
	c.buffer = nil
	return err
}

// corkingWriter hands the upgrader a corkedConn.
type corkingWriter struct {
	http.ResponseWriter
	conn *corkedConn
}

func (w *corkingWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	w.conn = &corkedConn{Conn: conn}
	return w.conn, buffers, err
}
