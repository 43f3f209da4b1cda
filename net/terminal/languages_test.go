package terminal

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/say"
	"github.com/moonhall/moonhall/wire/lang"
)

// It is not parallel, as the language is the whole program's.
func TestPlayingInChinese(t *testing.T) {
	say.Speak("zh_CN")
	defer say.Speak("")
	files := halltest.Bilingual()
	folder := halltest.Games(t, files)
	hall := halltest.Embed(t, folder, nil)
	server, _ := client.At(hall.URL)
	server.Language, server.Translate = "zh", lang.ForGame
	p := sit(t, hall.URL, Config{Name: "Bolt", Server: server})
	p.see("快速匹配")
	p.choose("输入房间码或邀请链接")
	p.press("ZZZZZZ", "enter")
	p.see("没有这个房间")

	ann := hall.Guest("Ann")
	ann.OK("queue", halltest.Object{"game": "cast"})
	p.choose("快速匹配", "施法")
	p.see("还剩")
	ann.AwaitState("playing")
	if ann.You[0] == 1 {
		ann.Answer(1)
		p.see("Ann 施放了闪电")
	}
	p.see("请施法")
	halltest.Write(t, filepath.Join(folder, "cast/lang/zh.json"), strings.ReplaceAll(files["cast/lang/zh.json"], "请施法", "请出招"))
	p.see("请出招")
	p.press("esc")
	p.choose("玩法")
	p.see("施法的玩法", "施放闪电。")
	p.press("enter")
	ann.OK("leave", nil)
	p.see("你赢了！", "Ann 离开了游戏")
}
