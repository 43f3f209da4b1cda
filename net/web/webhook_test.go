package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/server"
)

func TestLongAWebhookIsSetAndDataDownloadedOnAPhone(t *testing.T) {
	needFull(t)
	t.Parallel()
	chat := halltest.StartChatService(t)
	hall := halltest.Embed(t, halltest.Games(t, halltest.PostedGame()), func(config *engine.Config, _ *server.Settings) {
		config.Push.PushServices = []string{chat.URL}
	})
	ann := onPhone(browser.Start(t), hall.URL, "Ann")
	ann.Expect("status of 40")
	ann.Go(hall.URL + "/#/account")
	save := func(url, label string) {
		ann.Type("[name=url]", url)
		ann.Press(label)
	}
	save("ftp://chat.test/", "Save webhook")
	ann.Await(".problem", "not the URL of a Discord or Slack webhook")
	ann.Photograph("webhook-refused")
	ann.Reload()
	save(chat.URL+"/api/webhooks/1/SECRET", "Save webhook")
	ann.Press("Send a test")
	chat.Expect("Your alerts will appear here.", hall.URL)
	ann.Await(".toast", "A test message is sent")
	ann.Photograph("webhook-set")
	look(ann, "account")

	ann.Leave(`location.search = "lang=zh"`)
	halltest.Eventually(t, "the language follows", func() bool { return browser.Eval[bool](ann, `Object.values(localStorage).includes("zh")`) })
	chat.Status.Store(404)
	ann.Press("发送测试消息")
	chat.Expect("你的提醒会发到这里。")
	ann.Await(".problem", "已将它移除")
	ann.Photograph("webhook-gone-zh")
	save(chat.URL+"/services/T/B/SECRET", "保存 Webhook")
	ann.Await("button", "移除 Webhook")

	browser.Eval[bool](ann, `Boolean(HTMLAnchorElement.prototype.click = function () { window.savedAs = this.download; },
		URL.createObjectURL = (blob) => ((window.saved = blob), ""))`)
	ann.Press("下载我的数据")
	ann.Await(".toast", "你的数据已下载")
	ann.Photograph("data-zh")
	file := browser.Eval[string](ann, `saved.text().then((text) => savedAs + text)`)
	if !strings.HasPrefix(file, "moonhall-data-") || !strings.Contains(file, `"name": "Ann"`) || !strings.Contains(file, `"language": "zh"`) || strings.Contains(file, "SECRET") {
		t.Error(file)
	}
	ann.Press("移除 Webhook")
	ann.Await("[name=url]", "")
}
