//go:build !linux

package server

// writeWithoutWaiting is not tried here, so each socket's own goroutine writes.
func writeWithoutWaiting(uintptr, []byte) int { return 0 }

type rawReader struct{}
