//go:build unix

package server

import "syscall"

// writeWithoutWaiting returns how much a socket took. Go's are all non-blocking.
func writeWithoutWaiting(fd uintptr, b []byte) int {
	written, _ := syscall.Write(int(fd), b)
	return max(written, 0)
}
