package view

import (
	"strconv"
	"testing"
)

func TestSecondsKeepTheirMilliseconds(t *testing.T) {
	for _, base := range []int64{-2000, 0, 86_400_000 * 365} {
		for millis := base; millis < base+2000; millis++ {
			written := string(NewWriter().Seconds(millis).Fragment().JSON())
			if want := strconv.FormatFloat(float64(millis)/1000, 'f', -1, 64); written != want {
				t.Fatalf("%d ms are written as %s, not %s", millis, written, want)
			}
		}
	}
}
