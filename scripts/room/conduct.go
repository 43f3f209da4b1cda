package room

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/world"
)

// conduct is what the result owes to how the players behaved, whatever the rules say.
type conduct struct {
	everyone world.Seats
	// moved holds the seats that have replied to an ask themselves, and released those that are free to go.
	moved, released world.Seats
	// asked holds the seats that have been asked, and acted those that sent an action which the game outlasted.
	asked, acted world.Seats
	// left holds the seats that lose by leaving or by forfeit.
	left world.Seats
	// leftEarly says that someone left before everyone had moved.
	leftEarly bool
}

// allMoved counts an action as a move only where nothing else was asked, or resigning would be one.
func (c *conduct) allMoved() bool { return c.moved|c.released|c.acted&^c.asked == c.everyone }

// freeToGo also holds for the last in a game that goes on only for the sake of
// released players. Else one of those would win by that player's leaving.
func (c *conduct) freeToGo(s *seat) bool {
	return c.released.Has(s.Seat) || c.released != 0 && c.left != 0 && !c.left.Has(s.Seat) && c.left|c.released|s.only() == c.everyone
}

func (c *conduct) markLeft(s *seat) {
	if c.left == 0 {
		c.leftEarly = !c.allMoved()
	}
	c.left |= s.only()
}

func (c *conduct) stayed() world.Seats { return c.everyone &^ c.left }

// heirs win a game that the rules give to nobody who stayed: those who are still
// playing, or failing them those who are away, and only then the released.
func (c *conduct) heirs(all seats) []int {
	heirs := c.stayed()
	for _, out := range []world.Seats{c.released, all.where(func(s *seat) bool { return s.away })} {
		heirs = cmp.Or(heirs&^out, heirs)
	}
	return all.in(heirs)
}

// floodBytes is the least that a person must have sent to be blamed for a limit.
const floodBytes = 16 << 10

// sizeLimits are those that a player can fill bit by bit.
var sizeLimits = []string{"view-bytes", "room-bytes", "string-bytes", "board-items", "step-bytes", "step-events", "stage-choices", "game-steps"}

// flooder is the person whose inputs brought the game to a limit of size, whoever's step
// then hit it: one who has sent much, and twice as much as anyone else.
func (all seats) flooder(in journal.Input, limit string, limits world.Limits) *seat {
	if len(all) < 2 || !slices.Contains(sizeLimits, limit) {
		return nil
	}
	weight := func(s *seat) int {
		if (in.Kind == journal.Answer || in.Kind == journal.Act) && all.sender(in) == s {
			return s.movedBytes + s.unaskedBytes + len(in.Value)
		}
		return s.movedBytes + s.unaskedBytes
	}
	sorted := slices.SortedStableFunc(slices.Values(all), func(a, b *seat) int { return cmp.Compare(weight(b), weight(a)) })
	least := min(floodBytes, limits.ViewBytes/8, limits.GameSteps*journal.EntryBytes/8)
	if weight(sorted[0]) < max(least, 2*weight(sorted[1])) {
		return nil
	}
	return sorted[0]
}
