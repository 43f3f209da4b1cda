package scheduler

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// Leave gives a seat to a bot for good. removed says that this was an operator's doing.
func (r *Room) Leave(seat int, removed bool) {
	r.post(func() {
		if removed {
			r.people.removed = append(r.people.removed, seat)
		}
		r.people.left = append(r.people.left, seat)
		r.withGame(nil, r.reportPresence)
	})
}

// Latecomer is a person who has taken a bot's seat in a running game.
type Latecomer struct {
	Seat         int
	UserID, Name string
}

// Join gives a bot's seat to a person.
func (r *Room) Join(latecomer Latecomer) {
	r.post(func() {
		r.people.admit(latecomer, r.at)
		r.withGame(nil, r.reportPresence)
	})
}

// reportPresence turns what the attendance has learnt into the game's inputs.
func (r *Room) reportPresence() {
	if r.state != stateAwake {
		return
	}
	people := &r.people
	if r.devices != nil {
		r.devices.sharePresence()
	}
	for _, latecomer := range people.latecomers[people.latecomersReported:] {
		people.latecomersReported++
		r.accept(game.Joining(latecomer.Seat, latecomer.Name), nil)
	}
	for _, seat := range people.left[people.leftReported:] {
		people.leftReported++
		leave := game.Input{Kind: game.Leave, Seat: seat}
		if slices.Contains(people.removed, seat) {
			leave.ID = game.LeaveRemoved
		}
		r.accept(leave, nil)
	}
	for i := range people.seats {
		p, seat := &people.seats[i], i+1
		switch {
		case p.fullyReported:
		case r.game.State() != game.Playing || r.game.IsBotSeat(seat):
			p.fullyReported = true
		case p.isOffline():
			r.reportOffline(p, seat)
		default:
			p.fullyReported = true
			r.game.SetStandIn(seat, never)
			r.accept(game.Input{Kind: game.Back, Seat: seat}, nil)
			r.accept(game.Input{Kind: game.Online, Seat: seat}, nil)
		}
	}
	r.storeTurns()
}

func (r *Room) reportOffline(p *presence, seat int) {
	standInAt := p.offlineAt + r.scheduler.config.Timing.StandInAfter.Milliseconds()
	r.game.SetStandIn(seat, standInAt-r.origin)
	if !p.offlineReported && p.offlineAt <= r.at {
		p.offlineReported = true
		r.accept(game.Input{Kind: game.Offline, Seat: seat}, nil)
	}
	if r.people.awayAt(seat, r.at) <= r.at {
		p.fullyReported = true
		r.accept(game.Input{Kind: game.Away, Seat: seat, ID: int(max(0, standInAt-r.at))}, nil)
	}
}
