//go:build !linux

package server

// poller lets no socket rest on this system, so each keeps a goroutine.
type poller struct{}

func (*poller) join(*socket) bool        { return false }
func (*poller) leave(*socket)            {}
func (*poller) watch(*socket, bool) bool { return false }
