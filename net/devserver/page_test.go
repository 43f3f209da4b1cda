package devserver_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func pane(viewer int) string { return fmt.Sprintf(`.pane[data-viewer="%d"] `, viewer) }

func TestEditRewindAndPlayOnDifferently(t *testing.T) {
	chromium, game := browser.Start(t), newTally(t)
	server := halltest.Start(t, "dev", game.folder, "--prefix", "/play")
	tab := chromium.Tab(server.URL + "/workbench/")
	step := 0
	pick := func(numbers ...string) {
		for _, number := range numbers {
			tab.Click(pane(step%2+1)+".choices button", number)
			step++
			tab.Await(".position", fmt.Sprintf("Step %d of %d", step, step))
		}
	}
	score := func(want string) {
		t.Helper()
		for viewer := range 3 {
			tab.Await(pane(viewer)+".stage", want)
		}
	}

	pick("1", "2", "3", "1", "2", "3", "1")
	score("7 to 6")
	tab.Await(".call summary", "game.lua:13")
	tab.Await(".call [aria-current=true]", `p:ask({ name = "pick"`)
	tab.Click(".variables button", "scores")
	tab.Await(".variables .variables li", "[2]6")
	tab.Await(".output p", "Player 1\thas\t7\t<b>")

	game.edit("return number end", "return number * 10 end")
	score("70 to 60")
	tab.Await(".variables .variables li", "[2]60")
	tab.Await(".output p", "Player 1\thas\t70")

	for range 5 {
		tab.Press("Previous step")
	}
	tab.Await(".position", "Step 2 of 7")
	score("10 to 20")
	tab.Press("Resume from here")
	step = 2
	tab.Await(".position", "Step 2 of 2")
	pick("1", "3")
	score("20 to 50")

	game.edit("number * 10 end", "number * end")
	tab.Await("[data-kind=load] .message", "game.lua:1")
	tab.Await("[data-kind=load] .source", "return number * end")
	game.edit("number * end", "number * 10 + (number == 3 and {} or 0) end")
	tab.Await("[data-kind=replay]", "fail at step 4")
	tab.Inspect("replay-error")
	score("20 to 50")
	tab.Press("Go to the error")
	tab.Await("[data-kind=failure] [aria-current=true]", "number == 3")
	game.edit("and {}", "and 1")
	score("20 to 51")

	game.edit("{ 1, 2, 3 }", "{ 1, 2 }")
	tab.Await(".trouble", "went back to step 3")
	game.edit("{ 1, 2 }", "{ 1, 2, 3 }")
	score("20 to 51")

	tab.Reload()
	score("20 to 51")
	tab.Expect("WebSocket connection")
	server.Kill()
	tab.Await(".connection", "Waiting for moonhall dev")
	server.Restart()
	tab.AwaitGone(".connection p", "")
	pick("2")
	score("40 to 51")

	tab.Press("Save as test")
	tab.Await(".toast", "recorded_1_test.lua")
	if output, err := halltest.Run(t, "test", game.folder); err != nil || !strings.Contains(output, "1 passed") {
		t.Errorf("the saved test: %v\n%s", err, output)
	}

	tab.Press("Set up")
	tab.Type("[data-key=goal] input", "55")
	tab.Type("[name=seats]", "3")
	tab.Type("[name=seed]", "77\r")
	tab.Await(".seed", "seed 77")
	tab.Await(pane(3)+".stage", "0 to 0 to 0")
	tab.Press("Hall")
	tab.Await("[name=name]", "")
}

func TestTheExamplesPlayOnTheBench(t *testing.T) {
	chromium := browser.Start(t)
	server := halltest.Start(t, "dev")
	tab := chromium.Tab(server.URL + "/workbench/")
	for _, id := range []string{"gomoku", "holdem", "werewolf", "duel"} {
		browser.Eval[string](tab, fmt.Sprintf(`location.hash = "game=%s"`, id))
		tab.Await(fmt.Sprintf(".toolbar select:has([value=%s]:checked)", id), "")
		tab.Click(".clock button", "Pause")
		if id == "werewolf" {
			tab.Press("Set up")
			tab.Type("[name=seats]", "12")
			tab.Press("Start the game")
			tab.Await(pane(12), "Player 12")
		}
		tab.Press("All bots")
		tab.Keys("sss")
		tab.Await(".position", "Step 3 of 3")
		tab.Await(".call .source [aria-current=true]", "")
		if id == "werewolf" {
			tab.Inspect(id)
		}
		tab.Press("Fast-forward")
		tab.Await(".status", "The game has finished")
		tab.Await(pane(0)+".verdict", "")
	}
	tab.Press("Restart")
	tab.Click(".seat-bar button", "Asked")
	tab.AwaitGone(pane(0), "")
	tab.Click(pane(1)+"header button", "Person")
	tab.Await(pane(1)+"header [aria-pressed=true]", "Person")
	tab.Press("Data")
	tab.Await(pane(1)+".sent", `"private"`)
}

func TestPlayingAgainstABotAndDownloadingTheTest(t *testing.T) {
	chromium, downloads := browser.Start(t), t.TempDir()
	server := halltest.Start(t, "dev", "--bot-pause", "50ms")
	tab := chromium.Tab(server.URL + "/workbench/#game=gomoku")
	tab.Do(func(ctx context.Context, target *chromedp.Target) (chromedp.Void, error) {
		_, err := cdp.Call(ctx, target, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
		return chromedp.Void{}, err
	})
	tab.Click(pane(2)+"header button", "Bot")
	tab.Await(pane(2)+"header [aria-pressed=true]", "Bot")
	tab.Click(pane(1)+`.cell[data-x="8"][data-y="8"][aria-disabled=false]`, "")
	tab.Await(".position", "Step 2 of 2")
	tab.Click(".clock .check", "Wait for people")
	tab.Await(pane(1)+"moonhall-countdown", "0:5")
	tab.Keys(",")
	tab.Await(".position", "Step 1 of 2")
	tab.Press("Save as test")
	halltest.Eventually(t, "the test is downloaded", func() bool {
		text, _ := os.ReadFile(filepath.Join(downloads, "recorded_1_test.lua"))
		return strings.Contains(string(text), "game:answer(1, { x = 8, y = 8 })")
	})
}

func TestLinesWarningsAndAPhone(t *testing.T) {
	chromium, game := browser.Start(t), newTally(t)
	server := halltest.Start(t, "dev", game.folder)
	tab := chromium.Tab(server.URL + "/workbench/")
	for step, number := range []string{"1", "2", "3"} {
		tab.Click(pane(step%2+1)+".choices button", number)
		tab.Await(".position", fmt.Sprintf("Step %d of", step+1))
	}
	tab.Await(".call summary .asked", "Player 2")
	tab.Press("New seed")
	tab.Await(".other-lines li", "3 steps")
	tab.Press("Return")
	tab.Await(pane(0)+".stage", "4 to 2")
	tab.Await(".other-lines li", "0 steps")

	game.edit("local function worth", "round = 7\nlocal function worth")
	tab.Await(".scope li", "round7")
	game.edit("title =", `layout = { cover = "box.svg" }, title =`)
	tab.Await(".play-warnings", `there is no file "assets/box.svg"`)
	tab.Click(pane(2)+"header button", "Phone")
	tab.Await(pane(2)+".phone .choices", "")
	if size := browser.Eval[string](tab, `(({ clientWidth, clientHeight }) => clientWidth + "×" + clientHeight)(document.querySelector(".phone"))`); size != "390×720" {
		t.Error("the phone is", size)
	}
	tab.Inspect("lines")
	halltest.Write(t, filepath.Join(game.folder, "assets", "box.svg"), "<svg/>")
	tab.AwaitGone(".play-warnings", "")
	tab.Click(pane(2)+".phone .choices button", "2")
	tab.Await(pane(0)+".stage", "4 to 4")

	x, y := tab.Point("button", "Save as test")
	tab.Do(chromedp.MouseClickXY(x, y), chromedp.MouseClickXY(x, y))
	tab.Await(".toast", "recorded_1_test.lua")
	tab.Press("Restart")
	tab.Await(".position", "Step 0 of 0")
	if _, err := os.Stat(filepath.Join(game.folder, "recorded_2_test.lua")); err == nil {
		t.Error("a double click saved two tests")
	}
}

func TestMessagesAndDialogsEndWithTheirCause(t *testing.T) {
	chromium, server := browser.Start(t), halltest.Start(t, "dev")
	tab := chromium.Tab(server.URL + "/workbench/#game=gomoku")
	tab.Expect("WebSocket connection")
	tab.Expect("/api/translations") // the server may be killed while they are fetched
	show := func(script, id string) {
		browser.Eval[bool](tab, "("+script+", true)")
		tab.AwaitGone("dialog", "")
		tab.Await(fmt.Sprintf(".toolbar select:has([value=%s]:checked)", id), "")
	}
	tab.Press("Save as test")
	tab.Await(".toast", "Downloaded")
	show(`location.hash = "game=holdem"`, "holdem")
	if tab.Has(".toast", "") {
		t.Error("a message followed to another game")
	}
	tab.Press("Set up")
	tab.Await("h2", "Set up")
	show("history.back()", "gomoku")

	server.Kill()
	tab.Await(".connection", "Waiting for moonhall dev")
	tab.Press("Restart")
	tab.Await(".toast", "not running")
	if height := browser.Eval[int](tab, `document.querySelector(".toast").offsetHeight`); height > 80 {
		t.Errorf("the message is %d px high", height)
	}
	server.Restart()
	tab.AwaitGone(".connection p", "")
	if tab.Has(".toast", "") {
		t.Error("a message outlived its cause")
	}
}

func TestAnOverwrittenImageAndARenamedFolder(t *testing.T) {
	t.Parallel()
	picture := func(width int) string {
		return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="9"/>`, width)
	}
	folder := halltest.Games(t, map[string]string{"old/assets/box.svg": picture(10), "old/game.lua": `return { players = 1,
		layout = { widgets = { { type = "image", image = "box.svg" } } },
		play = function(room) while true do room.players[1]:ask({ name = "pick", choices = { "go" } }) end end }`})
	tab := browser.Start(t).Tab(halltest.Start(t, "dev", folder).URL + "/workbench/")
	drawn := func(game string, width int) {
		t.Helper()
		halltest.Eventually(t, fmt.Sprint("the picture of ", game, " is ", width, " wide"), func() bool {
			return browser.Eval[int](tab, `document.querySelector('.pane img.picture[src*="/`+game+`/"]')?.naturalWidth ?? 0`) == width
		})
	}
	drawn("old", 10)
	halltest.Write(t, filepath.Join(folder, "old/assets/box.svg"), picture(20))
	drawn("old", 20)

	tab.Click(pane(1)+".choices button", "go")
	tab.Await(".position", "Step 1 of 1")
	if err := os.Rename(filepath.Join(folder, "old"), filepath.Join(folder, "new")); err != nil {
		t.Fatal(err)
	}
	drawn("new", 20)
	tab.Await(".position", "Step 1 of 1")
	if hash := browser.Eval[string](tab, "location.hash"); hash != "#game=new" || tab.Has(".trouble", "") {
		t.Errorf("the tab is at %s, or shows a problem", hash)
	}
}
