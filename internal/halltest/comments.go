package halltest

import (
	"net/http"
	"strings"
	"testing"
)

// CommentedGame is for LeaveComments, as coin/game.lua.
const CommentedGame = `return { title = "Coin", players = 2, comments = true, play = function(room)
	room.players[1]:ask({ name = "call", choices = { "Heads" }, timeout = false })
	return { winners = { room.players[1] } }
end }`

// LeaveComments has two people comment on CommentedGame, through the halls in turn, and then deletes the second.
// restart stops a server without warning, and returns the hall that is left. data is the store.
func LeaveComments(t *testing.T, data string, restart func() Hall, halls ...Hall) {
	first, last := halls[0], halls[len(halls)-1]
	ann, bo, stranger := first.Guest("Ann"), last.Guest("Bo"), first.Guest("Cy")
	Seat(Object{"game": "coin"}, ann, bo)
	path := "/api/comments/" + ann.Room.GameID
	call := func(hall Hall, method string, who *Client, body any, status int, want string) {
		t.Helper()
		if r := hall.HTTP(method, path, who.Token, body); r.Status != status || !strings.Contains(r.Body, want) {
			t.Fatalf("%s %.60v by %s: %d %s", method, body, who.Name, r.Status, r.Body)
		}
	}
	say := func(hall Hall, who *Client, text string, status int, want string) {
		t.Helper()
		call(hall, "POST", who, Object{"text": text}, status, want)
	}
	say(first, ann, "too soon", http.StatusNotFound, "once it is over")
	ann.Answer("Heads")
	ann.AwaitState("finished")
	bo.AwaitState("finished")

	call(first, "GET", ann, nil, http.StatusOK, `{"text":""}`)
	say(first, stranger, "not mine", http.StatusNotFound, "that you played")
	say(first, ann, strings.Repeat("月", 1000), http.StatusOK, "")
	say(last, ann, " \n", http.StatusOK, "")
	call(first, "GET", ann, nil, http.StatusOK, `{"text":""}`)
	say(last, ann, "Too short!\r\n太短了 <b>", http.StatusOK, "")
	say(first, bo, "I never got a turn", http.StatusOK, "")
	say(first, ann, strings.Repeat("月", 1001), http.StatusBadRequest, "may have 1000 characters, not 1001")
	say(first, ann, "\x1b[2J", http.StatusBadRequest, "control character")
	call(first, "POST", ann, nil, http.StatusBadRequest, "text is missing")
	call(first, "GET", stranger, nil, http.StatusNotFound, "that you played")

	hall := restart()
	call(hall, "GET", ann, nil, http.StatusOK, `"Too short! 太短了 `)
	report := func(want string) {
		t.Helper()
		output, err := Run(t, "stats", "coin", "--data", data)
		if err != nil || !strings.Contains(output, "Comments\n  "+ann.Room.GameID) || !strings.Contains(output, "finished after 1 move: "+want+"\n\n") {
			t.Fatal(err, output)
		}
	}
	report("Ann (won), Bo\n    Ann, seat 1: Too short! 太短了 <b>\n    Bo, seat 2: I never got a turn")
	if r := hall.HTTP("POST", "/api/delete", bo.Token, nil); r.Status != http.StatusOK {
		t.Fatal(r.Body)
	}
	report("Ann (won), Deleted player\n    Ann, seat 1: Too short! 太短了 <b>")
}
