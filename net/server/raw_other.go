//go:build !linux

package server

type rawCall struct{}

// writeWithoutWaiting writes nothing on this system, so every write is one that may wait.
func (*stream) writeWithoutWaiting([]byte) int { return 0 }
