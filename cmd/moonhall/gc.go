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
	serverHeadroomBytes = 32 << 20
	// A command such as sim makes little but garbage, and soon ends.
	toolHeadroomBytes = 96 << 20
	smallHeapBytes    = 8 << 20
	minGCPercent      = 30
	// Memory is saved only while the collector takes less than this share of the
	// machine. Above it, as when all players return at once, it gets up to busyGCPercent.
	maxGCShare    = 0.12
	busyGCPercent = 200
)

type gcPacer struct {
	headroom, percent    float64
	gcSeconds, available float64
}

// holdGC spares a command the collections of its first megabytes, until paceGC.
func holdGC() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
	}
}

// paceGC sets the headroom now and after each collection, unless GOGC is set.
func paceGC(serving bool) {
	p := &gcPacer{headroom: toolHeadroomBytes}
	if serving {
		p.headroom = serverHeadroomBytes
	} else {
		runtime.MemProfileRate = 0 // only a server can be asked for its heap's profile
	}
	if os.Getenv("GOGC") == "" {
		p.adjust()
	}
}

func (p *gcPacer) adjust() {
	samples := []metrics.Sample{
		{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/cpu/classes/gc/total:cpu-seconds"},
		{Name: "/cpu/classes/gc/mark/idle:cpu-seconds"}, {Name: "/cpu/classes/total:cpu-seconds"},
	}
	metrics.Read(samples)
	live := float64(max(smallHeapBytes, samples[0].Value.Uint64()+samples[1].Value.Uint64()))
	gcSeconds, available := samples[2].Value.Float64()-samples[3].Value.Float64(), samples[4].Value.Float64()
	share := (gcSeconds - p.gcSeconds) / max(available-p.available, 1e-9)
	affordable := min(busyGCPercent, p.percent*share/maxGCShare)
	*p = gcPacer{p.headroom, max(minGCPercent, affordable, 100*p.headroom/live), gcSeconds, available}
	debug.SetGCPercent(int(p.percent))
	runtime.AddCleanup(new(*int), (*gcPacer).adjust, p)
}
