package scheduler

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
)

// attendance knows who is at a room: whose the seats are, who looks, and since when
// the others have been away. It knows nothing of the game. All its times are the
// clock's readings.
type attendance struct {
	scheduler *Scheduler
	// users holds a user's id for each seat, or "" for a bot.
	users   []string
	seats   []presence
	viewers []*Viewer
	// left lists the seats that were left, in order. The first leftReported of them
	// have been reported to the game.
	left         []int
	leftReported int
	// latecomers is like left.
	latecomers         []Latecomer
	latecomersReported int
	// removed lists those of them whose people an operator took out.
	removed []int
	// knownFreeze is the last that the seats' outages take into account.
	knownFreeze *freeze
}

// presence is whether a seat's person is there. It lives in memory only, so it
// is reported to the game again after each load; the game ignores what it knows.
type presence struct {
	viewers int
	// offlineAt is when the seat begins to count as offline.
	offlineAt int64
	// offlineReported says that the game knows of their going offline, and
	// fullyReported that nothing more is to be reported until they come or go.
	offlineReported, fullyReported bool
	outage                         outage
	// returned says that they are back from the outage, and have yet to get their time.
	returned bool
}

func (p presence) isOffline() bool { return p.viewers == 0 }

// userAt is "" for a bot or a watcher.
func (a *attendance) userAt(seat int) string {
	if seat < 1 || seat > len(a.users) {
		return ""
	}
	return a.users[seat-1]
}

// payer is the user who is charged for the room's long work: the sender of the
// request in hand, which may be nil, or else a player who is looking, or else any.
func (a *attendance) payer(sender *Viewer) string {
	if sender != nil && sender.seat != game.Watcher {
		return a.userAt(sender.seat)
	}
	for _, v := range a.viewers {
		if v.seat != game.Watcher {
			return a.userAt(v.seat)
		}
	}
	for _, user := range a.users {
		if user != "" {
			return user
		}
	}
	return ""
}

func (a *attendance) add(v *Viewer, at int64) {
	a.viewers = append(a.viewers, v)
	if v.seat == game.Watcher {
		return
	}
	p := &a.seats[v.seat-1]
	if missed := a.outageOf(v.seat, at); at <= missed.until && missed.until > 0 {
		p.outage, p.returned = missed, true
	}
	p.count(+1, at)
}

// admit makes a bot's seat a person's, whose viewer may come before or after.
func (a *attendance) admit(latecomer Latecomer, at int64) {
	a.latecomers, a.users = append(a.latecomers, latecomer), slices.Clone(a.users)
	a.users[latecomer.Seat-1] = latecomer.UserID
	a.seats[latecomer.Seat-1].count(0, at)
}

// remove says whether the viewer was there.
func (a *attendance) remove(v *Viewer, at int64) bool {
	if !slices.Contains(a.viewers, v) {
		return false
	}
	a.viewers = without(a.viewers, v)
	if v.seat != game.Watcher {
		a.seats[v.seat-1].count(-1, at)
	}
	return true
}

func (p *presence) count(viewers int, at int64) {
	p.viewers += viewers
	p.offlineAt, p.offlineReported, p.fullyReported = never, false, false
	if p.isOffline() {
		p.offlineAt = at
	}
}

// outageOf is a seat's own outage, joined with the whole server's if they are offline.
func (a *attendance) outageOf(seat int, at int64) outage {
	p := &a.seats[seat-1]
	if shared := a.scheduler.outage.Load(); p.isOffline() && shared.until > p.outage.until {
		from := max(shared.from, min(p.offlineAt, at))
		if p.outage.until >= shared.from {
			from = min(from, p.outage.from)
		}
		return outage{from, shared.until}
	}
	return p.outage
}

// beginOutage is for a break in play that also hits those who stay connected. They
// count as having returned from it.
func (a *attendance) beginOutage(begun outage) {
	for i := range a.seats {
		p := &a.seats[i]
		p.outage, p.returned = begun, !p.isOffline()
	}
}

// noticeFreeze makes an outage of a new freeze, and says whether there was one.
func (a *attendance) noticeFreeze() bool {
	last := a.scheduler.clock.lastFreeze.Load()
	if last == a.knownFreeze {
		return false
	}
	a.knownFreeze = last
	until := last.until + a.scheduler.config.Timing.RecoveryGrace.Milliseconds()
	for i := range a.seats {
		p, from := &a.seats[i], last.from
		if p.outage.until >= from {
			from = min(from, p.outage.from)
		}
		p.outage, p.returned = outage{from, max(until, p.outage.until)}, !p.isOffline()
	}
	return true
}

// awayAt is when an offline player starts to count as away. Except in an outage, that is no later than the
// room would go to sleep, so the room never has to wake only to report it.
func (a *attendance) awayAt(seat int, at int64) int64 {
	timing := &a.scheduler.config.Timing
	return max(a.outageOf(seat, at).until, a.seats[seat-1].offlineAt+min(timing.SleepAfter, timing.StandInAfter).Milliseconds())
}

// reportDue is when an absence must next be reported to the game.
func (a *attendance) reportDue(at int64) int64 {
	due := never
	for i := range a.seats {
		switch p := &a.seats[i]; {
		case p.fullyReported || !p.isOffline():
		case p.offlineReported:
			due = min(due, a.awayAt(i+1, at))
		default:
			due = min(due, p.offlineAt)
		}
	}
	return due
}

// forgetReports is for a game that has been made anew.
func (a *attendance) forgetReports() {
	a.leftReported, a.latecomersReported = 0, 0
	for i := range a.seats {
		a.seats[i].offlineReported, a.seats[i].fullyReported = false, false
	}
}
