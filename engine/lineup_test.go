package engine_test

import (
	"encoding/json"
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

func withTeams(config *engine.Config) {
	config.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(`return { players = { min = 2, max = 4 }, daily = true,
  seat_options = { { key = "team", choices = { "red", "blue" } } },
  check_seats = function(players)
    local lead = 0
    for _, p in ipairs(players) do lead = lead + (p.options.team == "red" and 1 or -1) end
    return lead == 0, "The teams must be even."
  end,
  play = function(room)
    for _, p in ipairs(room.players) do room.public[p] = p.options.team end
    room.players[1]:ask({ name = "end", choices = { 1 }, timeout = false })
  end }`)}})
}

func (p *person) choose(seat int, team string) error {
	return p.ask(wire.ChooseRequest{Seat: seat, Options: fmt.Appendf(nil, `{"team":%s}`, team)})
}

func (p *person) wantTeams(want string) {
	p.h.t.Helper()
	room, got := p.last("room").Room, ""
	for _, seat := range room.Seats {
		var options struct{ Team string }
		p.h.must(json.Unmarshal(seat.Options, &options))
		got += options.Team + " "
	}
	got += room.State + " " + room.Problem
	if got != want {
		p.h.t.Errorf("the room is %q, want %q", got, want)
	}
}

func TestPlayersChooseTeamsAndTheRulesCheckThem(t *testing.T) {
	inHall(t, withTeams, func(h *rig) {
		host, other := h.guest(), h.guest()
		h.gather(newRoom{}, host, other)
		h.must(other.choose(0, `"blue"`))
		host.wantTeams("red blue waiting ")
		h.must(host.choose(0, `"blue"`))
		other.wantTeams("blue blue waiting The teams must be even.")
		h.refused("conflict", host.Start())
		h.refused("invalid", host.choose(0, `"green"`))
		h.refused("forbidden", host.choose(2, `"red"`))

		h.must(host.AddBot())
		h.must(host.AddBot())
		h.refused("forbidden", other.choose(3, `"blue"`))
		h.must(host.choose(3, `"blue"`))
		h.must(host.choose(0, "null"))
		host.wantTeams("red blue blue red waiting ")

		h.refused("forbidden", other.ask(wire.ArrangeRequest{Order: []int{2, 1, 3, 4}}))
		h.refused("invalid", host.ask(wire.ArrangeRequest{Order: []int{2, 2, 3, 4}}))
		h.must(host.ask(wire.ArrangeRequest{Order: []int{2, 3, 4, 1}}))
		h.restart()
		host, other = h.connect(host), h.connect(other)
		h.must(host.Start())
		other.wantTeams("blue blue red red playing ")
		if view := string(other.last("step").View); view != `{"public":{"1":"blue","2":"blue","3":"red","4":"red"},"private":{"1":{}}}` {
			t.Error(view)
		}
		h.refused("conflict", other.choose(0, `"red"`))

		other.answer("1")
		h.must(other.Rematch())
		h.must(host.Rematch())
		host.wantTeams("blue red red blue playing ")
	})
}

func TestAShuffleMovesTheSeatsWithTheirPeople(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		host := h.guest()
		h.gather(newRoom{}, host, h.guest(), h.guest())
		seen := map[int]bool{}
		for range 60 {
			h.must(host.ask(wire.ShuffleRequest{}))
			shown := host.last("room")
			seen[shown.You[0]] = true
			if shown.Room.Host != shown.You[0] || shown.Room.Seats[shown.You[0]-1].UserID != host.id {
				t.Fatalf("%+v", shown)
			}
		}
		if len(seen) != 3 {
			t.Error("the host only had the seats", seen)
		}
	})
}

func TestAMatchGetsTeamsThatTheRulesAllow(t *testing.T) {
	inHall(t, withTeams, func(h *rig) {
		a, b := h.guest(), h.guest()
		h.refused("invalid", a.Queue("pick", 3))
		h.must(a.Queue("pick", 2))
		h.must(b.Queue("pick", 2))
		if room := a.last("room").Room; room.State != wire.Playing || string(room.Seats[0].Options) == string(room.Seats[1].Options) {
			t.Errorf("%+v", room)
		}
	})
}

func TestAFullInvitationWaitsUntilItsTeamsFit(t *testing.T) {
	inHall(t, withTeams, func(h *rig) {
		people := []*person{h.guest(), h.guest(), h.guest()}
		h.gather(newRoom{TurnSeconds: 3600}, people...)
		for _, p := range people {
			h.must(p.choose(0, `"red"`))
		}
		h.must(people[0].AddBot())
		people[0].wantTeams("red red red blue waiting The teams must be even.")
		h.must(people[1].choose(0, `"blue"`))
		people[0].wantTeams("red blue red blue playing ")
	})
}
