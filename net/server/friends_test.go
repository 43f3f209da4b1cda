package server_test

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestChallengesAndFriendRequestsShareARateAndAcceptingIsFree(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"secretive/game.lua": secretive}), func(_ *engine.Config, settings *server.Settings) {
		settings.NoRateLimits = false
		if err := settings.InviteRate.UnmarshalText([]byte("2/" + time.Hour.String())); err != nil {
			t.Fatal(err)
		}
	})
	ann, bo, cy := hall.Guest("Ann"), hall.Guest("Bo"), hall.Guest("Cy")
	challenge := object{"game": "secretive", "users": []string{bo.ID}}
	ann.OK("challenge", challenge)
	got := [...]string{
		hall.Relate(ann.User, "friends", bo.ID), hall.Relate(ann.User, "friends", cy.ID), hall.Relate(cy.User, "friends", ann.ID),
		hall.Relate(ann.User, "friends", cy.ID), hall.Relate(ann.User, "blocks", cy.ID), hall.Relate(ann.User, "blocks", ""),
	}
	if got != [...]string{"sent", "rate_limited", "sent", "friend", "blocked", "bad_message"} {
		t.Error(got)
	}
	ann.Refused("rate_limited", "challenge", challenge)
}
