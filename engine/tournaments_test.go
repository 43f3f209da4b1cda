package engine_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/director"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// In ranked, the first seat names the winner, or -1 to make the game fail. The others are ranked by seat.
const ranked = `return { players = { min = 2, max = 4 }, daily = true, play = function(room)
	local seat = room.players[1]:ask({ name = "winner", number = { min = -1, max = #room.players }, timeout = false })
	if seat == -1 then room:delay(1); error("broken") end
	if seat == 0 then return {} end
	local ranking = { { room.players[seat] } }
	for i, p in ipairs(room.players) do if i ~= seat then ranking[#ranking + 1] = { p } end end
	return { winners = ranking[1], ranking = ranking }
end }`

// cup is a tournament whose players are named A, B, C and so on, in the order of their seeds.
type cup struct {
	*rig
	id        string
	organiser wire.User
	players   map[string]*person
}

func inCup(t *testing.T, plan wire.TournamentPlan, players int, test func(c *cup)) {
	inHall(t, func(c *engine.Config) {
		c.Games = bundle.FS(fstest.MapFS{"ranked/game.lua": {Data: []byte(ranked)}})
		c.Tournaments.MaxTournamentsOrganised, c.Tournaments.MaxTournamentsEntered = 3, 2
	}, func(h *rig) {
		c := &cup{rig: h, players: map[string]*person{}}
		c.organiser = wire.User{Identity: wire.Identity{ID: h.guest().id}} // an account without the cost of a password
		if plan.StartsAt != 0 {
			plan.StartsAt += time.Now().UnixMilli()
		}
		var err error
		c.id, err = c.create(plan)
		h.must(err)
		for i := range players {
			name := string(rune('A' + i))
			grant, err := h.Guest(name)
			h.must(err)
			c.players[name] = h.connect(&person{id: grant.User.ID, token: grant.Token})
			h.must(c.as(name, director.Join))
			h.pass(time.Millisecond)
		}
		test(c)
	})
}

func (c *cup) create(plan wire.TournamentPlan) (string, error) {
	plan.Game, plan.Name = "ranked", "Spring cup"
	return c.Direct(director.Command{Verb: director.Create, By: c.organiser, Plan: plan})
}

func (c *cup) user(name string) wire.User {
	return wire.User{Identity: wire.Identity{ID: c.players[name].id, Guest: true}}
}

func (c *cup) as(name string, verb director.Verb) error {
	_, err := c.Direct(director.Command{Verb: verb, By: c.user(name), ID: c.id})
	return err
}

func (c *cup) direct(command director.Command) error {
	command.By, command.ID = c.organiser, c.id
	_, err := c.Direct(command)
	return err
}

func (c *cup) start() { c.must(c.direct(director.Command{Verb: director.Start})) }

func (c *cup) show() wire.Tournament {
	c.t.Helper()
	c.pass(time.Second)
	shown, err := c.Tournaments.Show(c.id, director.Query{})
	c.must(err)
	return shown
}

func (c *cup) tableOf(name string) wire.TournamentTable {
	c.t.Helper()
	shown, err := c.Tournaments.Show(c.id, director.Query{UserID: c.players[name].id, Exact: true})
	c.must(err)
	return *shown.YourTable
}

// end has the first seat at a player's table give an answer, and lets the break pass.
func (c *cup) end(name string, answer int) {
	c.t.Helper()
	table := c.tableOf(name)
	for _, seat := range table.Seats {
		if p := c.players[seat.User.Name]; p != nil && p.closed == nil {
			p.come(table.RoomID)
		}
	}
	c.players[table.Seats[0].User.Name].answer(fmt.Sprint(answer))
	c.pass(2*time.Second + c.config.Tournaments.RoundBreak)
}

func (c *cup) win(names ...string) {
	c.t.Helper()
	for _, name := range names {
		c.end(name, 1+slices.IndexFunc(c.tableOf(name).Seats, func(seat wire.TournamentSeat) bool { return seat.User.Name == name }))
	}
}

func (c *cup) expect(want string) {
	c.t.Helper()
	shown := c.show()
	got := fmt.Sprint(shown.State, " ", shown.Round, ":")
	for _, s := range shown.Standings {
		got += strings.TrimRight(fmt.Sprintf(" %s%v %s", s.User.Name, s.Points, s.Out), " ")
	}
	if got != want {
		c.t.Fatalf("the tournament is\n%s, not\n%s", got, want)
	}
}

func (c *cup) restartAndReconnect() {
	c.restart()
	for name, p := range c.players {
		c.players[name] = c.connect(p)
	}
}

func (c *cup) wasTold(name, text string) bool {
	return slices.ContainsFunc(c.players[name].all("notice"), func(m message) bool { return m.Notice.Text == text })
}

func TestALiveSwissStartsAtItsTimeAndRunsThroughRestarts(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Swiss, Rounds: 2, StartsAt: time.Hour.Milliseconds()}, 5, func(c *cup) {
		c.restartAndReconnect()
		c.pass(time.Hour - 2*time.Second)
		c.expect("open 0: A0 B0 C0 D0 E0")
		c.pass(time.Second)
		c.expect("running 1: E1 A0 B0 C0 D0")
		if where := c.players["A"].where(); where.RoomID != c.tableOf("A").RoomID || c.players["C"].where().RoomID != where.RoomID {
			t.Fatalf("A and C were not taken to their table: %+v", where)
		}
		_, err := c.players["E"].Watch(door{RoomID: c.tableOf("A").RoomID})
		c.must(err)
		c.win("A")
		c.restartAndReconnect()
		table := c.tableOf("B")
		c.players[table.Seats[0].User.Name].answer("0")
		c.restartAndReconnect() // before the director has seen the result
		c.pass(time.Second)
		c.restartAndReconnect() // in the break
		c.pass(10 * time.Second)
		c.expect("running 2: A1 C1 E1 B0.5 D0.5") // C has the bye, and has met A
	})
}

func TestADailyKnockoutReplaysADrawAndAFailedGame(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Knockout, TurnSeconds: 3600}, 3, func(c *cup) {
		c.start()
		first := c.tableOf("B")
		if mine, _ := c.GamesOf(c.players["B"].id); len(mine.Games) != 1 || mine.Games[0].RoomID != first.RoomID || mine.Games[0].State != wire.Playing {
			t.Fatalf("B has the games %+v", mine.Games)
		}
		c.end("B", 0)
		if second := c.tableOf("B"); second.Games != 2 || second.RoomID == first.RoomID || second.Seats[0].User != first.Seats[1].User {
			t.Fatalf("after %+v came %+v", first, second)
		}
		c.win("C")
		c.end("C", -1)
		c.expect("running 2: A1 C1 B0 beaten")
		c.win("C")
		c.expect("finished 2: C2 A1 beaten B0 beaten")
		c.refused(wire.CodeConflict, c.as("A", director.Join))
		if !c.wasTold("B", "The tournament “Spring cup” has finished.") {
			t.Error("B was told", c.players["B"].all("notice"))
		}
	})
}

func TestPointsAtALargerTableFollowTheRanking(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.RoundRobin, Players: 4}, 4, func(c *cup) {
		c.start()
		c.end("A", 3)
		var points []float64
		for _, seat := range c.show().Tables[0].Seats {
			points = append(points, seat.Points)
		}
		if !slices.Equal(points, []float64{0.67, 0.33, 1, 0}) || c.show().State != wire.Finished {
			t.Fatalf("%v: %+v", points, c.show())
		}
	})
}

func TestNoShowsLeaversAndBarredUsersHoldNoTournamentUp(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Swiss, Rounds: 2}, 8, func(c *cup) {
		for _, name := range []string{"E", "F"} {
			c.players[name].Disconnect()
		}
		c.start() // A meets E, B meets F, and so on
		c.must(c.as("F", director.Leave))
		c.must(c.Ban(c.players["G"].id, true, wire.Moderation{}))
		c.must(c.DeleteUser(c.players["H"].id))
		c.pass(c.config.Tournaments.NoShowAfter - 3*time.Second)
		c.expect("running 1: B1 C1 D1 F0 withdrew A0 E0 G0 removed 0 removed")
		c.pass(10 * time.Second)
		c.expect("running 2: A1 B1 C1 D1 E0 absent F0 withdrew G0 removed 0 removed")
		c.must(c.as("E", director.Join))
		c.refused(wire.CodeForbidden, c.as("G", director.Join))
		c.win("A", "D")
		c.expect("finished 2: A2 D2 B1 C1 E0 F0 withdrew 0 removed G0 removed")
	})
}

func TestAnOrganiserStopsAGameThatDoesNotMove(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Knockout}, 2, func(c *cup) {
		c.start()
		stop := director.Command{Verb: director.Stop, ID: c.id, RoomID: c.tableOf("A").RoomID, By: c.user("B")}
		_, err := c.Direct(stop)
		c.refused(wire.CodeForbidden, err)
		stop.By.Admin = true
		_, err = c.Direct(stop)
		c.refused(wire.CodeForbidden, err)
		c.refused(wire.CodeNotFound, c.direct(director.Command{Verb: director.Stop}))
		c.must(c.direct(director.Command{Verb: director.Remove, UserID: c.players["A"].id}))
		c.expect("running 1: B0 A0 removed")
		c.must(c.direct(stop))
		c.expect("finished 1: B1 A0 removed")
	})
}

func TestACancelledTournamentClosesItsWaitingRoomsAndIsSweptAway(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Swiss}, 4, func(c *cup) {
		c.players["C"].Disconnect()
		c.start()
		c.refused(wire.CodeForbidden, c.as("A", director.Cancel))
		c.must(c.direct(director.Command{Verb: director.Cancel}))
		c.expect("cancelled 1: A0 B0 C0 D0")
		if c.Stats().Rooms != 1 || c.players["B"].where().RoomID == "" || !c.wasTold("B", "The tournament “Spring cup” was cancelled.") {
			t.Fatalf("%d rooms are left, and B was told %v", c.Stats().Rooms, c.players["B"].all("notice"))
		}
		key := "tournament " + c.id + " 1 1 1"
		c.booking(key)
		c.must(c.Store().Sweep(context.Background(), store.Sweep{Now: time.Now().AddDate(0, 0, 29)}))
		if left, _ := c.Store().Bookings([]string{key}); len(left) > 0 || c.show().Entrants != 4 {
			t.Fatal(left)
		}
		c.must(c.Store().Sweep(context.Background(), store.Sweep{Now: time.Now().AddDate(0, 0, 31)}))
		_, err := c.Tournaments.Show(c.id, director.Query{})
		c.refused(wire.CodeNotFound, err)
	})
}

func TestADeletedOrganisersTournamentGoesOnWithoutItsName(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.RoundRobin}, 3, func(c *cup) {
		open, err := c.create(wire.TournamentPlan{Format: wire.Swiss})
		c.must(err)
		c.start()
		c.must(c.DeleteUser(c.organiser.ID))
		c.win("B")
		if shown := c.show(); shown.Round != 2 || shown.Name != "" || shown.Organiser.Name != "" || c.players["A"].last("room").Room.Name != "" {
			t.Fatalf("%+v", shown)
		}
		c.id = open
		c.expect("cancelled 0:")
	})
}

func TestTournamentsHaveLimitsAndPages(t *testing.T) {
	inCup(t, wire.TournamentPlan{Format: wire.Swiss}, 3, func(c *cup) {
		for _, bad := range []wire.TournamentPlan{
			{Format: "ladder"}, {Format: wire.Swiss, Players: 5}, {Format: wire.Swiss, Players: -1}, {Format: wire.Swiss, Rounds: 21}, {Format: wire.Knockout, Rounds: 2},
			{Format: wire.Swiss, TurnSeconds: 5}, {Format: wire.Swiss, StartsAt: 1}, {Format: wire.Swiss, Options: []byte(`{"size":1}`)},
		} {
			_, err := c.create(bad)
			c.refused("invalid", err)
		}
		_, err := c.Direct(director.Command{Verb: director.Create, By: c.user("A")})
		c.refused(wire.CodeForbidden, err)
		page, err := c.Tournaments.Show(c.id, director.Query{UserID: c.players["A"].id, Offset: 1, Limit: 1})
		if err != nil || len(page.Standings) != 1 || page.Standings[0].User.Name != "B" || page.You.User.Name != "A" || page.Entrants != 3 {
			t.Fatalf("%+v, %v", page, err)
		}

		first := c.id
		c.id, _ = c.create(wire.TournamentPlan{Format: wire.Swiss})
		second := c.id
		c.must(c.as("A", director.Join))
		c.refused(wire.CodeConflict, c.direct(director.Command{Verb: director.Start}))
		c.pass(time.Second)
		c.id, _ = c.create(wire.TournamentPlan{Format: wire.Swiss})
		c.refused(wire.CodeFull, c.as("A", director.Join))
		_, err = c.create(wire.TournamentPlan{Format: wire.Swiss})
		c.refused(wire.CodeFull, err)
		list, err := c.Tournaments.List(store.TournamentQuery{UserID: c.players["A"].id, State: "current", Page: store.Page{After: second}})
		if err != nil || len(list) != 1 || list[0].ID != first {
			t.Fatalf("%+v, %v", list, err)
		}
	})
}
