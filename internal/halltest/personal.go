package halltest

import (
	"encoding/json"
	"strings"
	"testing"
)

// WordsGame is for DownloadData, as words/game.lua.
const WordsGame = `return { title = "Words", players = 2, play = function(room)
	for _, p in ipairs(room.players) do
		p.private.word = p:ask({ name = "word", text = { max = 40 }, timeout = false })
	end
	return { winners = { room.players[1] } }
end }`

// DownloadData has Ann finish a game of WordsGame and begin another, and then download her data.
// restart stops a server without warning, and returns the hall that is left.
func DownloadData(t *testing.T, restart func() Hall, halls ...Hall) {
	ann, bo := halls[0].Guest("Ann"), halls[len(halls)-1].Guest("Bo")
	Seat(Object{"game": "words"}, ann, bo)
	ann.OK("chat", Object{"text": "good luck"})
	bo.OK("chat", Object{"text": "SECRET chat"})
	ann.Answer("apple")
	bo.Answer("SECRET word")
	ann.AwaitState("finished")
	cy := halls[0].Guest("Cy")
	Seat(Object{"game": "words"}, ann, cy)
	ann.Answer("SECRET while it runs")
	cy.Ask()

	response := restart().HTTP("GET", "/api/me/export", ann.Token, nil)
	var data struct {
		Account struct{ Name string }
		Games   []struct {
			State, Outcome string
			Moves          []struct{ Name, Value string }
		}
		Blocks []Object
	}
	if err := json.Unmarshal([]byte(response.Body), &data); err != nil || len(data.Games) != 2 || len(data.Games[0].Moves) != 1 {
		t.Fatal(err, response.Body)
	}
	over, running := data.Games[0], data.Games[1]
	if data.Account.Name != "Ann" || over.Outcome != "win" || over.Moves[0].Value != "apple" || running.State != "playing" || data.Blocks == nil ||
		!strings.Contains(response.Body, "good luck") || strings.Contains(response.Body, "SECRET") || strings.Contains(response.Body, ann.Token) {
		t.Error(response.Body)
	}
}
