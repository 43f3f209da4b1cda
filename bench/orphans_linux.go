package main

import (
	"time"

	"golang.org/x/sys/unix"
)

// cpuOfOrphans does work, and gives the time of the processes that its commands leave behind, as shot does
// its browser's. No other child may be running.
func cpuOfOrphans(work func()) (total time.Duration) {
	check(unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
	work()
	for {
		var usage unix.Rusage
		if _, err := unix.Wait4(-1, nil, 0, &usage); err != nil {
			return total
		}
		total += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
}
