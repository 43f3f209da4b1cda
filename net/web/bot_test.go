package web_test

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/net/client"
)

func TestLongBotsAreQuietInAnOutageAndFailOnABadToken(t *testing.T) {
	needFull(t)
	t.Parallel()
	games := halltest.Games(t, map[string]string{"duel/game.lua": halltest.DuelGame})
	hall := halltest.Start(t, "serve", games)
	studio := hall.BackEnd("test", hall.Data)
	inNode, inGo := studio.SignIn(halltest.Object{"subject": "1", "name": "Node", "bot": true}), studio.SignIn(halltest.Object{"subject": "2", "name": "Go", "bot": true})
	ctx, cancel := context.WithTimeout(t.Context(), 2*halltest.Patience)
	defer cancel()

	var log halltest.Log
	node := exec.CommandContext(ctx, need.Program(t, "node"), "bot.mjs")
	node.Dir = halltest.Games(t, map[string]string{"package.json": "{}", "bot.mjs": `import { runBot } from "moonhall";
		runBot(process.env.SERVER_URL, process.env.TOKEN, { answer: () => 9 });`})
	installSDK(t, hall.Hall, node.Dir)
	node.Env, node.Stderr = append(os.Environ(), "SERVER_URL="+hall.URL, "TOKEN="+inNode.Token), &log
	server, err := client.At(hall.URL)
	if err != nil {
		t.Fatal(err)
	}
	stopped := make(chan error, 2)
	go func() { stopped <- node.Run() }()
	go func() {
		stopped <- server.RunBot(ctx, inGo.Token, client.Bot{
			Answer: func(client.Ask, *client.Client) any { return 9 }, OnError: func(err error) { _, _ = log.Write([]byte(err.Error())) },
		})
	}()

	var people []*halltest.Client
	for n, bot := range []halltest.User{inNode, inGo} {
		people = append(people, hall.Guest("Ann"))
		people[n].OK("challenge", halltest.Object{"game": "duel", "users": []string{bot.ID}})
		people[n].Ask()
	}
	hall.Kill()
	time.Sleep(2500 * time.Millisecond) // the outage outlasts a try to take the tables up again
	hall.Restart()
	for _, person := range people {
		person = hall.Resume(person.User)
		person.Answer(1)
		person.AwaitState("finished")
	}
	equal(t, "the bots' errors", log.String(), "")

	studio.Call("users/"+inNode.ID+"/logout", halltest.Object{}, nil)
	<-stopped
	equal(t, "Node's exit code", node.ProcessState.ExitCode(), 1)
	equal(t, "Node's last words", strings.TrimSpace(log.String()), "the server has closed the bot's connection: bad_token")
	studio.Call("users/"+inGo.ID+"/logout", halltest.Object{}, nil)
	equal(t, "whether RunBot's error is final", client.Final(<-stopped), true)
}
