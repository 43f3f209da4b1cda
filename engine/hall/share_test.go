package hall_test

import (
	"testing"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func TestABookingPastTheShareCostsNoPlaceInAQueue(t *testing.T) {
	source := `return { players = 2, daily = true, play = function() end }`
	rules, err := game.Load(bundle.New("pick", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	w := newWorld(t, rules)
	w.config.MaxSeatsPerUser = 1
	w.restart()
	ask := func(userID, kind string) error {
		w.apply(hall.Connected{User: wire.User{Identity: w.users[userID]}})
		outcome := w.apply(hall.Request{UserID: userID, Body: requestOf(kind, wire.Object{"game": "pick", "turn_seconds": day})})
		w.check()
		return outcome.Err
	}
	if err := ask("user0", "queue"); err != nil {
		t.Fatal(err)
	}
	b := hall.Booking{Key: "final", Game: "pick", UserIDs: []string{"user0", "user1"}, TurnSeconds: day}
	w.bookings[b.Key], w.pastLimit["user0"] = &booked{Booking: b}, 1
	w.apply(hall.Book{Booking: b, Users: []wire.Identity{w.users["user0"], w.users["user1"]}})
	w.check()
	if err := ask("user2", "queue"); err != nil {
		t.Fatal(err)
	}
	if mine := w.hall.GamesOf("user0"); len(mine.Games) != 2 || len(mine.Queues) != 0 {
		t.Errorf("after the booking and the match, they have %+v", mine)
	}
	if ask("user0", "create") == nil {
		t.Error("a user past their share took another seat")
	}
}
