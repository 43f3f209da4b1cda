package scheduler

import (
	"cmp"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
)

const (
	// runOutMillis is the most game time that goes on after a move although someone on vacation is asked,
	// so that the delays, bots' answers and time to undo which follow it do not wait for their return.
	runOutMillis = 60_000
	// shortestRestMillis keeps a game that stands just before its deadline from staying awake.
	shortestRestMillis = 5 * 60_000
)

// Vacation is a time, in Unix milliseconds, for which a daily game stands still while it asks a user.
// From names it, and Until only ever moves earlier.
type Vacation struct {
	UserID      string
	From, Until int64
}

// vacations is the part of a daily room whose people have had any. It gives their time back in arrears, by
// moving the origin before each task. So a sleeping game need not wake when one begins or ends: it wakes
// when it would have, and finds that its time has stood still.
type vacations struct {
	room *Room
	// known is sorted by From.
	known []Vacation
	// asOf is the Unix time up to which the origin allows for them. It is stored with the turns.
	asOf int64
	// until is the Unix time up to which the game now stands still, or 0.
	until int64
	// The game first runs on to the game time runsTo, which is at most runLimit.
	runsTo, runLimit int64
}

// NoteVacation tells a daily game of one that has begun or ended, and is stored. It wakes no game.
func (r *Room) NoteVacation(vacation Vacation) {
	r.post(func() {
		r.learnVacations([]Vacation{vacation}, time.Now().UnixMilli()-(r.scheduler.clock.now()-r.lastActive))
		r.vacations.beforeTask()
	})
}

// learnVacations takes asOf only if the room knew of none.
func (r *Room) learnVacations(news []Vacation, asOf int64) {
	if r.vacations == nil {
		r.vacations = &vacations{room: r, asOf: asOf}
	}
	known := slices.Concat(r.vacations.known, news)
	slices.SortFunc(known, func(a, b Vacation) int {
		return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.UserID, b.UserID), cmp.Compare(a.Until, b.Until))
	})
	known = slices.CompactFunc(known, func(a, b Vacation) bool { return a.From == b.From && a.UserID == b.UserID })
	next := map[string]int64{}
	for i, vacation := range slices.Backward(known) { // word of an end may have been overtaken by the next start
		if from, followed := next[vacation.UserID]; followed {
			known[i].Until = min(vacation.Until, from)
		}
		next[vacation.UserID] = vacation.From
	}
	r.vacations.known = known
}

// loadVacations goes back to what is stored with the game's origin.
func (r *Room) loadVacations(stored Stored) {
	if r.vacations != nil || len(stored.Vacations) > 0 {
		r.learnVacations(stored.Vacations, 0)
		*r.vacations = vacations{room: r, known: r.vacations.known, asOf: cmp.Or(stored.TurnsAsOf, time.Now().UnixMilli())}
	}
}

// ofAsked lists those of the people who are asked, and gives the first of those people's deadlines.
// A secret ask counts as every player's, or else the clock would tell whose it is.
func (v *vacations) ofAsked() (theirs []Vacation, deadline int64) {
	deadline = never
	turns, people := v.room.game.Turns(), &v.room.people
	for _, vacation := range v.known {
		seat := slices.Index(people.users, vacation.UserID) + 1
		plays := seat > 0 && !slices.Contains(people.left, seat)
		for _, turn := range turns {
			if vacation.Until > v.asOf && (vacation.UserID == people.userAt(turn.Seat) || turn.Secret && plays) {
				theirs, deadline = append(theirs, vacation), min(deadline, turn.Deadline)
			}
		}
	}
	return theirs, deadline
}

// The methods below also serve a room that has none.

// settle gives back the time since asOf, in which the asks have stayed the same. It says whether until has changed.
func (v *vacations) settle() (changed bool) {
	if v == nil {
		return false
	}
	r, now, before := v.room, time.Now().UnixMilli(), v.until
	theirs, _ := v.ofAsked()
	var owed int64
	v.until = 0
	for _, vacation := range theirs {
		if from, to := max(vacation.From, v.asOf), min(vacation.Until, now); to > from {
			owed, v.asOf = owed+to-from, to
		}
		if vacation.Until > now {
			v.until = max(v.until, vacation.Until)
		}
	}
	v.asOf = max(v.asOf, now)
	if owed > 0 {
		// An outage is in a vacation's time and not in the clock's, so more may be owed than has passed.
		r.origin = max(r.origin, min(r.origin+owed, r.scheduler.clock.now()-max(v.runsTo, r.game.Now())))
		r.stored.turns = nil // no origin may be stored without its asOf
	}
	return v.until != before
}

func (v *vacations) beforeTask() {
	if v != nil && v.room.state == stateAwake && v.settle() {
		v.room.sendViews(v.room.people.viewers, nil)
	}
}

// afterStep follows a change of the asks. It returns the viewers whose countdowns that has made wrong.
func (v *vacations) afterStep(step game.Input) (misled []*Viewer) {
	if v == nil {
		return nil
	}
	g := v.room.game
	if v.until == 0 || step.Kind == game.Answer || step.Kind == game.Pass || step.Kind == game.Act {
		v.runLimit = g.Now() + runOutMillis
	}
	changed := v.settle()
	_, deadline := v.ofAsked()
	limit := min(v.runLimit, deadline-runOutMillis)
	for v.runsTo = g.Now(); v.runsTo < limit && g.Undoer(v.runsTo) != game.Watcher; {
		v.runsTo += time.Second.Milliseconds()
	}
	if due := g.Due(); due <= limit {
		v.runsTo = max(v.runsTo, due)
	}
	for _, viewer := range v.room.people.viewers {
		if _, asked := g.TurnOf(viewer.shown); asked && changed {
			misled = append(misled, viewer)
		}
	}
	return misled
}

// heldMillis is for how long the game will stand still, unless someone comes back early.
func (v *vacations) heldMillis() int64 {
	if v == nil || v.until == 0 {
		return 0
	}
	return v.until - v.asOf
}

// holds says whether a game time waits for someone's return.
func (v *vacations) holds(gameTime int64) bool { return v.heldMillis() > 0 && gameTime > v.runsTo }

// endDue is the clock's reading at which the game's time goes on.
func (v *vacations) endDue() int64 {
	if v.heldMillis() == 0 {
		return never
	}
	return v.room.scheduler.clock.now() + v.until - time.Now().UnixMilli()
}

// turnsAsOf is a Turn's AsOf.
func (v *vacations) turnsAsOf(g *game.Game) int64 {
	switch {
	case g.Header().TurnSeconds == 0:
		return 0
	case v == nil:
		return time.Now().UnixMilli()
	}
	return v.asOf
}
