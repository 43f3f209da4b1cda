package server_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

func TestEachExampleBeginsATournamentAtItsLeastAndMostPlayers(t *testing.T) {
	s := halltest.Embed(t, "", func(_ *engine.Config, settings *server.Settings) { settings.NoRateLimits = true })
	organiser := s.SignUp("/api/register", object{"name": "Olga", "password": "a long password"})
	var clients []*halltest.Client
	for _, game := range s.Engine.Games() {
		for _, players := range slices.Compact([]int{game.Players.Min, game.Players.Max}) {
			for len(clients) < max(2, players) {
				clients = append(clients, s.Guest(fmt.Sprint("Player ", len(clients))))
			}
			path := s.Organise(organiser, object{"game": game.ID, "name": "Cup", "format": "swiss", "players": players})
			for _, c := range clients[:max(2, players)] {
				s.Direct(c.User, path+"/join", nil)
			}
			tables := s.Direct(organiser, path+"/start", nil).Tables
			for _, c := range clients[:max(2, players)] {
				c.Until("a game of "+game.ID, func() bool {
					return wire.TournamentGroup+strings.TrimPrefix(path, "/api/tournaments/") == c.Room.Group && c.View != nil
				})
			}
			s.Direct(organiser, path+"/cancel", nil)
			for _, table := range tables {
				if err := s.Engine.CloseRoom(table.RoomID, wire.Moderation{}); err != nil || len(table.Seats) != players {
					t.Fatalf("%s for %d has the table %+v: %v", game.ID, players, table, err)
				}
			}
		}
	}
}

func TestABadPlanIsRefusedWithItsCause(t *testing.T) {
	s := halltest.Embed(t, halltest.Games(t, map[string]string{"secretive/game.lua": secretive}), nil)
	organiser := s.SignUp("/api/register", object{"name": "Olga", "password": "a long password"})
	for cause, change := range map[string]object{
		"no game named": {"game": "chess"}, "name cannot be empty": {"name": " "}, "may have 60 characters": {"name": strings.Repeat("n", 61)},
		"format must be": {"format": ""}, "players: ": {"players": 4}, "rounds": {"rounds": "five"}, "only played live": {"turn_seconds": 3600},
		"next 90 days": {"starts_at": 1_800_000_000}, "round": {"round": 3},
	} {
		plan := object{"game": "secretive", "name": "Cup", "format": "swiss"}
		maps.Copy(plan, change)
		if r := s.HTTP("POST", "/api/tournaments", organiser.Token, plan); r.Status/100 != 4 || !strings.Contains(r.Body, cause) {
			t.Errorf("%v: %d %s", change, r.Status, r.Body)
		}
	}
	if r := s.HTTP("GET", "/api/tournaments", "", nil); r.Body != `{"tournaments":[]}`+"\n" {
		t.Error(r.Body)
	}
}
