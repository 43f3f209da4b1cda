package tests

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestServePinsRunningGamesAndStartsNewOnesOnTheChange(t *testing.T) {
	games := newTally(t)
	server := halltest.Start(t, "serve", games.path)
	old, bystander := server.Table(2, tallyRoom), server.Guest("bystander")

	games.setScoring("score + 100 * n")
	bystander.Await("games")
	fresh := server.Table(2, tallyRoom)
	for players, score := range map[*[]*halltest.Client]float64{&old: 3, &fresh: 300} {
		count(*players, 1, 2)
		awaitScore((*players)[0], score)
	}
	if before, after := old[0].Room.Version, fresh[0].Room.Version; before == after || server.Resume(old[1].User).Room.Version != before {
		t.Errorf("the versions are %s and %s", before, after)
	}

	games.setScoring("score +")
	server.AwaitLog(`game=tally error="score.lua:3:`)
	if version := server.Table(2, tallyRoom)[0].Room.Version; version != fresh[0].Room.Version {
		t.Error("the last good rules were dropped")
	}

	halltest.Write(t, filepath.Join(games.path, "solo", "game.lua"), `return { players = 1, play = function() end }`)
	bystander.Await("games")
	bystander.OK("create", object{"game": "solo"})
}

func expectNotice(t *testing.T, c *halltest.Client, text string) {
	t.Helper()
	if notice := c.Await("notice"); !strings.Contains(notice.Text, text) {
		t.Fatalf("expected %q in %s", text, notice.Raw)
	}
}

func TestDevMovesRunningGamesOntoSavedRules(t *testing.T) {
	games := newTally(t)
	games.setScoring("score - n") // the bug
	server := halltest.Start(t, "dev", games.path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 40)
	oldAsk, luck := players[0].Ask().ID, players[0].View["private"].(object)["1"].(object)["luck"]

	games.setScoring("score + n")
	for _, p := range players {
		awaitScore(p, 820)
		expectNotice(t, p, "reloaded")
	}
	if players[0].View["private"].(object)["1"].(object)["luck"] != luck {
		t.Error("the reload changed the deal")
	}
	players[0].Refused("stale", "answer", object{"ask": oldAsk, "value": 41})
	count(players, 41, 42)

	games.setScoring("score +")
	expectNotice(t, players[0], "score.lua:3")
	games.setScoring("n == 30 and error('oops') or score + 2 * n")
	expectNotice(t, players[0], "score.lua:2")
	server.AwaitLog("score.lua:2: oops")
	count(players, 43, 44)
	awaitScore(players[0], 990)

	games.setScoring("score + n")
	halltest.Write(t, games.file("game.lua"), strings.Replace(tally, "max = 1e9", "max = 10", 1))
	players[0].Until("the game goes back", func() bool { return strings.Contains(players[0].Transcript(), "went back") })
	server.AwaitLog("went back to step 10")
	awaitScore(players[0], 55)
	halltest.Write(t, games.file("game.lua"), tally)
	awaitScore(players[0], 990)
	halltest.Write(t, games.file("game.lua"), strings.Replace(tally, "max = 1e9", "max = 10", 1))
	awaitScore(players[0], 55)
	players[0].Answer(5)

	server.Kill()
	server.Restart()
	players = resume(server, players)
	awaitScore(players[1], 60)
	players[1].Answer(0)
}

func TestDevBringsBackAGameThatAnEditEnded(t *testing.T) {
	games := newTally(t)
	server := halltest.Start(t, "dev", games.path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 4)
	halltest.Write(t, games.file("game.lua"), strings.Replace(tally, "1, 50", "1, 2", 1))
	players[0].AwaitState("finished")
	halltest.Write(t, games.file("game.lua"), tally)
	for _, p := range players {
		p.AwaitState("playing")
		awaitScore(p, 10)
	}
	count(players, 5, 5)
	players[1].Answer(0)
	players[0].AwaitState("finished")
	if history := server.HTTP("GET", "/api/users/"+players[0].ID, players[0].Token, nil).Body; !strings.Contains(history, `"wins":1,`) {
		t.Error("the game should count once: ", history)
	}
}

func TestDevBringsAFailedGameBackOnceItsRulesAreMended(t *testing.T) {
	games := newTally(t)
	games.setScoring("n == 3 and score.oops or score + n")
	server := halltest.Start(t, "dev", games.path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 2)
	players[0].Answer(3)
	players[1].AwaitState("failed")

	games.setScoring("n == 3 and score.still or score + n")
	expectNotice(t, players[1], "reloaded")

	games.setScoring("score + n")
	players[1].AwaitState("playing")
	count(players, 4, 4)
	awaitScore(players[0], 10)
}
