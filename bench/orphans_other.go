//go:build !linux

package main

import "time"

func cpuOfOrphans(func()) time.Duration { panic("the benchmarks need Linux") }
