package engine

import "time"

// SimulateFreeze is scheduler.Scheduler's.
func (e *Engine) SimulateFreeze(length time.Duration) { e.runner.games.SimulateFreeze(length) }
