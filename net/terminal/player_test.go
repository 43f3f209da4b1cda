package terminal

import (
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
)

// player drives a model as Bubble Tea does, but on the test's goroutine.
type player struct {
	*model
	t      testing.TB
	events chan tea.Msg
}

func sit(t testing.TB, url string, config Config) *player {
	if config.Server.URL == "" {
		config.Server, _ = client.At(url)
	}
	if config.Tokens == "" {
		config.Tokens = t.TempDir()
	}
	p := &player{model: newModel(t.Context(), config), t: t, events: make(chan tea.Msg, 256)}
	t.Cleanup(p.hangUp)
	p.start(p.Init())
	return p
}

// inHall is a new guest who has been welcomed.
func inHall(t testing.TB, url, name string) *player {
	p := sit(t, url, Config{Name: name})
	p.see("Quick match")
	return p
}

func (p *player) start(command tea.Cmd) {
	if command != nil {
		go func() { p.events <- command() }()
	}
}

func (p *player) take(msg tea.Msg) {
	if batch, ok := msg.(tea.BatchMsg); ok {
		for _, command := range batch {
			p.start(command)
		}
		return
	}
	_, command := p.Update(msg)
	p.start(command)
	p.t.Helper()
	lines := strings.Split(p.render(), "\n")
	for _, line := range lines {
		if max(ansi.StringWidth(line), ansi.StringWidthWc(line)) > p.width || len(lines) > p.height {
			p.t.Fatalf("this does not fit %d×%d:\n%s", p.width, p.height, p.text())
		}
	}
}

func (p *player) text() string { return ansi.Strip(p.render()) }

func (p *player) until(what string, holds func() bool) {
	p.t.Helper()
	for timeout := time.After(halltest.Patience); !holds(); {
		select {
		case msg := <-p.events:
			p.take(msg)
		case <-timeout:
			p.t.Fatalf("waited in vain for %s:\n%s", what, p.text())
		}
	}
}

// see waits until the screen has all of some texts.
func (p *player) see(texts ...string) {
	p.t.Helper()
	p.until(strings.Join(texts, " and "), func() bool {
		screen := p.text()
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

var namedKeys = map[string]tea.KeyPressMsg{
	"enter": {Code: tea.KeyEnter}, "tab": {Code: tea.KeyTab}, "esc": {Code: tea.KeyEscape}, "space": {Code: tea.KeySpace, Text: " "},
	"up": {Code: tea.KeyUp}, "down": {Code: tea.KeyDown}, "left": {Code: tea.KeyLeft}, "right": {Code: tea.KeyRight},
	"home": {Code: tea.KeyHome}, "end": {Code: tea.KeyEnd}, "pgup": {Code: tea.KeyPgUp},
	"ctrl+p": {Code: 'p', Mod: tea.ModCtrl}, "ctrl+t": {Code: 't', Mod: tea.ModCtrl}, "ctrl+u": {Code: 'u', Mod: tea.ModCtrl},
}

// press presses named keys, and types any other word.
func (p *player) press(words ...string) {
	p.t.Helper()
	for _, word := range words {
		if key, named := namedKeys[word]; named {
			p.take(key)
			continue
		}
		for _, r := range word {
			p.take(tea.KeyPressMsg{Code: r, Text: string(r)})
		}
	}
}

// choose moves to each item in turn, once it shows, and presses enter.
func (p *player) choose(labels ...string) {
	p.t.Helper()
	for _, label := range labels {
		p.see(label)
		for tries := 0; !strings.Contains(p.text(), "› "+label); tries++ {
			p.press("right")
			if tries > 30 {
				p.t.Fatalf("%q cannot be chosen:\n%s", label, p.text())
			}
		}
		p.press("enter")
	}
}

// serveGame serves one game, and returns the server's address.
func serveGame(t *testing.T, rules string) string {
	return halltest.Embed(t, halltest.Games(t, map[string]string{"test/game.lua": rules}), nil).URL
}

// atTable starts the server's only game with a guest for each name.
func atTable(t *testing.T, url string, names ...string) (players []*player) {
	host := inHall(t, url, names[0])
	host.choose("Create a room")
	host.press("enter")
	host.choose("Create the room")
	host.see("Invite")
	players = append(players, host)
	for _, name := range names[1:] {
		guest := sit(t, url, Config{Name: name, Room: url + "/#/room/" + host.state.Room.ID})
		guest.choose("Ready")
		guest.see("Not ready")
		players = append(players, guest)
	}
	host.until("all to be seated", func() bool { return len(host.state.Room.Seats) == len(names) })
	host.choose("Start")
	return players
}
