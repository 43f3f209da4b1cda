package load

import (
	"math"
	"math/bits"
	"sync/atomic"
	"time"
)

// Each doubling of a latency is split into 128 buckets, so a figure is at most
// 0.8% too high.
const (
	splitBits = 7
	splits    = 1 << splitBits
)

// Histogram counts latencies in a fixed space. Any goroutine may use it.
type Histogram struct {
	buckets [(64 - splitBits) * splits]atomic.Int64
	count   atomic.Int64
}

func bucketOf(d time.Duration) int {
	shift := max(0, bits.Len64(uint64(d))-splitBits-1)
	return shift*splits + int(d>>shift)
}

// ceilingOf is the longest latency in a bucket.
func ceilingOf(bucket int) time.Duration {
	shift := max(0, bucket/splits-1)
	return time.Duration(bucket-shift*splits+1)<<shift - 1
}

// Add counts one latency.
func (h *Histogram) Add(d time.Duration) {
	h.buckets[bucketOf(max(0, d))].Add(1)
	h.count.Add(1)
}

// Count is how many latencies there are.
func (h *Histogram) Count() int64 { return h.count.Load() }

// Quantile is the latency that a share of them, from 0 to 1, do not exceed.
func (h *Histogram) Quantile(share float64) time.Duration {
	left := max(1, int64(math.Ceil(share*float64(h.Count()))))
	for i := range h.buckets {
		left -= h.buckets[i].Load()
		if left <= 0 {
			return ceilingOf(i)
		}
	}
	return 0
}

// Bar is the latencies above the bar before it, up to a bound.
type Bar struct {
	UpToMS float64 `json:"up_to_ms"`
	Count  int64   `json:"count"`
}

// Bars sums the latencies up to 1, 2, 5, 10 and so on, from the first to the last
// bar that has any.
func (h *Histogram) Bars() []Bar {
	bars := []Bar{}
	bound, rung := 10*time.Microsecond, 0
	for i := range h.buckets {
		count := h.buckets[i].Load()
		if count == 0 {
			continue
		}
		for ceilingOf(i) > bound {
			bound, rung = bound*[]time.Duration{4, 5, 4}[rung%3]/2, rung+1
			if len(bars) > 0 {
				bars = append(bars, Bar{UpToMS: millis(bound)})
			}
		}
		if len(bars) == 0 {
			bars = append(bars, Bar{UpToMS: millis(bound)})
		}
		bars[len(bars)-1].Count += count
	}
	return bars
}

func millis(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
