package server

import (
	"bytes"
	"encoding/binary"
	"sync/atomic"
)

// rest lets a socket do without a goroutine between its messages. Its poller then reads it,
// and passes on plain answers. For all else, and all that may wait, it gets a goroutine again.
type rest struct {
	// poller is nil for a socket that cannot rest.
	poller *poller
	fd     int32
	// Whoever changes resting from true has the socket's reading half.
	resting atomic.Bool
}

// tryToRest says whether the calling goroutine has given up the reading half.
func (c *socket) tryToRest() bool {
	if c.poller == nil || c.stream.holdsInput() || c.isClosing() || !c.poller.watch(c, true) {
		return false
	}
	c.resumeRest()
	return true
}

func (c *socket) resumeRest() {
	c.resting.Store(true)
	if c.stream.closed.Load() {
		c.onClosed()
	}
}

// onClosed lets a resting socket find that it has ended, which no poller is told.
func (c *socket) onClosed() {
	if c.resting.CompareAndSwap(true, false) {
		go c.read(nil)
	}
}

// onReadable is for a poller that has taken the reading half, and lends its buffer. It never waits.
func (c *socket) onReadable(buffer []byte) {
	first, served := c.serveArrived(buffer[:c.stream.readWithoutWaiting(buffer)])
	if served {
		c.resumeRest()
		return
	}
	c.stream.early = bytes.Clone(c.stream.early)
	c.poller.watch(c, false)
	go c.read(first)
}

// serveArrived may leave a message that it has read, or the bytes, to a goroutine.
func (c *socket) serveArrived(arrived []byte) (unserved *message, served bool) {
	defer c.recoverPanic()
	if isEmptyPong(arrived) { // gorilla/websocket would go on to wait for a message
		c.noteHeard()
		return nil, true
	}
	c.stream.early = arrived
	if !isOneText(arrived) || c.isClosing() {
		return nil, false
	}
	m, _ := c.next()
	if m == nil || !c.receivePlainAnswer(m) {
		return m, false
	}
	m.release()
	return nil, true
}

// These begin a client's frame, by section 5.2 of RFC 6455. A mask of four bytes follows the length.
const (
	wholeText, wholePong = 0x81, 0x8a
	masked, longLength   = 0x80, 126
)

func isEmptyPong(b []byte) bool { return len(b) == 6 && b[0] == wholePong && b[1] == masked }

// isOneText says that the bytes are exactly one text message, so that reading it cannot wait.
func isOneText(b []byte) bool {
	if len(b) < 8 || b[0] != wholeText || b[1] < masked {
		return false
	}
	length := int(b[1] - masked)
	return length < longLength && len(b) == 6+length || length == longLength && len(b) == 8+int(binary.BigEndian.Uint16(b[2:]))
}
