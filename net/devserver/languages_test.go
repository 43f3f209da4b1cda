package devserver_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestASeatInAnotherLanguage(t *testing.T) {
	files := halltest.Bilingual()
	folder := halltest.Games(t, files)
	tab := browser.Start(t).Tab(halltest.Start(t, "dev", folder).URL + "/workbench/")
	tab.Await(pane(1)+".dock", "Cast a spell")
	browser.Eval[bool](tab, `Object.assign(document.querySelector('`+pane(1)+`select.language'), { value: "zh" }).dispatchEvent(new Event("change", { bubbles: true }))`)
	tab.Await(pane(1)+".dock", "请选一张牌")
	tab.Click(pane(1)+".card button", "哑弹")
	tab.Await(pane(1)+".problem", "哑弹没有效果")
	halltest.Write(t, filepath.Join(folder, "cast/lang/zh.json"), strings.ReplaceAll(files["cast/lang/zh.json"], "闪电", "雷击"))
	tab.Click(pane(1)+".card button", "雷击")
	tab.Await(pane(1)+".table", "Player 1 施放了雷击")
	tab.Await(pane(2)+".table", "Player 1 casts Bolt")
	tab.Await(pane(2)+".dock", "Choose a card")

	halltest.Write(t, filepath.Join(folder, "cast/lang/zh.json"), "{\n\"Bolt\" \"闪电\" }")
	tab.Await("[data-kind=words] .message", "lang/zh.json:2")
	tab.Await("[data-kind=words] .source", `"Bolt" "闪电"`)
	halltest.Write(t, filepath.Join(folder, "cast/lang/zh.json"), `{ "{n}": "{n|a|b|c}" }`)
	tab.Await(".play-warnings", "the forms of zh are other")
	tab.AwaitGone("[data-kind=words]", "")
}
