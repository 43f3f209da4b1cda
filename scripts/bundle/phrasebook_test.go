package bundle_test

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/moonhall/moonhall/scripts/bundle"
)

func TestEachGameIsInTheBestLanguageThatItHas(t *testing.T) {
	words := map[string]*bundle.Words{}
	for id, codes := range map[string][]string{"a": {"zh", "zh-Hant", "no", "en-x-pirate"}, "b": {"zh-TW", "fr"}, "chinese": {"en"}} {
		folder := fstest.MapFS{}
		for _, code := range codes {
			folder["lang/"+code+".json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"Go": %q}`, code)}
		}
		words[id] = bundle.LoadWords(folder, nil)
	}
	for wishes, want := range map[string][4]string{
		"en-US":       {"en", "", "", "en"},
		"zh-CN,en":    {"zh", "zh", "zh-TW", ""},
		"zh-TW":       {"zh", "zh-Hant", "zh-TW", ""},
		"zh-HK":       {"zh", "zh-Hant", "zh-TW", ""},
		"nb,fr":       {"en", "no", "fr", ""},
		"fr,zh":       {"zh", "zh", "fr", ""},
		"en-x-pirate": {"en", "en-x-pirate", "", "en"},
	} {
		all := bundle.Phrasebook(words).Translations(wishes)
		got := [4]string{all.TextsLanguage, all.Games["a"]["Go"], all.Games["b"]["Go"], all.Games["chinese"]["Go"]}
		if got != want || all.GameLanguages["a"] != want[1] {
			t.Errorf("%s gets %q and %v, want %q", wishes, got, all.GameLanguages, want)
		}
	}
}
