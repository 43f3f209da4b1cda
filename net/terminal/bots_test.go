package terminal

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/wire"
)

func TestABotAccountIsMarked(t *testing.T) {
	hall := halltest.Embed(t, halltest.Games(t, map[string]string{"test/game.lua": relay}), nil)
	grant, err := hall.Engine.Service().SignIn(wire.ServiceUser{Subject: "1", Name: "Deep", Bot: new(true)})
	if err != nil {
		t.Fatal(err)
	}
	bot := hall.Connect(halltest.User{Token: grant.Token})
	bot.OK("create", halltest.Object{"game": "test"})
	ann := inHall(t, hall.URL, "Ann")
	ann.see("With a bot account")
	ann.choose("Join  Deep's room", "Take a seat")
	ann.see("host", "bot")
	bot.OK("chat", halltest.Object{"text": "hello"})
	ann.see("<Deep (bot)> hello")
}
