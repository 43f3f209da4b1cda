package server

import (
	"io"
	"syscall"
	"unsafe"
)

// rawCall reads or writes by a raw system call, which is safe as Go's sockets never block.
// An ordinary call wakes the runtime's monitor thread, and on a quiet server that costs
// more than a move's rules do. The arguments are kept here so that no call allocates.
type rawCall struct {
	bytes []byte
	count uintptr
	errno syscall.Errno
	// These are read and write, bound once.
	boundRead  func(fd uintptr) (done bool)
	boundWrite func(fd uintptr)
}

func (c *rawCall) call(trap, fd uintptr) {
	c.count, _, c.errno = syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(&c.bytes[0])), uintptr(len(c.bytes)))
}

func (c *rawCall) read(fd uintptr) bool {
	c.call(syscall.SYS_READ, fd)
	return c.errno != syscall.EAGAIN
}

func (c *rawCall) write(fd uintptr) { c.call(syscall.SYS_WRITE, fd) }

// writeWithoutWaiting returns how much the socket took, which is 0 after any error.
func (s *stream) writeWithoutWaiting(b []byte) int {
	if s.raw == nil || len(b) == 0 {
		return 0
	}
	c := &s.writer
	if c.boundWrite == nil {
		c.boundWrite = c.write
	}
	c.bytes = b
	err := s.raw.Control(c.boundWrite) // Write would also prepare to wait
	c.bytes = nil
	if err != nil || c.errno != 0 {
		return 0
	}
	return int(c.count)
}

// Read is net.Conn's, for one goroutine.
func (s *stream) Read(b []byte) (int, error) {
	if s.raw == nil || len(b) == 0 {
		return s.Conn.Read(b)
	}
	c := &s.reader
	if c.boundRead == nil {
		c.boundRead = c.read
	}
	c.bytes = b
	err := s.raw.Read(c.boundRead)
	c.bytes = nil
	switch {
	case err != nil:
		return 0, err
	case c.errno != 0:
		return 0, c.errno
	case c.count == 0:
		return 0, io.EOF
	}
	return int(c.count), nil
}
