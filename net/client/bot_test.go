package client_test

import (
	"errors"
	"fmt"
	"sync/atomic"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire"
)

func TestABotPlaysManyTablesAtOnce(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"duel/game.lua": halltest.DuelGame}), nil)
	server, err := client.At(hall.URL)
	check(t, err)
	bot, err := hall.Engine.Service().SignIn(wire.ServiceUser{Subject: "bot", Name: "Deep", Bot: new(true)})
	check(t, err)
	if err := server.RunBot(patient(t), hall.Guest("Ann").Token, client.Bot{}); !errors.Is(err, client.ErrNotABot) {
		t.Error(err)
	}
	var answers atomic.Int64
	stopped := make(chan error)
	go func() {
		stopped <- server.RunBot(patient(t), bot.Token, client.Bot{
			Accepts: func(game client.MyGame) bool { return game.TurnSeconds == 0 },
			Answer:  func(client.Ask, *client.Client) any { return min(answers.Add(1)-1, 1) * 9 }, // the first is refused
		})
	}()

	var people []*halltest.Client
	for n := range 5 {
		people = append(people, hall.Guest(fmt.Sprint("Guest ", n)))
		people[n].OK("challenge", halltest.Object{"game": "duel", "users": []string{bot.User.ID}})
	}
	for _, person := range people {
		person.Ask()
	}
	for _, person := range people {
		person.Answer(1)
		person.AwaitState(wire.Finished)
	}
	people[0].OK("rematch", nil)
	people[0].Answer(1)
	people[0].AwaitState(wire.Finished)
	people[1].OK("challenge", halltest.Object{"game": "duel", "users": []string{bot.User.ID}, "turn_seconds": 3600})
	people[1].Await("left")

	check(t, hall.Engine.Service().SignOut(bot.User.ID))
	if err := <-stopped; !errors.Is(err, client.ErrBadToken) || answers.Load() != 7 {
		t.Error(err, answers.Load())
	}
}
