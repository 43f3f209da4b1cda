package web_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

func TestEachViewerReadsTheirOwnLanguage(t *testing.T) {
	t.Parallel()
	files := halltest.Bilingual()
	folder := halltest.Games(t, files)
	url, b := halltest.Embed(t, folder, patient).URL, browser.Start(t)
	ann := enter(b.Stranger(url), "Ann")
	ann.Await(".tile", "Casting")

	// Her name is one of the game's texts.
	bolt := b.Stranger("about:blank")
	bolt.BeforeEachLoad(`Object.defineProperty(navigator, "languages", { value: ["zh-CN", "en"] })`)
	bolt.Go(url)
	bolt.Type("input[name=name]", "Bolt")
	bolt.Inspect("zh-entry")
	bolt.Click("button", "进入大厅")
	bolt.Await(".tile", "施法")
	bolt.Inspect("zh-hall")
	bolt.Click(`[aria-label="玩法"]`, "")
	bolt.Await(".help strong", "闪电")
	bolt.Inspect("zh-help")
	bolt.Click(`dialog [aria-label="关闭"]`, "")
	bolt.Click("button", "新建房间")
	bolt.Click("button", "创建房间")
	link := bolt.Read(`[aria-label="邀请链接"]`, "value")
	ann.Go(link)
	ann.Click("button", "I am ready")
	bolt.Await(".badge", "已准备")
	bolt.Inspect("zh-waiting")
	bolt.Click("button", "开始")

	bolt.Await(".dock", "请施法")
	bolt.Await(".stage", "还剩 2 个法术")
	bolt.Click(".card button", "哑弹")
	bolt.Await(".problem", "哑弹没有效果")
	bolt.Inspect("zh-table")
	mend := func(from, to string) {
		files["cast/lang/zh.json"] = strings.ReplaceAll(files["cast/lang/zh.json"], from, to)
		halltest.Write(t, filepath.Join(folder, "cast/lang/zh.json"), files["cast/lang/zh.json"])
	}
	mend("请施法", "请出招")
	bolt.Await(".dock", "请出招")
	bolt.Click(".card button", "闪电")
	bolt.Await(".table", "Bolt 施放了闪电")
	ann.Await(".table", "Bolt casts Bolt")
	ann.Await(".stage", "1 spell left")
	ann.Click(`[aria-label="How to play"]`, "")
	ann.Await(".help strong", "bolt")
	ann.Click(`dialog [aria-label="Close"]`, "")

	watcher := enter(b.Stranger(url), "Wen")
	browser.Eval[bool](watcher, `Object.assign(document.querySelector(".languages select"), { value: "zh" }).dispatchEvent(new Event("change", { bubbles: true }))`)
	watcher.Click(".rooms button", "观战")
	watcher.Await(".table", "Bolt 施放了闪电")

	mend("闪电", "雷击")
	bolt.Await(".card", "雷击")
	watcher.Await(".table", "Bolt 施放了雷击")
	ann.Click(".card button", "Bolt")
	ann.Await(".outcome", "All is spent.")
	bolt.Await(".outcome", "法力耗尽")

	bolt.Click("nav a", "我的")
	bolt.Click("a", "回放")
	bolt.Click(`[aria-label="最后一步"]`, "")
	bolt.Await(".table", "Ann 施放了雷击")
}
