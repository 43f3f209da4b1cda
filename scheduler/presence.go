package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// presence is whether a seat's person is there. It lives in memory only, so it
// is told to the game again after each load; the game ignores what it knows.
type presence struct {
	viewers int
	// offlineAt is the clock's reading from which the seat counts as offline.
	offlineAt int64
	left      bool
	// told says that the game has heard the present state.
	told bool
}

// Leave gives a seat to a bot for good.
func (r *Room) Leave(seat int) {
	r.post(func() {
		r.seats[seat-1].left, r.seats[seat-1].told = true, false
		r.withGame(nil, r.reportPresence)
	})
}

func (r *Room) countViewer(seat, change int) {
	if seat == game.Watcher {
		return
	}
	p := &r.seats[seat-1]
	p.viewers += change
	p.offlineAt, p.told = never, false
	if p.viewers == 0 {
		p.offlineAt = r.scheduler.clock.now()
	}
}

// presenceDue is when the game should hear of a player who did not come back.
func (r *Room) presenceDue() int64 {
	due := never
	for _, p := range r.seats {
		if !p.told {
			due = min(due, p.offlineAt)
		}
	}
	return due
}

func (r *Room) reportPresence() {
	if r.game == nil || r.busy {
		return
	}
	for i := range r.seats {
		p, seat := &r.seats[i], i+1
		if p.told {
			continue
		}
		kind, standIn := game.Online, never
		if p.viewers == 0 {
			kind, standIn = game.Offline, p.offlineAt-r.origin+r.scheduler.config.Timing.StandInAfter.Milliseconds()
		}
		r.game.SetStandIn(seat, standIn)
		if p.left {
			kind = game.Leave
		} else if kind == game.Offline && p.offlineAt > r.scheduler.clock.now() {
			continue
		}
		p.told = true
		r.accept(game.Input{Kind: kind, Seat: seat}, nil)
	}
}
