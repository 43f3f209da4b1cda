package store

import (
	"crypto/rand"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

var lastStamp atomic.Int64

// NewID makes an id that cannot be guessed and that sorts by age, so that new
// rows go to the end of an index and lists page by id.
func NewID() string {
	for {
		last := lastStamp.Load()
		stamp := max(last+1, time.Now().UnixMicro())
		if lastStamp.CompareAndSwap(last, stamp) {
			// The added bit keeps the stamp at one width.
			return strconv.FormatInt(stamp|1<<54, 32) + strings.ToLower(rand.Text()[:13])
		}
	}
}
