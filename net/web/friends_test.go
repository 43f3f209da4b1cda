package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongFriendsChallengeAndBlockOnPhones(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	cy := hall.Guest("Cyrus the Very Long-Named of Ur")
	ada, bo := onPhone(b, hall.URL, "Ada"), b.Stranger(hall.URL)
	bo.BeforeEachLoad(`Object.defineProperty(navigator, "languages", { value: ["zh-CN"] })`)
	bo.Reload()
	bo.Show(tallPhone, false)
	bo.Type("[name=name]", "小波\r")
	bo.AwaitGone(".entrance", "")

	adaID := ada.Read(".masthead nav a:nth-child(3)", "hash")[len("#/user/"):]
	ada.Click("nav a", "Friends")
	ada.Type(".finder input", "小波\r")
	ada.Await(".finder .contact", "小波")
	look(ada, "friends-found")
	ada.Press("Add friend")
	ada.Await("[data-relation=sent]", "小波")
	bo.Await(".bulletins", "想加你为好友")
	look(bo, "friends-notice")
	bo.Click(".bulletins a", "打开")
	bo.Await("[data-relation=received]", "Ada")
	look(bo, "friends-request")
	bo.Press("接受")
	ada.Await("[data-relation=friend] .present", "Online")
	look(ada, "friends-list")
	ada.Click(".bulletins button", "")

	// A live challenge from the list is declined, and a second accepted.
	chooseGame := func(game string) {
		ada.Await("h2", "New challenge")
		browser.Eval[bool](ada, `Object.assign(document.querySelector("[name=game]"), { value: "`+game+`" }).dispatchEvent(new Event("change"))`)
		browser.Eval[string](ada, `document.querySelector("[name=first]").value = "me"`)
	}
	for _, answer := range []string{"拒绝", "接受"} {
		ada.Click("nav a", "Friends")
		ada.Click("[data-relation=friend] button", "Challenge")
		chooseGame("gomoku")
		look(ada, "challenge-form")
		ada.Press("Send the challenge")
		ada.Await(".lineup", "Invited")
		look(ada, "challenge-sent")
		bo.Click(".bulletins a", "打开")
		bo.Await(".notice h1", "向你发起挑战")
		look(bo, "challenge-received")
		bo.Press(answer)
		if answer == "拒绝" {
			ada.Await(".bulletins", "has declined")
			ada.Click(".bulletins button", "")
			bo.AwaitGone(".yours", "")
		}
	}
	place(ada, 8, 8)
	equal(t, "Cy's request", hall.Relate(cy.User, "friends", adaID), "sent")
	place(bo, 9, 9)
	ada.Await(cell(9, 9)+" .piece", "")
	equal(t, "whether a stranger can cover the table", ada.Has(".bulletins .toast", ""), false)
	bo.Press("认输")
	bo.Press("确认")
	ada.Await(".outcome", "You win")
	ada.Await(".bulletins", "wants to be your friend")
	look(ada, "challenge-result")

	// From the result, a daily game for three.
	ada.Click(".outcome button", "Challenge")
	chooseGame("isles")
	ada.Await("p", "needs 1 more player")
	ada.Press("Add a player")
	ada.Type(".finder input", cy.Name+"\r")
	ada.Await(".finder .contact", "Cyrus")
	look(ada, "challenge-add")
	ada.Click(".finder .contact button", "Add")
	browser.Eval[string](ada, `document.querySelector("[name=turn]").value = "86400"`)
	ada.Press("Send the challenge")
	ada.Press("Not now") // a guest is asked for a password
	ada.Await(".lineup", "You need not stay")
	bo.Press("返回大厅")
	bo.Await(".yours", "挑战")
	bo.Await(".bulletins", "群岛")
	look(bo, "challenge-yours")
	bo.Click(".yours a", "")
	bo.Await(".facts", "Cyrus")

	// Blocking one of the invited calls it off, also on the screen of the other.
	ada.Go(hall.URL + "/#/user/" + cy.ID)
	ada.Await(".moves", "Accept")
	look(ada, "profile-moves")
	ada.Press("Block")
	ada.Click(".danger", "")
	ada.Await(".moves", "Unblock")
	bo.Await(".notice h1", "已失效")
	ada.Click("nav a", "Friends")
	ada.Await("[data-relation=blocked]", "Cyrus")
	look(ada, "friends-blocked")
}
