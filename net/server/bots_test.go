package server_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/wire"
)

func TestAnAccountThatBecomesABotLeavesQueuesRatingsAndLeaderboards(t *testing.T) {
	hall, studio, ann, bo := newStudio(t, nil)
	person, script := hall.Connect(ann), hall.Connect(bo)
	studio.Duel("before", bo, ann, nil)
	playDuel(script, person)
	rating := hall.HTTP("GET", "/api/users/"+ann.ID, "", nil).JSON["standings"].([]any)[0].(object)["rating"]
	script.OK("queue", object{"game": "duel", "turn_seconds": 3600})
	during := studio.Duel("during", bo, ann, nil)
	person.Until("a rated game", func() bool { return person.Room.ID == during.RoomID && person.Room.Rated })

	studio.SignIn(object{"subject": "bo-subject", "bot": true})
	if code := script.AwaitClose(); code == wire.CloseBadToken || code == wire.CloseReplaced {
		t.Errorf("the code %d tells the script not to come back", code)
	}
	script = hall.Resume(bo)
	playDuel(script, person)
	script.Refused(wire.CodeForbidden, "queue", object{"game": "duel"})
	if queues := hall.MyGames(bo).Queues; len(queues) > 0 || person.Room.Rated || !person.Room.Seats[0].IsBotAccount() {
		t.Errorf("%v %+v", queues, person.Room)
	}
	if after := hall.HTTP("GET", "/api/users/"+ann.ID, "", nil).JSON["standings"].([]any)[0].(object)["rating"]; after != rating {
		t.Errorf("a bot has moved a rating from %v to %v", rating, after)
	}
	for _, path := range []string{"/api/leaderboard/duel", "/api/leaderboard/duel?period=month"} {
		if board := hall.HTTP("GET", path, "", nil).Body; strings.Contains(board, bo.ID) || !strings.Contains(board, ann.ID) {
			t.Error(path, board)
		}
	}
	script.OK("join", object{"room_id": person.OK("challenge", object{"game": "duel", "users": []string{bo.ID}})["room_id"]})
	for _, path := range []string{"/api/users/" + bo.ID, "/api/users?name=Bo", "/api/users/" + ann.ID + "/history", "/api/rooms", "/api/me/games"} {
		halltest.Eventually(t, path+" has the mark", func() bool { return strings.Contains(hall.HTTP("GET", path, ann.Token, nil).Body, `"bot":true`) })
	}
}

func TestABotsConnections(t *testing.T) {
	hall, studio, ann, _ := newStudio(t, func(config *engine.Config, _ *server.Settings) { config.Hall.MaxSeatsPerUser = 2 })
	bot := studio.SignIn(object{"subject": "bot", "name": "Deep", "bot": true})
	oldest, table, person := hall.Connect(bot), hall.Connect(bot), hall.Connect(ann)
	match := studio.Duel("k", bot, ann, nil)
	oldest.Await("my_games")
	table.OK("join", object{"room_id": match.RoomID})
	table.Ask()

	other := hall.Connect(studio.SignIn(object{"subject": "bot"}))
	other.OK("join", object{"room_id": match.RoomID})
	table.Await("left")
	table.Refused("stale", "answer", object{"ask": other.Ask().ID, "value": 1})
	newest := hall.Connect(bot)
	if code := oldest.AwaitClose(); code != wire.CloseReplaced || oldest.Room.ID != "" {
		t.Errorf("past the limit, the oldest got %d in %q", code, oldest.Room.ID)
	}

	other.Close()
	person.Until("the bot is away", func() bool { return person.View != nil && !person.Room.Seats[0].Online })
	if where := hall.Engine.Where(bot.ID); !where.Online || hall.Engine.Stats().Online != 2 {
		t.Errorf("%+v %+v", where, hall.Engine.Stats())
	}
	table.OK("join", object{"room_id": match.RoomID})
	hall.Expect(200, halltest.User{Token: studio.Key}, "service/users/"+bot.ID+"/logout", nil)
	for _, c := range []*halltest.Client{table, newest} {
		if code := c.AwaitClose(); code != wire.CloseBadToken {
			t.Errorf("after a logout, a connection got %d", code)
		}
	}
}
