package lang_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/wire/lang"
)

func TestTheCasesInGo(t *testing.T) {
	content, _ := os.ReadFile("testdata/cases.json")
	var cases []struct {
		Name, Language   string
		Catalog          lang.Catalog
		Step, Room, Want map[string]any
	}
	if err := json.Unmarshal(content, &cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	for _, c := range cases {
		translator, got := lang.Translator{Code: c.Language, Catalogs: []lang.Catalog{c.Catalog}}, c.Step
		if got != nil {
			translator.Step(got)
		} else {
			got = c.Room
			translator.Room(got)
		}
		if !reflect.DeepEqual(got, c.Want) {
			t.Errorf("%s:\n got %v\nwant %v", c.Name, got, c.Want)
		}
	}
}

func TestTheCasesInJavaScript(t *testing.T) {
	const script = `
		import { deepStrictEqual } from "node:assert";
		import { readFileSync } from "node:fs";
		import { Translations } from "../../net/web/sdk/index.js";
		for (const { language, catalog, step, room, want } of JSON.parse(readFileSync("testdata/cases.json"))) {
			const translator = Object.assign(new Translations("http://localhost", ""), { language, games: { g: catalog } }).of("g");
			deepStrictEqual(step ? translator.step(step) : translator.room(room), want);
		}`
	if output, err := exec.Command(need.Program(t, "node"), "--input-type=module", "-e", script).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestChoosingALanguage(t *testing.T) {
	for wishes, want := range map[string]string{
		"": "en", "zh-CN,zh;q=0.9,en;q=0.8": "zh", "en-GB,zh": "en", "fr, zh_CN": "zh", "pt": "pt-BR", "*": "en", "<script>": "en",
		"zh-TW": "zh-Hant", "zh-HK": "zh-Hant", "zh-SG": "zh", "nb-NO": "no", "iw": "he", "da,zh": "zh", "da": "no",
		"en": "en", "en-US": "en", "en-x-pirate": "en-x-pirate", "de": "en", "de-1901": "de-1901", "x-pirate": "en",
	} {
		if got := lang.NewOffer([]string{"de-1901", "en-x-pirate", "he", "no", "pt-BR", "zh", "zh-Hant"}).Choose(wishes); got != want {
			t.Errorf("%q gives %s, want %s", wishes, got, want)
		}
	}
}

func TestAMessageKeepsItsValuesAsTheyAre(t *testing.T) {
	for message, want := range map[string]string{
		"Cancel is not ready": "Cancel 还没准备好",
		"The operator {2} closed the room “Hall”: Quit {1}":      "运营者 {2} 关闭了房间“Hall”：Quit {1}",
		"options: size: the answer must be a number from 1 to 9": "选项：size：请输入 1 到 9 之间的数",
		"something: that nobody has translated":                  "something: that nobody has translated",
	} {
		if got := lang.Message("zh", message); got != want {
			t.Errorf("%q gives %q, want %q", message, got, want)
		}
	}
}

func TestAMistakeInALanguageFileHasItsLine(t *testing.T) {
	for content, want := range map[string]string{
		"[]":                            "line 1: a language file is one object",
		"{\n\"a\": \"b\",\n\"c\": 1}":   `line 3: the translation of "c" must be a string`,
		"{\n\"a\": \"b\"\n\"c\": \"\"}": "this is not JSON",
		"{\"a\": \"b\"":                 "line 1: ",
		"{}\n{}":                        "line 2: there is more after the object",
	} {
		if _, err := lang.Parse([]byte(content)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", content, err, want)
		}
	}
}

func TestANameInAMessageIsIsolated(t *testing.T) {
	for code, want := range map[string]string{"en": "\u2068דנה\u2069 is not ready", "zh": "\u2068דנה\u2069 还没准备好"} {
		if got := lang.Message(code, "דנה is not ready"); got != want {
			t.Errorf("in %s it is %+q, want %+q", code, got, want)
		}
	}
}
