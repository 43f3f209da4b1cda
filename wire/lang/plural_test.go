package lang_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/need"
	"github.com/moonhall/moonhall/wire/lang"
)

func TestPluralsInGoAndBrowsersAgreeForEveryLanguage(t *testing.T) {
	counts := []string{"-1", "0.5", "1.5", "1000", "1001", "2000", "100000", "1000000", "20000001", "30000000", "many", "1."}
	for n := range 125 {
		counts = append(counts, fmt.Sprint(n))
	}
	const template = "{n|a|b}{n|a|b|c}{n|a|b|c|d}{n|a|b|c|d|e}{n|a|b|c|d|e|f}"
	const script = `
		import { fillTemplate } from "../../net/web/sdk/index.js";
		const [template, ...counts] = process.argv.slice(1), letters = [..."abcdefghijklmnopqrstuvwxyz"];
		const codes = letters.flatMap((a) => letters.flatMap((b) => ["", ...letters].map((c) => a + b + c)));
		const unknownYet = Number(process.versions.cldr) < 48 ? ["cv", "kok", "sgs"] : [];
		const known = [...Intl.PluralRules.supportedLocalesOf(codes).filter((code) => !unknownYet.includes(code)), "pt-PT", "pt-BR", "zh-Hant", "en-x-pirate", "tlh"];
		console.log(JSON.stringify(Object.fromEntries(known.map((code) => [code, counts.map((n) => fillTemplate(code, template, () => n))]))));`
	output, err := exec.Command(need.Program(t, "node"), append([]string{"--input-type=module", "-e", script, "--", template}, counts...)...).Output()
	var inBrowsers map[string][]string
	if err != nil || json.Unmarshal(output, &inBrowsers) != nil || len(inBrowsers) < 150 {
		t.Fatalf("%v\n%.200s", err, output)
	}
	for code, forms := range inBrowsers {
		for i, count := range counts {
			if got := lang.Fill(code, template, func(string) (string, bool) { return count, true }); got != forms[i] {
				t.Errorf("for %s in %s, Go has %s and browsers %s", count, code, got, forms[i])
				break
			}
		}
	}
}

func TestAPluralListsTheFormsOfWholeNumbersOrAll(t *testing.T) {
	for _, c := range []struct{ code, forms, want string }{
		{"ru", "карту|карты|карт", "карту карты карт карту карт"},
		{"ru", "карту|карты|карт|карты", "карту карты карт карту карты"},
		{"cs", "den|dny|dne|dní", "den dny dní dní dne"},
		{"he", "יום|יומיים|ימים", "יום יומיים ימים ימים ימים"},
		{"zh", "他|他们", "他 他们 他们 他们 他们"},
		{"ru", "карту|карты", `the translation of "{n}" has {n|карту|карты}, but the forms of ru are one|few|many, so it is not used`},
		{"de", "a|b|c", `the translation of "{n}" has {n|a|b|c}, but the forms of de are one|other, so it is not used`},
	} {
		entry := lang.Entry{Text: "{n}", Translation: "{n|" + c.forms + "}"}
		translator := lang.Translator{Code: c.code, Catalogs: []lang.Catalog{lang.CatalogOf(c.code, []lang.Entry{entry})}}
		var forms []string
		for _, n := range []float64{1, 2, 5, 21, 1.5} {
			forms = append(forms, translator.Format("{n}", lang.Args{"n": n}))
		}
		got := strings.Join(forms, " ")
		if got == "1 2 5 21 1.5" {
			got = entry.Flaw(c.code)
		}
		if got != c.want {
			t.Errorf("%s in %s gives %s, want %s", c.forms, c.code, got, c.want)
		}
	}
}
