package terminal

import (
	"os"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/terminal/draw"
)

const relay = `return { title = "Relay", players = 2, daily = true, play = function(room)
  for round = 1, 9 do
    for _, p in ipairs(room.players) do
      room:log(p.name .. " says " .. p:ask({ name = "say", choices = { "Ping", "Out" } }) .. " in round " .. round .. ".")
    end
  end
end }`

func TestDailyGamesAreListedAndPlayedInTurn(t *testing.T) {
	hall, folder := halltest.Embed(t, halltest.Games(t, map[string]string{"test/game.lua": relay}), nil), t.TempDir()
	ann := sit(t, hall.URL, Config{Name: "Ann", Tokens: folder})
	ann.choose("Daily match", "Relay", "1 d a turn", "Not now", "Stop looking for Relay, 1 d a turn")
	ann.until("the wait to end", func() bool { return !strings.Contains(ann.text(), "Stop looking") })

	var rivals []*halltest.Client
	for i, turn := range []string{"7 d", "3 d"} {
		ann.choose("Create a room", "Relay", "Pace", turn+" a turn", "Create the room", "Not now")
		ann.see("A daily game at " + turn)
		roomID := ann.state.Room.ID
		ann.choose("Your games")
		ann.see("1/2 seats")
		rivals = append(rivals, hall.Guest([]string{"Bob", "Cat"}[i]))
		rivals[i].OK("join", halltest.Object{"room_id": roomID})
		ann.see("with " + rivals[i].Name)
	}
	ann.until("the count in the title", func() bool { return ann.View().WindowTitle == "(2) Your move - Moonhall" })
	ann.see("Your games")
	ann.choose("Your turn  Relay  with Cat", "Ping", "Next game (1)")
	ann.until("Bob's game", func() bool { return len(ann.asks.panels) > 0 && ann.state.Room.ID == rivals[0].Room.ID })
	ann.choose("Ping")
	ann.see("Ann says Ping")
	ann.hangUp()
	rivals[0].Until("Ann to go", func() bool { return len(rivals[0].Asks) > 0 && !rivals[0].Room.Seats[0].Online })
	rivals[0].Answer("Ping")

	ann = sit(t, hall.URL, Config{Tokens: folder})
	ann.see("Your games", "Their turn  Relay  with Cat")
	ann.choose("Your turn   Relay  with Bob", "Not now")
	ann.see("Since you last looked:", "Bob says Ping in round 1.")
	if text := ann.text(); strings.Index(text, "Ann says Ping") > strings.Index(text, "Since you last looked:") {
		t.Errorf("Ann's own move is news:\n%s", text)
	}

	ann.press("esc")
	ann.choose("Leave…")
	ann.see("Leaving counts as a loss, and can lower your rating.")
	ann.choose("Stay")
	rivals[0].OK("leave", nil)
	ann.see("You win! Bob left the game", "Your rating: +", "Nobody is left for a rematch.")
}

func TestLongTimesReadAsPeopleSayThem(t *testing.T) {
	for seconds, want := range map[float64]string{3599: "59:59", 3600: "1 h", 12_059: "3 h 20 min", 187_200: "2 d 4 h", 259_200: "3 d"} {
		if got := draw.Clock(seconds); got != want {
			t.Errorf("%v s reads %q, not %q", seconds, got, want)
		}
	}
}

func TestAReleasedPlayerIsToldSo(t *testing.T) {
	ann := atTable(t, serveGame(t, `return { players = 2, play = function(room)
	  room.players[1]:release()
	  room.players[2]:ask({ name = "go", choices = { "Go" } })
	end }`), "Ann", "Bob")[0]
	ann.see("You are out, and free to go.")
	ann.choose("Leave")
	ann.see("Quick match")
}

func TestBlocksNoticesAndInvitationsOnReturn(t *testing.T) {
	hall, folder := halltest.Embed(t, "", nil), t.TempDir()
	ann, bob := sit(t, hall.URL, Config{Name: "Ann", Tokens: folder}), hall.Guest("Bob")
	ann.choose("Create a room", "Gomoku", "Create the room")
	ann.see("Invite")
	own := ann.state.Room.ID
	bob.OK("join", halltest.Object{"room_id": own})
	bob.OK("chat", halltest.Object{"text": "Boo"})
	ann.see("<Bob> Boo")
	ann.press("Hush", "enter", "tab", "esc")
	ann.choose("Block…")
	ann.see("Block whom?")
	ann.choose("Block Bob")
	ann.until("the line to go", func() bool { return !strings.Contains(ann.text(), "Boo") })
	ann.see("<Ann> Hush")
	// An earlier release kept mutes in a file.
	mutes := ann.tokens.mutesPath(ann.state.User)
	halltest.Write(t, mutes, `{"deleted":"Di","`+hall.Guest("Cy").ID+`":"Cy"}`)
	ann.hangUp()
	if err := hall.Engine.Announce("Back at noon", ""); err != nil {
		t.Fatal(err)
	}

	elsewhere := bob.OK("create", halltest.Object{"game": "gomoku"})["room_id"].(string)
	ann = sit(t, hall.URL, Config{Tokens: folder, Room: elsewhere})
	ann.see("you give up your seat in this room", "Back at noon", "<Ann> Hush")
	ann.choose("Stay")
	if ann.state.Room.ID != own || strings.Contains(ann.text(), "Boo") {
		t.Errorf("Ann has moved, or reads Bob:\n%s", ann.text())
	}
	ann.press("esc")
	ann.choose("Dismiss the notice")
	ann.press("esc")
	halltest.Eventually(t, "the mutes are carried over", func() bool { _, err := os.Stat(mutes); return err != nil })
	ann.choose("Block…")
	ann.see("Unblock Cy")
	ann.choose("Unblock Bob")
	ann.see("<Bob> Boo")
	if strings.Contains(ann.text(), "Back at noon") {
		t.Errorf("the notice stays:\n%s", ann.text())
	}
}

func TestAChallengeIsDeclinedOrAccepted(t *testing.T) {
	hall := halltest.Embed(t, "", nil)
	ann, bob := sit(t, hall.URL, Config{Name: "Ann"}), hall.Guest("Bob")
	ann.see("Create a room")
	for _, answer := range []string{"Decline", "Accept"} {
		ann.until("no invitation", func() bool { return len(ann.yours.Games)+len(ann.state.Notices) == 0 })
		bob.OK("challenge", halltest.Object{"game": "gomoku", "users": []string{ann.state.User.ID}})
		ann.see("Bob challenges you to a game", "Invited")
		ann.choose("Invited", answer)
	}
	ann.until("the game", func() bool { return ann.state.View != nil && len(ann.state.Notices) == 0 })
	bob.AwaitState("playing")
	if !strings.Contains(bob.Transcript(), "Ann has declined") {
		t.Error(bob.Transcript())
	}
}
