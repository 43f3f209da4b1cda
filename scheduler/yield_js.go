package scheduler

import (
	"runtime"
	"time"
)

// A browser delivers messages and storage's answers only while every goroutine waits. Each such wait may cost 4 ms.
const longestWithoutWaiting = 100 * time.Millisecond

var waitedAt time.Time

// letOthersRun is when the room threads run, and now and then the browser.
func letOthersRun() {
	runtime.Gosched()
	if time.Since(waitedAt) > longestWithoutWaiting {
		time.Sleep(time.Millisecond)
		waitedAt = time.Now()
	}
}
