package workbench

import (
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

func (s *session) setBots(bots []bool) error {
	if seats := len(s.record.Header.Seats); len(bots) != seats {
		return fmt.Errorf("the game has %d seats, not %d", seats, len(bots))
	}
	return s.reseat(func(i int, seat *game.Seat) { seat.Bot = bots[i] })
}

// setLevel also holds for a bot that answers once for a person.
func (s *session) setLevel(level int) error {
	if level < 1 || level > game.MaxLevel {
		return fmt.Errorf("a bot's level is from 1 to %d, not %d", game.MaxLevel, level)
	}
	return s.reseat(func(_ int, seat *game.Seat) { seat.Level = level })
}

// reseat changes who has the seats. The rules can tell, by p.bot and
// p.bot_level, so the game is replayed as if it had always been so.
func (s *session) reseat(change func(i int, seat *game.Seat)) error {
	seats := slices.Clone(s.record.Header.Seats)
	for i := range seats {
		change(i, &seats[i])
	}
	outcome, err := s.replayOn(s.rules(), seats)
	if len(outcome.Record.Entries) == 0 {
		return err
	}
	defer s.retryRejected()
	return s.adopt(s.rules(), outcome, "Cut short by a change of seats")
}
