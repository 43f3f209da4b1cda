package terminal

import "time"

// In a live game, a server that has been quiet for so long is pinged, and reported if it then stays so.
const quietInPlay, stallAfter = 3 * time.Second, 2 * time.Second

// pulse notices a server that hangs, long before the connection is given up.
type pulse struct{ heardAt, pingedAt time.Time }

func (p *pulse) check(s *session) {
	live := s.state.Online && s.playing() && s.state.Room.TurnSeconds == 0
	if live && p.pingedAt.IsZero() && time.Since(p.heardAt) > quietInPlay {
		p.pingedAt = time.Now()
		_, _ = s.link.Post("ping", nil) // a lost connection is reported by itself
	}
}

func (p *pulse) stalled() bool { return !p.pingedAt.IsZero() && time.Since(p.pingedAt) > stallAfter }
