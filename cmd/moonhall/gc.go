package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets a heap double between collections. Rooms live long and a move leaves
// little garbage, so a large server saves much memory by collecting sooner, and a
// small one much CPU by collecting later.
const (
	gcHeadroomBytes = 24 << 20
	minGCPercent    = 30
	maxGCPercent    = 400
)

// paceGC sets the headroom now and after each collection, unless GOGC is set.
func paceGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	metrics.Read(samples)
	live := samples[0].Value.Uint64() + samples[1].Value.Uint64() + 1
	debug.SetGCPercent(int(max(minGCPercent, min(maxGCPercent, 100*gcHeadroomBytes/live))))
	runtime.AddCleanup(new(*int), func(struct{}) { paceGC() }, struct{}{})
}
