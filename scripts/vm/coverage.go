package vm

import (
	"slices"
	"strings"
)

// FileCoverage lists, in ascending order, the lines of a file on which a
// statement or a condition starts, by whether any room has run them.
type FileCoverage struct {
	File            string
	Reached, Missed []int
}

// RecordCoverage makes the program note which lines run. It applies to files
// compiled from now on, so call it first.
func (p *Program) RecordCoverage() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.cover = true
}

// Coverage reports on the files compiled so far, by name. Use Check to include
// files that no room has loaded.
func (p *Program) Coverage() []FileCoverage {
	p.mutex.RLock()
	defer p.mutex.RUnlock()
	var report []FileCoverage
	for path, f := range p.files {
		if f.reached == nil {
			continue
		}
		coverage := FileCoverage{File: path}
		for _, line := range f.Lines {
			if f.reached[line].Load() {
				coverage.Reached = append(coverage.Reached, line)
			} else {
				coverage.Missed = append(coverage.Missed, line)
			}
		}
		report = append(report, coverage)
	}
	slices.SortFunc(report, func(a, b FileCoverage) int { return strings.Compare(a.File, b.File) })
	return report
}
