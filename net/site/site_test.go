package site_test

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/moonhall/moonhall/net/site"
	"github.com/moonhall/moonhall/net/web"
)

const logo = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>`

type files = map[string]string

func load(t *testing.T, content files) (site.Site, error) {
	dir := t.TempDir()
	for name, text := range content {
		_ = os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755)
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return site.Load(dir)
}

func picture(width, height int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height)))
	return file.String()
}

func TestBadFilesAreNamedWithTheirFault(t *testing.T) {
	for want, content := range map[string]files{
		"has no site.toml, logo or Markdown page":             {"README.md": "# Notes", ".DS_Store": "x"},
		"site.toml: line 2":                                   {"site.toml": "\nname = Acme"},
		`site.toml: unknown key "names"; did you mean "name"`: {"site.toml": `names = "Acme"`},
		"name cannot be empty":                                {"site.toml": `name = " "`},
		"name must be a text":                                 {"site.toml": `name = 5`},
		"name may have 40 characters":                         {"site.toml": `name = "` + strings.Repeat("a", 41) + `"`},
		`"chinese!", which is not the code`:                   {"site.toml": `tagline = { "chinese!" = "x" }`},
		`[light]: name belongs at the top`:                    {"site.toml": "[light]\nname = 'Acme'"},
		"[dark]: it must be a table":                          {"site.toml": "dark = '#000'"},
		`accent must be a colour such as "#c2410c", not "r`:   {"site.toml": "[dark]\naccent = 'red; }'"},
		"ink #1d1b30 cannot be read on page #000000":          {"site.toml": "[light]\npage = '#000'"},
		"cannot be read on the backdrop #ffeeee":              {"site.toml": "backdrop = '#fee'"},
		"backdrop belongs at the top of the file; move it":    {"site.toml": "[light]\nbackdrop = '#123'"},
		"accent belongs under [light] or [dark]":              {"site.toml": "accent = '#123'"},
		"accent #ffee00 cannot be read on page #f5f3ee":       {"site.toml": "[light]\naccent = '#ffee00'"},
		"accent #f2c768 cannot be read on page #ffffff":       {"site.toml": "[dark]\npage = '#fff'\npanel = '#fff'\nink = '#000'"},
		"U+201C '“'":                          {"site.toml": "name = “Acme”"},
		`straight quotes ("), not curly ones`: {"site.toml": "name = \"Acme”\n"},
		"U+6708 '月'":                          {"site.toml": "name = 月亮"},
		"sign_in_url must be a whole address": {"site.toml": "sign_in_url = 'javascript:go()'"},
		`terms.md: "privcy.md" leads nowhere: there is no such page; did you mean "privacy.md"`: {"terms.md": "[p](privcy.md)", "privacy.md": "x"},
		`"/terms.md" leads nowhere`:                            {"terms.md": "[p](/terms.md)"},
		`"www.example.com" leads nowhere`:                      {"terms.md": "[p](www.example.com)"},
		`"assets/no.png" leads nowhere: there is no such file`: {"terms.md": "x ![a](assets/no.png)"},
		`"https://example.com/a.png" must come from assets/`:   {"terms.md": "x ![a](https://example.com/a.png)"},
		`there is no such heading; did you mean "refunds"`:     {"terms.md": "## Refunds\n[r](#refund)"},
		`"privacy.md#退款" leads nowhere`:                        {"terms.md": "## 退款\n[r](privacy.md#退款)", "privacy.md": "x"},
		"theme.css: this would not be used":                    {"theme.css": ":root {}"},
		"logo.png: the logo must be":                           {"logo.png": "not a picture"},
		"logo.svg: the logo must be":                           {"logo.svg": "<svg/>"},
		"logo.svg: the folder has another logo":                {"logo.svg": logo, "logo.png": picture(8, 8)},
		"icon.png: the icon must be a square PNG":              {"icon.png": picture(200, 192)},
		"terms.md: the page is empty":                          {"terms.md": "\r\n"},
		"terms.md: the page has no text outside HTML":          {"terms.md": "<div>\nOur terms\n</div>"},
		"terms.md: it is not UTF-8":                            {"terms.md": "caf\xe9"},
		"terms.final.md: name a page like":                     {"terms.final.md": "x"},
		"in the same language":                                 {"terms.md": "x", "terms.en.md": "y"},
		"assets: big.png: it is over the limit of 2 MiB":       {"assets/big.png": strings.Repeat("x", 2<<20+1)},
	} {
		if _, err := load(t, content); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	saved := func(save func(string) string) site.Site {
		s, err := load(t, files{"site.toml": save("name = '月亮'\n[dark]\naccent = '#0af'\n"), "terms.md": save("# Our *terms*\n\nBe kind.\n")})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	clean := saved(func(text string) string { return text })
	if clean.Name() != "月亮" || clean.Pages[0].Title["en"] != "Our terms" {
		t.Errorf("%+v", clean)
	}
	notepad := saved(func(text string) string { return "\ufeff\r\n" + strings.ReplaceAll(text, "\n", "\r\n") })
	wide := saved(func(text string) string {
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return text
	})
	if !reflect.DeepEqual(clean, notepad) || !reflect.DeepEqual(clean, wide) {
		t.Errorf("%+v\n%+v\n%+v", clean, notepad, wide)
	}
}

func TestASiteIsServedUnderItsOwnName(t *testing.T) {
	s, err := load(t, files{
		"site.toml": "name = 'Acme </script> & Co'\nsign_in_url = 'https://acme.example/play'\nbackdrop = '#123'\ntagline = { en = 'Play on.', zh = '玩吧。' }\n[light]\naccent = '#D70'\npage = '#fff'",
		"logo.svg":  logo, "icon.png": picture(192, 192), "assets/map.svg": logo, "house-rules.md": "No heading.",
		"privacy.md": "# Privacy\n## Your *data*, & ours\n## 退款\n## 退款\n[a](#your-data--ours) [b](#退款-1) [c](./terms#条款) [d](../) [e](mailto:a@b.example) ![f](assets/map.svg)",
		"Terms.md":   "# Terms\n<script>alert(1)</script>\n\n[a](javascript:alert(1)) [b](privacy.md)", "terms.zh.md": "# 条款", "notes.txt": "not for players",
	})
	if err != nil {
		t.Fatal(err)
	}
	handler := web.Handler(nil, "", web.Look{Site: s, Address: func(*http.Request) string { return "https://games.example/play/" }})
	for path, wants := range map[string][]string{
		"/": {
			"<title>Acme &lt;/script&gt; &amp; Co</title>", `"og:title" content="Acme &lt;/script&gt; &amp; Co"`, `content="https://games.example/play/page/icon"`,
			`"og:description" content="Play on."`, `"name":"Acme \u003c/script\u003e \u0026 Co"`, `"sign_in_url":"https://acme.example/play"`, "page/site.css", "data:image/png",
			`"zh":"条款"}},{"id":"privacy"`, `"title":{"en":"House rules"}}]`,
		},
		"/page/manifest.json?lang=zh": {`"name":"Acme`, "玩吧。", `"theme_color":"#112233"`, `"icons":[{"sizes":"192x192","src":"icon","type":"image/png"}]`},
		"/page/site.css":              {"text/css", "--light-accent: #dd7700;", "--light-on-accent: #000000;", "--light-muted: #5c5b6a;"},
		"/page/logo":                  {"image/svg+xml", "sandbox", logo},
		"/page/icon":                  {"image/png"},
		"/pages/terms?lang=fr":        {`lang="en"`, `<h1 id="terms">Terms</h1>`, `href="privacy.md"`},
		"/pages/terms?lang=zh-CN":     {`lang="zh"`, "<title>条款 · Acme"},
		"/pages/terms.zh.md":          {`<h1 id="条款">条款</h1>`},
		"/pages/privacy.md?lang=zh":   {`<h2 id="your-data--ours">Your <em>data</em>, &amp; ours</h2>`, `<h2 id="退款-1">`},
		"/pages/assets/map.svg":       {"sandbox", logo},
		"/pages/notes.txt":            {"404"},
		"/pages/assets/..%2fTerms.md": {"404"},
	} {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest("GET", path, nil))
		body, _ := io.ReadAll(recorder.Body)
		got := recorder.Header().Get("Content-Type") + recorder.Header().Get("Content-Security-Policy") + string(body)
		for _, want := range wants {
			if !strings.Contains(got, want) || strings.Contains(got, "Moonhall") || strings.Contains(got, "alert(") {
				t.Errorf("%s should have %s: %.2000s", path, want, got)
			}
		}
	}
}
