package hall

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	minTurnSeconds = 60 * 60
	maxTurnSeconds = 14 * 24 * 60 * 60
	// dailyPatience is how long an invitation or a place in a daily queue waits, and
	// how long a daily room outlasts its game.
	dailyPatience = 7 * 24 * time.Hour
)

func (r *room) daily() bool { return r.TurnSeconds != 0 }

// checkTurn allows 0, for a live game.
func checkTurn(rules *game.Rules, seconds int) error {
	switch {
	case seconds == 0:
		return nil
	case !rules.Info.Daily:
		return refuse(game.CodeInvalid, "turn_seconds: %s is only played live", rules.Info.Title)
	case seconds < minTurnSeconds || seconds > maxTurnSeconds:
		return refuse(game.CodeInvalid, "turn_seconds must be from %d (an hour) to %d (14 days)", minTurnSeconds, maxTurnSeconds)
	}
	return nil
}

// saveOrStart follows a change to the seats of a waiting room.
func (h *Hall) saveOrStart(r *room) {
	if !h.startIfFull(r) {
		h.save(r)
	}
}

// startIfFull begins a daily game once all its seats are taken, if check_seats accepts them. If it refuses
// the seats of a match, the players can change them and start the game themselves.
func (h *Hall) startIfFull(r *room) bool {
	if r.keepsSeats() {
		return keptRoom{r, h}.startIfAllCame()
	}
	if !r.daily() && !r.matched || len(r.Seats) < r.SeatCount {
		r.matched = false
		return false
	}
	err := h.beginGame(r)
	r.matched = r.matched && errors.Is(err, ErrUnchecked)
	return err == nil
}

// setExpiry starts the time after which a room in its state closes, if there is one.
func (h *Hall) setExpiry(r *room) {
	h.stop(&r.expiry)
	expire := func() { r.closeOrReopen(h, "expired") }
	switch {
	case r.keepsSeats():
		keptRoom{r, h}.startDeadline()
	case r.over() && r.daily():
		h.at(&r.expiry, time.UnixMilli(r.endedAt).Add(dailyPatience), expire)
	case r.over():
		h.after(&r.expiry, h.config.FinishedAfter, expire)
	case r.state == wire.Waiting && r.daily():
		h.at(&r.expiry, time.UnixMilli(r.WaitingSince).Add(dailyPatience), func() {
			h.informAbsent(news("expired", "Too few came within a week, so "+r.label()+" has closed."), r, r.seated()...)
			expire()
		})
	}
}
