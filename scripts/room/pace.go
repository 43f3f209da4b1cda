package room

import (
	"github.com/moonhall/moonhall/scripts/journal"
)

// pace counts the steps that the rules bring on themselves, so that no loop
// can fill the journal. What players send unasked is counted for each seat
// instead, so that no player can make a game fail.
type pace struct {
	steps int
	// burstMillis grows with each timer and drains as game time passes.
	burstMillis int64
}

const unattendedStepMillis = 1000 / 20

func (p *pace) check(c *core, kind journal.Kind, elapsed int64) error {
	p.burstMillis = max(0, p.burstMillis-elapsed)
	switch kind {
	case journal.Timer, journal.Timeout, journal.CallResult, journal.CallError:
		p.burstMillis += unattendedStepMillis
	case journal.Away, journal.Back:
		return nil
	default:
		p.burstMillis = 0
	}
	limits := &c.world.Limits
	if p.burstMillis > int64(limits.UnattendedSteps)*unattendedStepMillis {
		return c.world.LimitError(c.branches.LastWait, "unattended-steps", limits.UnattendedSteps,
			"the rules keep waking themselves with no move in between; is this loop endless?")
	}
	if p.steps > limits.GameSteps {
		return c.world.LimitError(c.branches.LastWait, "game-steps", limits.GameSteps, "the game has gone on for too many steps")
	}
	return nil
}
