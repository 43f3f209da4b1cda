package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongADailyOfferIsWithdrawnOnAPhone(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	seat := func(tab *browser.Tab) mapPlayer {
		return mapPlayer{sitting{Tab: tab, t: t, game: "isles"}, tallPhone, map[string]bool{}}
	}
	ada := seat(enter(b.Tab(halltest.Start(t, "serve", richIsles(t), "--bot-pause", "20ms").URL), "Ada"))
	ada.Click("[data-game=isles] button", "Daily")
	ada.Press("Invite friends")
	ada.Type("[name=seats]", "3")
	ada.Press("Create room")
	ada.Await("h2", "Keep your seat")
	ada.Click("dialog button", "Close")
	ada.Click(".lineup .moves button:nth-last-child(2)", "bot")
	bo := seat(enter(b.Stranger(inviteLink(ada.Tab)), "Bo"))
	bo.Await("h2", "Keep your seat")
	bo.Click("dialog button", "Close")
	for _, p := range []mapPlayer{ada, bo, bo, ada} {
		p.Show(p.size, false)
		p.answer(p.playIsles)
	}
	ada.answer(ada.playIsles) // an offer
	bo.Await("[data-ask=offer]", "Ada offers")
	ada.Await(".ask", "Your offer stands until your next move")
	ada.Inspect("isles-daily-offer")
	ada.Show(ada.size, false)
	ada.touch(".ask button", "Withdraw")
	bo.AwaitGone("[data-ask=offer]", "")
	bo.Await(".latest", "Ada withdraws the offer.")
	ada.Await(".ask", "Build, trade, or end your turn")
}
