package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongAReportReachesAModeratorWhoActs(t *testing.T) {
	needFull(t)
	t.Parallel()
	b := browser.Start(t)
	hall := halltest.Embed(t, "", patient)
	hall.Staff("Root", hall.Data)
	moID := hall.SignUp("/api/register", halltest.Object{"name": "Mo", "password": "long enough"}).ID
	signIn := func(name string) *browser.Tab {
		tab := b.Stranger(hall.URL + "/#/admin")
		tab.Show(tallPhone, false)
		tab.Type("[name=name]", name)
		tab.Type("[name=password]", "long enough\r")
		tab.Await(".me", name)
		return tab
	}
	confirm := func(tab *browser.Tab, screen string) {
		look(tab, "moderation-"+screen)
		tab.Click("dialog .danger", "")
		tab.AwaitGone("dialog", "")
	}
	mo, root := signIn("Mo"), signIn("Root")
	root.Go(hall.URL + "/#/user/" + moID)
	root.Press("Make moderator")
	confirm(root, "grant")
	root.Await(".staff .badge", "Moderator")
	look(root, "moderation-profile")

	t.Log("a player reports from the chat, in Chinese, and from a profile")
	ann := b.Stranger("about:blank")
	ann.BeforeEachLoad(`Object.defineProperty(navigator, "languages", { value: ["zh-CN"] })`)
	ann.Go(hall.URL)
	ann.Show(tallPhone, false)
	ann.Type("[name=name]", "安\r")
	ann.Await(".chat", "")
	troll := hall.Guest("Troll")
	troll.OK("chat", halltest.Object{"text": "<b>first</b> insult"})
	troll.OK("chat", halltest.Object{"text": "second insult, which is long enough to need more than one line on a phone"})
	ann.Click(".speaker", "Troll")
	look(ann, "moderation-chat")
	ann.Press("举报")
	ann.Type("[name=reason]", "骂人")
	confirm(ann, "report")
	ann.Go(hall.URL + "/#/user/" + troll.ID)
	ann.Await("h1", "Troll")
	ann.Press("举报")
	ann.Type("[name=reason]", "again\r")
	ann.AwaitGone("dialog", "")
	ann.Go(hall.URL + "/#/")
	ann.Await(".said", "first")

	t.Log("the moderator works through the queue")
	mo.Click("nav a", "Moderation")
	mo.Await(".report", "骂人")
	look(mo, "moderation-queue")
	mo.Press("Close report")
	mo.AwaitGone(".report", "again")
	mo.Press("Remove line")
	confirm(mo, "remove")
	ann.AwaitGone(".said", "first")
	mo.Press("Mute in chat")
	mo.Type("[name=reason]", "Calm down")
	confirm(mo, "mute")
	troll.Refused("forbidden", "chat", halltest.Object{"text": "third insult"})
	mo.Press("Change name")
	mo.Type("[name=name]", "Lamb")
	confirm(mo, "rename")
	mo.Await(".report h2", "Lamb")
	mo.Press("Ban")
	confirm(mo, "ban")
	ann.AwaitGone(".said", "second")
	mo.Await(".report .badge", "Banned")
	look(mo, "moderation-banned")
	mo.Press("Staff log")
	mo.Await("li", "Troll → Lamb")
	look(mo, "moderation-log")

	t.Log("a new guest from that address is told why they cannot chat")
	back := onPhone(b, hall.URL, "Back")
	back.Type(".chat input", "me again\r")
	back.Await(".problem", "new guests from your address")
	look(back, "moderation-held")
}
