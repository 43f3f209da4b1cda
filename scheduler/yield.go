//go:build !js

package scheduler

import "runtime"

// letOthersRun is when the room threads run, if there is a single core.
func letOthersRun() { runtime.Gosched() }
