//go:build !linux

package bundle

// writers cannot be known here, so quiet alone shows that a save is over.
type writers struct{}

func newWriters() (*writers, error)           { return &writers{}, nil }
func (*writers) close() error                 { return nil }
func (*writers) rearm(add func() error) error { return add() }
func (*writers) addFolder(string) error       { return nil }
func (*writers) catchUp()                     {}
func (*writers) areWriting(string) bool       { return false }
