package terminal

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestQuickMatchThroughARestartToARematch(t *testing.T) {
	process := halltest.Start(t, "serve")
	black, white := inHall(t, process.URL, "Ann"), inHall(t, process.URL, "山田")
	black.choose("Quick match", "Gomoku", "Stop looking", "Quick match", "Gomoku")
	black.see("Looking for a match of Gomoku")
	white.choose("Quick match", "Gomoku")
	black.see("A B C D")
	if black.asks.me() != 1 {
		black, white = white, black
	}
	for row := 8; row <= 12; row++ {
		black.see("Your move", "Place a stone")
		black.press(fmt.Sprint("h", row), "enter")
		black.until("the stone", func() bool { return len(black.asks.panels) == 0 })
		if row == 12 {
			break
		}
		white.see("Your move")
		white.press(fmt.Sprint("h", row), "enter")
		white.see("That cell is taken")
		white.press("left")
		if row == 10 {
			process.Kill()
			white.see("Reconnecting")
			white.press("enter")
			white.see("That was not sent")
			process.Restart()
			black.see("Reconnecting")
			black.until("the return", func() bool { return black.state.Online })
			white.see("Your move", "› G10")
		}
		white.press("enter")
		white.until("the stone", func() bool { return len(white.asks.panels) == 0 })
	}
	black.see("You win! Five in a row")
	white.see(black.state.User.Name + " wins.")
	black.choose("Rematch")
	white.see("For a rematch: " + black.state.User.Name)
	white.choose("Rematch")
	white.see("Your move")
	white.press("esc", "enter", "esc") // the first item must not resign
	white.choose("Resign", "Confirm")
	black.see("You win! ", " resigned")
	black.choose("Leave")
	black.see("Quick match")
}

func TestARoomWithOptionsAndAPassword(t *testing.T) {
	url := halltest.Embed(t, "", nil).URL
	host, guest, watcher := inHall(t, url, "Ann"), inHall(t, url, "Bob"), inHall(t, url, "Cat")
	host.choose("Create a room", "Texas Hold'em", "Room name")
	host.press("Friday", "enter")
	host.choose("Seats")
	host.press("3", "enter")
	host.choose("Starting chips")
	host.press("555", "enter")
	host.choose("Password")
	host.press("sesame", "enter")
	if strings.Contains(host.text(), "sesame") {
		t.Error("the password shows")
	}
	host.choose("Create the room")
	host.see("Friday", "Starting chips  555", "2 of 3 seats free")

	guest.choose("Join  Friday", "Take a seat")
	guest.see("The room's password")
	guest.press("wrong", "enter")
	guest.see("That is not the password")
	guest.press("sesame", "enter")
	host.see("Bob")
	host.choose("Add a bot", "Start")
	host.see("Bob is not ready")
	watcher.choose("Watch  Friday")
	watcher.see("The room's password")
	watcher.press("sesame", "enter")
	watcher.see("watching", "Chat #watchers")

	host.choose("Make host", "Bob")
	guest.choose("Kick", "Ann")
	host.see("You were kicked", "Quick match")
	guest.choose("Start")
	watcher.see("watching", "Bot 1", "545")
	guest.see("Your move")
	guest.press("esc")
	guest.choose("Leave…", "Leave")
	watcher.see("The room was closed")
}

func TestAnUnlistedRoomIsEnteredByItsCode(t *testing.T) {
	url := halltest.Embed(t, "", nil).URL
	host, guest, late := inHall(t, url, "Ann"), inHall(t, url, "Bob"), inHall(t, url, "Cat")
	host.choose("Create a room", "Gomoku", "Unlisted", "Yes", "Create the room")
	host.see("Code")
	for _, p := range []*player{guest, late} {
		p.choose("Enter a code")
		p.press(strings.ToLower(host.state.Room.Code), "enter")
		if p == late {
			p.choose("Watch")
		}
		p.see("Waiting to start", "Bob")
	}
}

func TestUsersAreRemembered(t *testing.T) {
	hall, folder := halltest.Embed(t, "", nil), t.TempDir()
	first := sit(t, hall.URL, Config{Tokens: folder})
	first.choose("Play as a guest")
	first.press("enter")
	first.see("A name cannot be empty")
	first.press("Ann", "enter")
	first.choose("Create a room", "Gomoku", "Create the room", "Start with bots")
	first.see("Your move")
	ann := first.state.User
	if info, err := os.Stat(first.tokens.path(ann)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the token's file: %v, %v", info, err)
	}

	sit(t, hall.URL, Config{Tokens: folder}).see("Your move")
	first.see("connected from somewhere else")
	first.choose("Play here again")
	first.see("Your move")

	bob := sit(t, hall.URL, Config{Tokens: folder, Name: "Bob"})
	bob.see("Quick match")
	guestID := bob.state.User.ID
	bob.press("esc")
	bob.choose("Play as someone else", "Make an account")
	bob.press("Robert", "enter", "long enough", "enter", "enter")
	bob.see("Quick match", "Robert")
	if bob.state.User.ID != guestID || bob.state.User.Guest {
		t.Errorf("the guest became %+v", bob.state.User)
	}
	bob.press("esc")
	bob.choose("Log out", "Log in")
	if bob.tokens.find("Robert") != "" {
		t.Error("a token outlasts logging out")
	}
	bob.press("Robert", "enter", "long enough", "enter", "enter")
	bob.see("Quick match")

	sit(t, hall.URL, Config{Tokens: folder, Name: "ann"}).see("Your move")
	if other := sit(t, halltest.Embed(t, "", nil).URL, Config{Tokens: folder}); other.connecting {
		t.Error("a token is offered to another server")
	}
	hall.HTTP("POST", "/api/logout", first.tokens.find("Ann"), nil)
	again := sit(t, hall.URL, Config{Tokens: folder, Name: "Ann"})
	again.see("Quick match")
	if again.state.User.ID == ann.ID {
		t.Error("a revoked token still works")
	}
}

func TestAServerThatIsNotThere(t *testing.T) {
	output, err := halltest.Run(t, "play", halltest.FreeAddr(t), "--tokens", t.TempDir())
	if err == nil || !strings.Contains(output, "cannot reach the server") {
		t.Errorf("%v: %s", err, output)
	}
}
