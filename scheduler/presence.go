package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// presence is whether a seat's person is there. It lives in memory only, so it
// is told to the game again after each load; the game ignores what it knows.
type presence struct {
	viewers int
	// offlineAt is the clock's reading from which the seat counts as offline.
	offlineAt int64
	// told says that the game has heard of their coming or going, and settled
	// that it has also heard whether that lasts.
	told, settled bool
	outage        outage
	// returned says that they are back from the outage, and have yet to get their time.
	returned bool
}

func (p presence) isOffline() bool { return p.viewers == 0 }

// Leave gives a seat to a bot for good.
func (r *Room) Leave(seat int) {
	r.post(func() {
		r.left = append(r.left, seat)
		r.withGame(nil, r.reportPresence)
	})
}

func (r *Room) countViewer(seat, change int) {
	if seat == game.Watcher {
		return
	}
	p := &r.seats[seat-1]
	if cut := r.outageOf(seat); change > 0 && r.at <= cut.until && cut.until > 0 {
		p.outage, p.returned = cut, true
	}
	p.viewers += change
	p.offlineAt, p.told, p.settled = never, false, false
	if p.viewers == 0 {
		p.offlineAt = r.at
	}
}

// awayAt is when an absence counts as lasting. That is no later than the room
// would sleep, so that it need not wake to say so, unless they could not have come.
func (r *Room) awayAt(seat int) int64 {
	timing := &r.scheduler.config.Timing
	return max(r.outageOf(seat).until, r.seats[seat-1].offlineAt+min(timing.SleepAfter, timing.StandInAfter).Milliseconds())
}

// presenceDue is when the game should hear of a player who did not come back.
func (r *Room) presenceDue() int64 {
	due := never
	for i := range r.seats {
		switch p := &r.seats[i]; {
		case p.settled || p.viewers > 0:
		case p.told:
			due = min(due, r.awayAt(i+1))
		default:
			due = min(due, p.offlineAt)
		}
	}
	return due
}

func (r *Room) reportPresence() {
	if r.game == nil || r.busy {
		return
	}
	for _, seat := range r.left[r.leftTold:] {
		r.leftTold++
		r.accept(game.Input{Kind: game.Leave, Seat: seat}, nil)
	}
	for i := range r.seats {
		p, seat := &r.seats[i], i+1
		switch {
		case p.settled:
		case r.game.State() != game.Playing || r.game.Header().Seats[i].Bot:
			p.settled = true
		case p.viewers > 0:
			p.settled = true
			r.game.SetStandIn(seat, never)
			r.accept(game.Input{Kind: game.Back, Seat: seat}, nil)
			r.accept(game.Input{Kind: game.Online, Seat: seat}, nil)
		default:
			r.reportOffline(p, seat)
		}
	}
	r.storeTurns()
}

func (r *Room) reportOffline(p *presence, seat int) {
	standInAt := p.offlineAt + r.scheduler.config.Timing.StandInAfter.Milliseconds()
	r.game.SetStandIn(seat, standInAt-r.origin)
	if !p.told && p.offlineAt <= r.at {
		p.told = true
		r.accept(game.Input{Kind: game.Offline, Seat: seat}, nil)
	}
	if r.awayAt(seat) <= r.at {
		p.settled = true
		r.accept(game.Input{Kind: game.Away, Seat: seat, ID: int(max(0, standInAt-r.at))}, nil)
	}
}
