package web_test

import (
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/net/site"
)

func harbour(t *testing.T, provider *halltest.Provider, ways ...string) *halltest.Embedded {
	own, err := site.Load(halltest.Games(t, map[string]string{
		"site.toml": "name = 'Harbour Games'\nsign_in_url = 'https://harbour.example/play'\nbackdrop = '#0b3a4a'\ntagline = { en = 'By the sea.', zh = '在海边。' }\n" +
			"[light]\naccent = '#0e7490'\npage = '#eef6f8'\n[dark]\naccent = '#67e8f9'\npage = '#08171c'\npanel = '#10262e'",
		"logo.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="#f97316"/></svg>`,
		"terms.md": "# Terms of use\n\nBe kind.\n\n## Your data\n\n- See [Privacy](privacy.md).", "terms.zh.md": "# 使用条款", "privacy.md": "# Privacy",
	}))
	if err != nil {
		t.Fatal(err)
	}
	games := halltest.Games(t, map[string]string{"duel/game.lua": `return { title = "Duel", description = "For two.", players = 2,
		author = "Harbour <b>", version = "1.2", license = "CC0", play = function() end }`})
	return halltest.Embed(t, games, func(config *engine.Config, settings *server.Settings) {
		patient(config, settings)
		settings.Site, settings.OIDC, settings.SignIn, settings.Prefix = own, provider.Settings(), ways, "/play"
	})
}

// atProvider goes there from the page, and signs in.
func atProvider(tab *browser.Tab, button, subject string) {
	tab.Click("main button", button)
	tab.Type("[name=subject]", subject+"\r")
}

func TestLongAnInvitedPlayerSignsInAtAProviderOnAPhone(t *testing.T) {
	needFull(t)
	t.Parallel()
	provider, b := halltest.StartProvider(t), browser.Start(t)
	hall := harbour(t, provider, "guest", "password", "oidc")
	host := hall.Guest("Host")
	invitation := hall.URL + "/#/room/" + host.OK("create", halltest.Object{"game": "duel"})["room_id"].(string)

	ann := b.Stranger(invitation)
	ann.Expect("status of 401")
	ann.Show(tallPhone, false)
	ann.Await(".terms", "By continuing, you accept the Terms of use.")
	look(ann, "site-entry")
	equal(t, "the title", browser.Eval[string](ann, "document.title"), "Harbour Games")
	equal(t, "the accent", browser.Eval[string](ann, `getComputedStyle(document.querySelector(".primary")).backgroundColor`), "rgb(14, 116, 144)")
	terms := ann.Read(".terms a", "href")
	ann.Press("Continue with Acme ID")
	ann.Press("Deny")
	ann.Await(".toast", "The sign-in was cancelled")
	ann.Photograph("oidc-cancelled")
	atProvider(ann, "Continue with Acme ID", "Ann")
	ann.Await("main[data-screen=room]", "Host")
	equal(t, "the address", browser.Eval[string](ann, "location.href"), invitation)
	ann.Photograph("oidc-invited")

	// Bo follows a link to a sign-in that someone else began.
	begun := provider.Visit(hall.Hall, "", nil, "Eve", nil)
	bo := b.Stranger(hall.URL + "/oidc/callback?code=" + begun["code"].(string) + "&state=" + begun["state"].(string))
	bo.Expect("status of 401")
	bo.Show(tallPhone, false)
	bo.Await(".toast", "not begun in this browser")
	bo.Click(".toast button", "")
	bo.Type("[name=name]", "Bo\r")
	bo.Await(".credits", "By Harbour <b> · Version 1.2 · CC0")
	look(bo, "site-hall")
	bo.Click("a.me", "")
	bo.Await("h2", "Keep your games")
	bo.Photograph("oidc-guest-account")
	atProvider(bo, "Continue with Acme ID", "b")
	bo.Await("main p", "You can sign in with Acme ID.")
	bo.Photograph("oidc-linked")
	equal(t, "the linked user", provider.SignIn(hall.Hall, "b").Name, "Bo")
	bo.Press("Delete my account")
	bo.Await("button", "Delete for good")
	equal(t, "a field for a password", bo.Has("[type=password]", ""), false)
	bo.Press("Delete for good")
	bo.Await(".toast", "Your account is deleted")

	cy := hall.SignUp("/api/register", halltest.Object{"name": "Cy", "password": "correct horse"})
	bo.Go(hall.URL + "/#/enter/" + cy.Token + "/account")
	bo.Press("Continue as Cy")
	bo.Type("[name=password][autocomplete=current-password]", "correct horse\r")
	bo.Type("[name=subject]", "c\r")
	bo.Await("button", "Unlink")
	equal(t, "the linked account", provider.SignIn(hall.Hall, "c").ID, cy.ID)

	bo.Go(terms)
	bo.Await("article", "Be kind.")
	bo.Photograph("site-terms")
	bo.Click("article a", "Privacy")
	bo.Await("h1", "Privacy")
}

func TestLongThePageOffersOnlyTheWaysThatAreOn(t *testing.T) {
	needFull(t)
	t.Parallel()
	provider, b := halltest.StartProvider(t), browser.Start(t)
	hall := harbour(t, provider, "oidc")
	guest, err := hall.Engine.Guest("Ann") // from before guests were turned off
	if err != nil {
		t.Fatal(err)
	}
	tab := b.Stranger(hall.URL + "/")
	tab.Show(tallPhone, false)
	tab.Await("button", "Continue with Acme ID")
	equal(t, "a field", tab.Has("input", ""), false)
	tab.Photograph("oidc-only")
	browser.Eval[bool](tab, `(localStorage["moonhall:token:/play/"] = "`+guest.Token+`", true)`)
	tab.Reload()
	tab.Await("main p", "Ann keeps their games")
	tab.Photograph("former-guest")
	atProvider(tab, "Continue with Acme ID", "a")
	tab.Await("a.me", "Ann")
	equal(t, "the linked user", provider.SignIn(hall.Hall, "a").ID, guest.User.ID)

	t.Log("an account that has only a password is offered the link before it signs out")
	mixed := harbour(t, provider, "guest", "oidc")
	cy, err := mixed.Engine.Register("Cy", "correct horse", nil) // from before passwords were turned off
	if err != nil {
		t.Fatal(err)
	}
	tab.Go(mixed.URL + "/")
	tab.Await(".or", "or play as a guest")
	tab.Photograph("guest-or-oidc")
	tab.Go(mixed.URL + "/#/enter/" + cy.Token + "/account")
	tab.Press("Continue as Cy")
	tab.Press("Sign out everywhere")
	tab.Await("p", "no way to sign in again")
	look(tab, "no-way-back")
	tab.Type("[name=password]", "correct horse\r")
	tab.Type("[name=subject]", "c\r")
	tab.Await("main p", "You can sign in with Acme ID.")
	tab.Press("Sign out")
	atProvider(tab, "Continue with Acme ID", "c")
	tab.Await("a.me", "Cy")

	closed := harbour(t, provider, "none")
	grant, err := closed.Engine.SignInAs(engine.Outsider{Issuer: store.ServiceIssuer, Subject: "1", Name: "Bo"})
	if err != nil {
		t.Fatal(err)
	}
	tab.Go(closed.URL + "/?lang=zh")
	tab.Await("main p", "请从 Harbour Games 的应用或网站进入")
	equal(t, "a way in", tab.Has("main button, main input", ""), false)
	equal(t, "the way on", tab.Read("main a.primary", "href"), "https://harbour.example/play")
	quin, err := closed.Engine.Guest("Quin")
	if err != nil {
		t.Fatal(err)
	}
	browser.Eval[bool](tab, `(localStorage["moonhall:token:/play/:aside"] = "`+quin.Token+`", true)`)
	tab.Reload()
	tab.Await("main button", "原游客 Quin 的数据")
	tab.Photograph("no-way-in-zh")
	tab.Expect("status of 401")
	tab.Go(closed.URL + "/?lang=zh#/enter/dead")
	tab.Await("[role=alert]", "这个链接已失效")
	equal(t, "the way on", tab.Read("main a.primary", "href"), "https://harbour.example/play")
	tab.Photograph("dead-link-zh")
	tab.Go(closed.URL + "/?lang=zh#/enter/" + grant.Token + "/friends")
	tab.Await(".terms", "使用条款")
	equal(t, "the address", browser.Eval[string](tab, "location.hash"), "#/enter")
	tab.Photograph("enter-zh")
	tab.Reload()
	tab.Press("以 Bo 的身份继续")
	tab.Await("main[data-screen=friends]", "")
	tab.Click("a.me", "")
	tab.Click("main button", "退出登录") // with no question, as the back end lets Bo in again
	tab.Await(".entrance", "")
}
