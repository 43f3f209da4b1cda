package web_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

// enter passes the entry screen as a guest.
func enter(tab *browser.Tab, name string) *browser.Tab {
	tab.Type("[name=name]", name+"\r")
	tab.Await(".me", name)
	return tab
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
