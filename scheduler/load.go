package scheduler

import (
	"fmt"

	"github.com/moonhall/moonhall/scripts/game"
)

// load brings the game back by replay, if the room is asleep. That is how a room
// wakes, and how it recovers from a crash or a failed commit.
func (r *Room) load() {
	if r.state != stateAsleep {
		return
	}
	if r.stored.attempts >= MaxAttempts {
		r.setAside(fmt.Errorf("the server crashed during each of %d attempts to replay it", r.stored.attempts))
		return
	}
	r.state = stateLoading
	l, wantedAt := r.newLoader(), r.at
	var stored Stored
	l.build = func(read Stored, config game.Config) (*game.Game, error) {
		stored = read
		return game.Replay(stored.Rules, stored.Record, config)
	}
	l.onBuilt = func(g *game.Game, err error) {
		if err != nil {
			r.setAside(err)
			return
		}
		r.stored.attempts, r.at = 0, wantedAt
		r.onLoaded(g, stored)
	}
	r.scheduler.crashGuard.start(l, r.stored.attempts)
}

// onLoaded takes up a replayed game, which was wanted at r.at.
func (r *Room) onLoaded(g *game.Game, stored Stored) {
	if r.stored.ended && g.State() == game.Playing { // it was set aside or abandoned, and stays so
		r.thread.closeGame(g)
		r.becomeClosed()
		return
	}
	r.loadVacations(stored)
	origin := stored.Origin
	if waited := r.scheduler.clock.now() - r.at; waited > lateMillis && len(r.people.viewers) > 0 {
		origin += waited
	}
	r.install(g, len(stored.Record.Entries), origin)
}

// install makes g, which has had position steps, the room's game, and sends every
// viewer its view.
func (r *Room) install(g *game.Game, position int, origin int64) {
	r.setGame(g)
	r.position, r.lastActive = position, r.scheduler.clock.now()
	r.gameClock = gameClock{origin: origin, floor: g.Now()}
	r.people.forgetReports()
	r.vacations.settle()
	if r.devices != nil && len(r.people.viewers) > 0 { // it may have been stored while its time was held
		r.origin = min(origin, r.lastActive-g.Now())
	}
	if position == 0 {
		for i := range r.people.seats {
			if p := &r.people.seats[i]; p.returned { // in time for the start, so they have lost nothing
				p.returned, p.outage = false, outage{}
			}
		}
		r.origin = r.lastActive
		r.step(game.Input{Kind: game.Start}, nil)
	} else {
		r.sendViews(r.people.viewers, r.status)
		r.dispatch(g.Calls())
	}
	r.becomeAwake()
}

func (r *Room) views(viewers []*Viewer) []frame {
	return r.devices.around(func() []frame { return framesFor(viewers, r.snapshot) })
}

// sendViews credits outages, and sends viewers their whole views with the time that is
// now left. status, unless nil, gives what the listener is told along with them.
func (r *Room) sendViews(viewers []*Viewer, status func() *Status) {
	if r.devices != nil {
		r.devices.sharePresence()
	}
	credited := r.creditOutages()
	item := commitItem{frames: r.views(viewers)}
	if status != nil {
		item.status = status()
	}
	r.send(item)
	if credited {
		r.send(commitItem{write: r.sleepWrite()})
	}
}
