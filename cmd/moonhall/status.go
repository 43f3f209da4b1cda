package main

import (
	"fmt"
	"os"
	"time"
)

// statusLine rewrites one line of standard error, ten times a second at most, if that is a terminal.
func statusLine() (show func(format string, args ...any), erase func()) {
	if info, err := os.Stderr.Stat(); err != nil || info.Mode()&os.ModeCharDevice == 0 {
		return func(string, ...any) {}, func() {}
	}
	var shown time.Time
	return func(format string, args ...any) {
		if time.Since(shown) > 100*time.Millisecond {
			shown = time.Now()
			fmt.Fprintf(os.Stderr, "\r"+format+"\x1b[K", args...)
		}
	}, func() { fmt.Fprint(os.Stderr, "\r\x1b[K") }
}
