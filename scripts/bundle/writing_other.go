//go:build !linux

package bundle

// openForWriting cannot be told here, so quiet alone shows that a save is over.
func openForWriting(string) bool { return false }
