//go:build !unix

package server

// writeWithoutWaiting cannot be done here, so each socket's own goroutine writes.
func writeWithoutWaiting(uintptr, []byte) int { return 0 }
