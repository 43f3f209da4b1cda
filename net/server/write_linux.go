package server

import (
	"syscall"
	"unsafe"
)

// writeWithoutWaiting returns how much a socket took. Go's are all non-blocking, so
// the call is raw: the runtime would otherwise hand the core to another thread.
func writeWithoutWaiting(fd uintptr, b []byte) int {
	written, _, errno := syscall.RawSyscall(syscall.SYS_WRITE, fd, uintptr(unsafe.Pointer(unsafe.SliceData(b))), uintptr(len(b)))
	if errno != 0 {
		return 0
	}
	return int(written)
}
