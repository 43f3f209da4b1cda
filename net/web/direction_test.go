package web_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

var hebrewGame = map[string]string{
	"stones/game.lua": `return { title = "Stones", players = 2, layout = { widgets = {
	{ type = "banner", text = "{public.left} {public.left|stone|stones} left." },
	{ type = "seats" },
	{ type = "grid", path = "public.board", asks = { "place" }, coordinates = true },
} }, play = function(room)
	room.public.left, room.public.board = 3, { { 0, 0, 0 }, { 0, 0, 0 } }
	for turn = 0, 2 do
		local p = room.players[turn % 2 + 1]
		local at = p:ask({ name = "place", prompt = "Place a stone!", cell = { width = 3, height = 2 } })
		room.public.board[at.y][at.x], room.public.left = p.seat, room.public.left - 1
		room:log("{who} lays 1 stone.", { who = p })
		room:log(p.name .. " 2 points.")
	end
	return {}
end }`,
	"stones/help.md":    "Lay stones.",
	"stones/help.he.md": "# אבנים\n\n- הניחו **אבן** על הלוח.\n- אחרי 3 אבנים המשחק נגמר!",
	"stones/lang/he.json": `{ "Stones": "אבנים", "Place a stone!": "הניחו אבן!", "{who} lays 1 stone.": "{who} מניח אבן.",
		"{public.left} {public.left|stone|stones} left.": "{public.left|נותרה אבן אחת|נותרו שתי אבנים|נותרו אבנים}." }`,
	"stones/lang/en-x-pirate.json": `{ "Stones": "Cannonballs" }`,
	"stones/lang/x-elvish.json":    `{ "Stones": "Gwyn" }`,
}

// wantOrder checks where some words stand on the screen, from left to right, in the last element that has them all.
func wantOrder(t *testing.T, tab *browser.Tab, selector string, words ...string) {
	t.Helper()
	tab.Await(selector, words[1])
	var lefts []float64
	for _, word := range words {
		lefts = append(lefts, browser.Eval[float64](tab, fmt.Sprintf(`(() => {
			const holder = [...document.querySelectorAll(%q)].findLast((each) => each.textContent.includes(%q));
			const texts = document.createTreeWalker(holder, NodeFilter.SHOW_TEXT), range = new Range(), word = %q;
			while (texts.nextNode() && !texts.currentNode.data.includes(word));
			const at = texts.currentNode.data.indexOf(word);
			range.setStart(texts.currentNode, at);
			range.setEnd(texts.currentNode, at + word.length);
			return range.getBoundingClientRect().left;
		})()`, selector, words[1], word)))
		if n := len(lefts); n > 1 && lefts[n-2] >= lefts[n-1] {
			t.Errorf("in %s, %q stand at %v", selector, words, lefts)
		}
	}
}

func TestAGameInHebrewBesideAnOddLanguage(t *testing.T) {
	t.Parallel()
	url, b := halltest.Embed(t, halltest.Games(t, hebrewGame), patient).URL, browser.Start(t)
	dana := enter(b.Stranger(url), "דנה")
	dana.Await(".tile", "Stones")
	equal(t, "the odd language's name", browser.Eval[string](dana, `document.querySelector('option[value="en-x-pirate"]').textContent`), "English (pirate)")
	newRoom(dana, "stones")
	dana.Click("button", "Create")
	wantOrder(t, dana, ".heading bdi", "דנה", "’s", "room")
	ann := onPhone(b, url, "Ann")
	ann.Go(inviteLink(dana))
	ann.Click("button", "I am ready")
	dana.Await(".badge", "Ready")
	dana.Click("button", "Start")

	place(dana, 1, 1)
	wantOrder(t, dana, ".log p", "דנה", "lays", "stone")
	wantOrder(t, dana, ".log p", "דנה", "2", "points")

	ann.Await(".dock", "Place a stone!")
	equal(t, "whether a phone's table has the menu of languages", browser.Eval[bool](ann, `(() => {
		const menu = document.querySelector(".heading .languages select"), { x, y } = menu.getBoundingClientRect();
		return document.elementFromPoint(x + 16, y + 16) === menu;
	})()`), true)
	ann.Leave(`Object.assign(document.querySelector(".heading .languages select"), { value: "he" }).dispatchEvent(new Event("change"))`)
	ann.Await(".banner", "נותרו שתי אבנים")
	wantOrder(t, ann, ".dock", "!", "אבן", "הניחו")
	wantOrder(t, ann, ".heading", "Leave", "אבנים")
	equal(t, "whether the board's first column is on the left", browser.Eval[bool](ann, fmt.Sprintf(
		`document.querySelector('%s').getBoundingClientRect().x < document.querySelector('%s').getBoundingClientRect().x`, cell(1, 1), cell(3, 1))), true)
	look(ann, "he-table")
	place(ann, 2, 1)
	ann.Click(`[aria-label="How to play"]`, "")
	wantOrder(t, ann, ".help li", "!", "נגמר", "אחרי")
	look(ann, "he-help")
	ann.Press("Close")
	ann.Show(browser.Size{Width: 1280, Height: 800}, false)
	wantOrder(t, ann, ".log p", "אבן", "מניח", "Ann")
	wantOrder(t, ann, ".log p", "Ann", "2", "points")
	ann.Go(url + "/#/")
	ann.Await(".tile", "אבנים")
	ann.Inspect("he-hall")
}
