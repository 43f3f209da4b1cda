package service

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/account"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const (
	// liveWait is how long the seats of a live match are kept, unless its plan says.
	liveWait       = 15 * time.Minute
	maxWaitSeconds = 7 * 24 * 60 * 60
)

var errNoSuchMatch = refuse(wire.CodeNotFound, "there is no such match")

// CreateMatch makes the room of a plan, unless its key has had one, and returns once that is stored.
// After any error, the same call can be made again.
func (s *Service) CreateMatch(plan wire.MatchPlan) (wire.Match, error) {
	if err := account.CheckForeignID("key", plan.Key); err != nil {
		return wire.Match{}, err
	}
	// A repeat gets its room even if a player has been banned since, or the game removed.
	if match, err := s.matchOf(plan.Key); !errors.Is(err, errNoSuchMatch) {
		return match, err
	}
	booking, err := s.bookingOf(plan)
	if err == nil {
		err = s.hall.Book(booking)
	}
	if err != nil {
		return wire.Match{}, err
	}
	return s.matchOf(plan.Key)
}

func (s *Service) bookingOf(plan wire.MatchPlan) (booking hall.Booking, err error) {
	live := plan.TurnSeconds == 0
	booking = hall.Booking{
		Key: store.MatchPrefix + plan.Key, Group: wire.MatchGroup, Game: plan.Game, UserIDs: plan.Users, Options: plan.Options,
		TurnSeconds: plan.TurnSeconds, Private: plan.Private, Unrated: plan.Rated != nil && !*plan.Rated, Summon: live, SeatOnConnect: live,
	}
	switch wait := plan.WaitSeconds; {
	case wait != nil && (*wait < 0 || *wait > maxWaitSeconds):
		return booking, refuse(game.CodeInvalid, "wait_seconds must be from 0 to %d (7 days)", maxWaitSeconds)
	case wait != nil:
		booking.Wait = time.Duration(*wait) * time.Second
	case live:
		booking.Wait = liveWait
	}
	if plan.Private && plan.Rated != nil && *plan.Rated {
		return booking, refuse(game.CodeInvalid, "a private match cannot be rated")
	}
	if strings.TrimSpace(plan.Name) != "" {
		booking.Name, err = names.CleanLine("a room's name", plan.Name, hall.MaxRoomNameLength)
	}
	rules := s.library.Current()[plan.Game]
	if rules == nil {
		return booking, refuse(wire.CodeNotFound, "there is no game named %.40q", plan.Game)
	}
	if err := cmp.Or(err, booking.Check(rules)); err != nil {
		return booking, err
	}
	return booking, s.checkPlayers(plan.Users)
}

// checkPlayers keeps a mistyped id from using the key up on a match that is called off.
func (s *Service) checkPlayers(userIDs []string) error {
	able, err := s.store.AbleToPlay(userIDs)
	for _, id := range userIDs {
		if err == nil && !slices.ContainsFunc(able, func(user wire.Identity) bool { return user.ID == id }) {
			return refuse(wire.CodeNotFound, "users: %.40q is not the id of a user, or they are banned", id)
		}
	}
	return err
}

// Match says what has come of the match in a room, even after the room has closed.
func (s *Service) Match(roomID string) (wire.Match, error) {
	bookingKey, err := store.ResultsIn(s.store).BookingKey(roomID)
	key, isMatch := strings.CutPrefix(bookingKey, store.MatchPrefix)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return wire.Match{}, err
	} else if !isMatch {
		return wire.Match{}, errNoSuchMatch
	}
	return s.matchOf(key)
}

func (s *Service) matchOf(key string) (wire.Match, error) {
	match, err := store.ResultsIn(s.store).Match(key)
	if errors.Is(err, store.ErrNotFound) {
		err = errNoSuchMatch
	}
	return match, err
}
