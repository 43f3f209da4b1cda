//go:build !linux

package server

type rawCall struct{}

// writeWithoutWaiting writes nothing on this system, so every write is one that may wait.
func (*stream) writeWithoutWaiting([]byte) int { return 0 }

func (*stream) readWithoutWaiting([]byte) int { return 0 }

func (s *stream) read(b []byte) (int, error) { return s.Conn.Read(b) }
