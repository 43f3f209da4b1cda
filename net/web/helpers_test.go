package web_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/net/server"
)

var full = flag.Bool("full", false, "also run the tests that are named TestLong…")

func needFull(t *testing.T) {
	t.Helper()
	if !strings.HasPrefix(t.Name(), "TestLong") {
		t.Fatal("make test-long finds only tests that are named TestLong…")
	}
	if !*full {
		t.Skip("it needs -full")
	}
}

// standIn lets the test speak as the server does, and holds back the page's answers.
const standIn = `new Promise((caught) => {
	const { send } = WebSocket.prototype;
	WebSocket.prototype.send = function (text) {
		window.tell = (message) => this.onmessage({ data: JSON.stringify(message) });
		caught(true);
		if (JSON.parse(text).type !== "answer") send.call(this, text);
	};
	document.dispatchEvent(new Event("visibilitychange"));
})`

// enter passes the entry screen as a guest.
func enter(tab *browser.Tab, name string) *browser.Tab {
	tab.Type("[name=name]", name+"\r")
	tab.Await(".me", name)
	return tab
}

// patient keeps a test's own clients online, which answer no ping while it drives a browser.
func patient(_ *engine.Config, settings *server.Settings) { settings.SilenceTimeout = time.Hour }

// tallPhone is a common phone, less its browser's bars.
var tallPhone = browser.Size{Width: 390, Height: 720}

// onPhone is a new guest on a device of their own.
func onPhone(b *browser.Browser, url, name string) *browser.Tab {
	tab := b.Stranger(url)
	tab.Show(tallPhone, false)
	tab.Type("[name=name]", name+"\r")
	tab.AwaitGone(".entrance", "")
	return tab
}

// look inspects a screen of a tab that is on a phone.
func look(tab *browser.Tab, screen string) {
	tab.Inspect(screen)
	tab.Show(tallPhone, false)
}

func newRoom(tab *browser.Tab, game string) {
	tab.Click(fmt.Sprintf("[data-game=%s] button", game), "New room")
}

func setOption(tab *browser.Tab, key, value string) {
	tab.Type(fmt.Sprintf("[data-key=%s] input", key), value)
}

func inviteLink(tab *browser.Tab) string { return tab.Read(`[aria-label="Invite link"]`, "value") }

func cell(x, y int) string { return fmt.Sprintf(`.cell[data-x="%d"][data-y="%d"]`, x, y) }

// place waits for the tab's turn, and plays a cell.
func place(tab *browser.Tab, x, y int) {
	tab.Click(cell(x, y)+"[aria-disabled=false]", "")
	tab.Await(cell(x, y)+" .piece", "")
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}
