package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestNewsOfFriendsHidesNoChallengeAndNoBoard(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := onPhone(b, hall.URL, "Ada")
	adaID := ada.Read(".masthead nav a:nth-child(3)", "hash")[len("#/user/"):]
	for _, name := range []string{"Cy", "Di", "Ed"} {
		equal(t, "a request", hall.Relate(hall.Guest(name).User, "friends", adaID), "sent")
	}
	ada.Await(".bulletins", "Ed wants")
	bo := hall.Guest("Bo")
	bo.OK("challenge", halltest.Object{"game": "gomoku", "users": []string{adaID}, "turn_seconds": 86400})
	ada.Await(".bulletins .toast:first-child", "Bo challenges you")
	ada.Click(".bulletins a", "Open")
	ada.Press("Accept")
	ada.Await(cell(8, 8), "")
	equal(t, "whether a notice covers the daily table", ada.Has(".bulletins .toast", ""), false)

	ada.Go(hall.URL + "/#/friends")
	ada.Type(".finder input", "Bo\r")
	ada.Press("Add friend")
	ada.Await("[data-relation=sent]", "Bo")
	equal(t, "Bo's answer", hall.Relate(bo.User, "friends", adaID), "friend")
	ada.Await(".bulletins", "Bo is now your friend")
	ada.Click("nav a", "Hall")
	ada.Await(".bulletins", "Ed wants")
	equal(t, "whether old news is left", ada.Has(".bulletins", "more after this") || ada.Has(".bulletins", "is now your friend"), false)
}
