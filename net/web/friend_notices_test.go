package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

// memberOnPhone has an account, so that no daily game asks them for a password.
func memberOnPhone(b *browser.Browser, url, name string) *browser.Tab {
	tab := b.Stranger(url)
	tab.Show(tallPhone, false)
	tab.Press("New account")
	tab.Type("[name=name]", name)
	tab.Type("[name=password]", "a long password\r")
	tab.AwaitGone(".entrance", "")
	return tab
}

func TestLongNewsOfFriendsHidesNoChallengeAndNoBoard(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	ada := memberOnPhone(b, hall.URL, "Ada")
	adaID := ada.Read(".masthead nav a:nth-child(3)", "hash")[len("#/user/"):]
	for _, name := range []string{"Cy", "Di", "Ed"} {
		equal(t, "a request", hall.Relate(hall.Guest(name).User, "friends", adaID), "sent")
	}
	ada.Await(".bulletins", "Ed wants")
	bo := hall.Guest("Bo")
	bo.OK("challenge", halltest.Object{"game": "gomoku", "users": []string{adaID}, "turn_seconds": 86400})
	ada.Await(".bulletins .toast:first-child", "Bo challenges you")
	ada.Click(".bulletins a", "Open")
	ada.Await(".notice h1", "Bo challenges you")
	look(ada, "challenge-answer")
	equal(t, "whether the answers share a row", browser.Eval[int](ada, `new Set([...document.querySelectorAll(".notice button")].map((b) => b.offsetTop)).size`), 1)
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

func TestLongNewsOfANewGameLeadsThereAndGoes(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	olga := hall.SignUp("/api/register", halltest.Object{"name": "Olga", "password": "a long password"})
	ada, bo := memberOnPhone(b, hall.URL, "Ada"), hall.Guest("Bo")
	for _, name := range []string{"Missed cup", "Played cup"} {
		path := hall.Organise(olga, halltest.Object{"game": "gomoku", "name": name, "format": "knockout", "turn_seconds": 86400}, bo.User)
		ada.Go(hall.URL + "/#/tournament/" + path[len("/api/tournaments/"):])
		ada.Await("h1", name)
		ada.Press("Enter the tournament")
		ada.Await(".overview", "You have entered")
		ada.Click("nav a", "Hall")
		hall.Direct(olga, path+"/start", halltest.Object{})
		news := "new game in the room “" + name
		ada.Await(".bulletins", news)
		if name == "Missed cup" {
			bo.OK("leave", halltest.Object{"room_id": hall.MyGames(bo.User).Games[0].RoomID})
			ada.AwaitGone(".bulletins", news)
			continue
		}
		ada.Click(".bulletins a", "Open")
		ada.Await(cell(8, 8), "")
		ada.Go(hall.URL + "/#/")
		ada.Await(".yours", "Gomoku")
		equal(t, "whether the news outlasts a look at the game", ada.Has(".bulletins", news), false)
	}
}
