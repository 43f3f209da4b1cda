package server

import (
	"io"
	"syscall"
	"unsafe"
)

// Go's sockets never block, so their calls can be raw. After any other call the runtime
// wakes its monitor thread, which on a quiet server costs more than a move's rules do.

// writeWithoutWaiting returns how much a socket took.
func writeWithoutWaiting(fd uintptr, b []byte) int {
	written, _, errno := syscall.RawSyscall(syscall.SYS_WRITE, fd, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
	if errno != 0 {
		return 0
	}
	return int(written)
}

// rawReader keeps the state of a read between its attempts, so that none allocates.
type rawReader struct {
	into    []byte
	count   uintptr
	errno   syscall.Errno
	attempt func(fd uintptr) (done bool)
}

func (r *rawReader) try(fd uintptr) bool {
	r.count, _, r.errno = syscall.RawSyscall(syscall.SYS_READ, fd, uintptr(unsafe.Pointer(&r.into[0])), uintptr(len(r.into)))
	return r.errno != syscall.EAGAIN
}

// Read is net.Conn's, for one goroutine.
func (w *stream) Read(b []byte) (int, error) {
	if w.raw == nil || len(b) == 0 {
		return w.Conn.Read(b)
	}
	r := &w.reader
	if r.attempt == nil {
		r.attempt = r.try
	}
	r.into = b
	err := w.raw.Read(r.attempt)
	switch r.into = nil; {
	case err != nil:
		return 0, err
	case r.errno != 0:
		return 0, r.errno
	case r.count == 0:
		return 0, io.EOF
	}
	return int(r.count), nil
}
