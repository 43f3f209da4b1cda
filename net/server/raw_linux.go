package server

import (
	"io"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// rawCall reads or writes by a raw system call, which is safe as Go's sockets never block.
// An ordinary call wakes the runtime's monitor thread, and on a quiet server that costs
// more than a move's rules do. The arguments are kept here so that no call allocates.
type rawCall struct {
	bytes []byte
	count uintptr
	errno syscall.Errno
	// These are bound once.
	boundRead func(fd uintptr) (done bool)
	boundTry  func(fd uintptr)
}

// call is for sendto and recvfrom, which skip the checks that a file needs.
func (c *rawCall) call(trap, fd uintptr) {
	c.count, _, c.errno = unix.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(&c.bytes[0])), uintptr(len(c.bytes)), unix.MSG_NOSIGNAL, 0, 0)
}

func (c *rawCall) read(fd uintptr) bool {
	c.call(unix.SYS_RECVFROM, fd)
	return c.errno != syscall.EAGAIN
}

// try returns how many bytes were moved at once, which is 0 after any error.
func (c *rawCall) try(raw syscall.RawConn, trap uintptr, b []byte) int {
	if raw == nil || len(b) == 0 {
		return 0
	}
	if c.boundTry == nil {
		c.boundTry = func(fd uintptr) { c.call(trap, fd) }
	}
	c.bytes = b
	err := raw.Control(c.boundTry) // Read and Write would also prepare to wait
	c.bytes = nil
	if err != nil || c.errno != 0 {
		return 0
	}
	return int(c.count)
}

func (s *stream) writeWithoutWaiting(b []byte) int { return s.writer.try(s.raw, unix.SYS_SENDTO, b) }

func (s *stream) readWithoutWaiting(b []byte) int { return s.reader.try(s.raw, unix.SYS_RECVFROM, b) }

func (s *stream) read(b []byte) (int, error) {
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
