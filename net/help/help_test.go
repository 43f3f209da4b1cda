package help_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/net/help"
)

func TestHelpHasNoHTMLAndNoStrayAddresses(t *testing.T) {
	for source, want := range map[string]string{
		"# A &copy; **b** \x01< c":                                          `[["h1",{},"A © ",["strong",{},"b"]," \u003c c"],"\n"]`,
		"a <img src=x onerror=alert(1)>b":                                   `[["p",{},"a ","b"],"\n"]`,
		"[a](javascript:x) [b](https://e.test/)":                            `[["p",{},"a"," ",["a",{"href":"https://e.test/"},"b"]],"\n"]`,
		"![a](assets/a%20b.svg)![b](assets/../x)![c](https://e.test/c.png)": `[["p",{},["img",{"alt":"a","src":"a b.svg"}]],"\n"]`,
	} {
		if got, _ := json.Marshal(help.Nodes(source)); string(got) != want {
			t.Errorf("%q gives %s, want %s", source, got, want)
		}
	}
	if deep, _ := json.Marshal(help.Nodes(strings.Repeat(">", 500) + "a")); strings.Count(string(deep), "blockquote") != 32 {
		t.Errorf("quotes are nested %d deep", strings.Count(string(deep), "blockquote"))
	}
}

func TestALineBreakPartsWordsButNotChineseCharacters(t *testing.T) {
	var textOf func(nodes []any) string
	textOf = func(nodes []any) (text string) {
		for _, node := range nodes {
			switch node := node.(type) {
			case string:
				text += node
			case []any:
				text += textOf(node[2:])
			}
		}
		return text
	}
	for source, want := range map[string]string{
		"you may\n**draw** a card": "you may\ndraw a card", "see\r\n[this](https://e.test/)\r\n`now`": "see\nthis\nnow", "카드를\n뽑는다": "카드를\n뽑는다",
		"你可以\n**摸牌**\n或者，\n出牌": "你可以摸牌或者，出牌", "```\n一\n二\n```": "一\n二", "一\n\n二": "一\n二",
	} {
		if got := strings.TrimSpace(textOf(help.Nodes(source))); got != want {
			t.Errorf("%q reads %q, want %q", source, got, want)
		}
	}
}
