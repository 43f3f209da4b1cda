package shot_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/shot"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

var search = shot.Search{Games: 1, Steps: 100, Limits: game.DefaultLimits()}

func source(t *testing.T, files map[string]string) bundle.Source {
	return bundle.Dir(halltest.Games(t, files))
}

const growing = `return { players = 2, play = function(room)
  room.public.lines = {}
  for n = 1, 60 do
    room.public.lines[n] = "Line " .. n
    room.players[1]:ask({ name = n % 2 == 0 and "../Even" or "../even", choices = { "on" } })
  end
  room.public.lines = {}
  return { winners = { room.players[2] } }
end, layout = { widgets = {
  { type = "text", text = "Sound" },
  { type = "column", widgets = {
    { type = "list", path = "public.lines" },
  } },
} } }`

func TestAFindingNamesItsLineAndEachAskGetsAPicture(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{"growing/game.lua": growing})
	rules, folder := load(t, games, "growing"), filepath.Join(t.TempDir(), "new")
	moments, err := search.Moments(t.Context(), rules, playtest.Scenario{}, "2p")
	if err != nil {
		t.Fatal(err)
	}
	studio := open(t, games)
	plan := shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes[:1], Languages: []string{"zh-CN", "zh"}, Folder: folder}
	report, err := studio.Shoot(plan)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"_Even-2p-phone-zh.png", "_even-2p-2-phone-zh.png", "result-2p-phone-zh.png"}
	if !slices.Equal(report.Pictures, want) {
		t.Errorf("the pictures are %q, want %q", report.Pictures, want)
	}
	for _, name := range report.Pictures {
		content, _ := os.ReadFile(filepath.Join(folder, name))
		if size, err := png.DecodeConfig(bytes.NewReader(content)); err != nil || size.Width != 360 || size.Height != 640 {
			t.Errorf("%s is %d×%d: %v", name, size.Width, size.Height, err)
		}
	}
	if len(report.Findings) != 1 || !strings.HasPrefix(report.Findings[0].String(), `game.lua:12: off screen: in the list widget, the text "Line `) ||
		!slices.Equal(report.Findings[0].Pictures, want[:2]) {
		t.Errorf("found %q", report.Findings)
	}

	plan.Languages = []string{"xx"}
	if _, err := studio.Shoot(plan); err == nil || !strings.Contains(err.Error(), `no language "xx"; there are: en, zh`) {
		t.Error("an unknown language gives", err)
	}
}

func TestTheLayersOfAFaceAreCheckedAndAFanIsNoFault(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{"faces/game.lua": `local function face(...) return { w = 60, h = 40, layers = { ... } } end
	local name = { text = "{it}", x = 2, y = 2, w = 20, h = 20 }
	return { players = 1, play = function(room)
	  room.public.one, room.public.hand = { 12 }, { 1, 2, 3, 4, 5, 6, 7, 8, 9 }
	  return {}
	end, layout = { widgets = {
	  { type = "cards", path = "public.one", face = "twice" },
	  { type = "cards", path = "public.one", face = "patched" },
	  { type = "cards", path = "public.one", face = "cramped" },
	  { type = "cards", path = "public.hand", face = "sound", spread = "fan" },
	}, faces = {
	  twice = face(name, { text = "Hall", x = 2, y = 4, w = 30, h = 20 }),
	  patched = face(name, { shape = "square", color = "red", x = 0, y = 0, w = 60, h = 30 }),
	  cramped = face({ text = "Far too many words for so small a box", x = 2, y = 2, w = 6, h = 4 }),
	  sound = face(name, { text = "More", x = 2, y = 22, w = 56, h = 16, detail = true }),
	} } }`})
	rules := load(t, games, "faces")
	moments, _ := search.Moments(t.Context(), rules, playtest.Scenario{}, "1p")
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes[2:], Languages: []string{"en"}})
	var found []string
	for _, finding := range report.Findings {
		found = append(found, fmt.Sprint(finding.Kind, " ", finding.Widget.Line))
	}
	if want := []string{"covered 7", "covered 8", "too small 9"}; err != nil || !slices.Equal(found, want) {
		t.Errorf("found %q, want %q: %v", report.Findings, want, err)
	}
}

func TestWhatIsFoldedTabbedOrFramedIsLookedAt(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{
		"hidden/assets/red.html":    `<body style="margin: 0; height: 100vh; background: #f00">`,
		"hidden/assets/broken.html": `<script>throw new Error("no")</script>`,
		"hidden/game.lua": `return { players = 1, play = function(room)
		  room.public.lines = {}
		  for n = 1, 90 do room.public.lines[n] = "Line " .. n end
		  room.players[1]:ask({ name = "go", choices = { "on" } })
		end, layout = { widgets = {
		  { type = "column", fold = "More", widgets = { { type = "custom", page = "broken.html" } } },
		  { type = "tabs", widgets = {
		    { type = "custom", label = "Red", page = "red.html" },
		    { type = "list", label = "Lines", path = "public.lines" },
		  } },
		} } }`,
	})
	rules, folder := load(t, games, "hidden"), t.TempDir()
	moments, _ := search.Moments(t.Context(), rules, playtest.Scenario{}, "1p")
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments[:1], Sizes: shot.Sizes[:1], Languages: []string{"en"}, Folder: folder})
	var found []string
	for _, finding := range report.Findings {
		found = append(found, fmt.Sprint(finding.Kind, " ", finding.Widget.Line, finding.Pictures))
	}
	if want := []string{"not drawn 6 [go-1p-fold1-phone-en.png]", "off screen 9 [go-1p-tab1-phone-en.png]"}; err != nil || !slices.Equal(found, want) {
		t.Fatalf("found %q, want %q: %v", found, want, err)
	}
	content, _ := os.ReadFile(filepath.Join(folder, "go-1p-phone-en.png"))
	picture, err := png.Decode(bytes.NewReader(content))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := picture.At(180, 330).RGBA(); r != 0xffff || g != 0 {
		t.Error("the picture was taken before the frame was drawn")
	}
}

func TestAScenarioIsDrawnWhereItEndsAndAFailureKeepsWhatCameBefore(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{
		"growing/game.lua": growing,
		"failing/game.lua": `return { players = 1, play = function(room) room.players[1]:ask({ name = "go", choices = { 1 } }) error("boom") end }`,
	})
	rules := load(t, games, "growing")
	on := playtest.Move{Seat: 1, Value: json.RawMessage(`"on"`)}
	moments, err := search.Moments(t.Context(), rules, playtest.Scenario{Inputs: []playtest.Move{on}}, "line1")
	if err != nil {
		t.Fatal(err)
	}
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes[:1], Languages: []string{"en"}})
	if err != nil || len(report.Findings) != 1 || !slices.Equal(report.Findings[0].Pictures, []string{"_even-line1-2-phone-en.png"}) {
		t.Errorf("only the ask that bots came to is too long, but found %q: %v", report.Findings, err)
	}

	on.Seat = 2
	if _, err := search.Moments(t.Context(), rules, playtest.Scenario{Inputs: []playtest.Move{on}}, ""); err == nil || !strings.Contains(err.Error(), "input 0 is refused") {
		t.Error("a refused input gives", err)
	}
	moments, err = search.Moments(t.Context(), load(t, games, "failing"), playtest.Scenario{}, "")
	if len(moments) != 1 || err == nil || !strings.Contains(err.Error(), "game.lua:1: boom") {
		t.Errorf("a game that fails gives %d moments and %v", len(moments), err)
	}
}

func TestAScenarioWithNoInputsDrawsTheOpeningAndAllSavesEachView(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{"growing/game.lua": strings.Replace(growing, `{ type = "text", text = "Sound" },`,
		`{ type = "column", fold = "More", widgets = { { type = "text", text = "Sound" } } },`, 1)})
	rules, opening := load(t, games, "growing"), search
	opening.Opening = true
	moments, _ := opening.Moments(t.Context(), rules, playtest.Scenario{}, "line1")
	moments = slices.DeleteFunc(moments, func(m shot.Moment) bool { return m.Name != "../even" })
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.Sizes[:1], Languages: []string{"en"}, Folder: t.TempDir(), All: true})
	if want := []string{"_even-line1-phone-en.png", "_even-line1-fold1-phone-en.png"}; err != nil || len(report.Findings) > 0 || !slices.Equal(report.Pictures, want) {
		t.Errorf("found %q in %q, want nothing in %q: %v", report.Findings, report.Pictures, want, err)
	}
}

func TestSizes(t *testing.T) {
	for text, want := range map[string]string{
		"Phone": "{phone 360 640}", "390x720": "{390x720 390 720}", "390×720": "{390x720 390 720}",
		"tablet": "is not a size", "10x900": "from 200 to 4000", "400x99999999999999999999": "from 200 to 4000",
	} {
		var size shot.Size
		err := size.UnmarshalText([]byte(text))
		if got := fmt.Sprint(size, err); !strings.Contains(got, want) {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func TestADisplayIsDrawnAsAWatcherAndAPhoneByItsOwnWidgets(t *testing.T) {
	t.Parallel()
	games := source(t, map[string]string{"party/game.lua": `return { players = 1, play = function(room)
  local lines = {}
  for n = 1, 60 do lines[n] = "Line " .. n end
  room.public.lines, room.players[1].private.lines = lines, lines
  room.players[1]:ask({ name = "go", choices = { 1 } })
  room:delay(1)
  return {}
end, layout = { widgets = { { type = "text", text = "Fits" } },
  display = {
    { type = "list", when = "not mine.lines", path = "public.lines" },
  },
  phone = {
    { type = "list", path = "mine.lines" },
} } }`})
	rules := load(t, games, "party")
	moments, err := search.Moments(t.Context(), rules, playtest.Scenario{}, "1p")
	if err != nil {
		t.Fatal(err)
	}
	report, err := open(t, games).Shoot(shot.Plan{Rules: rules, Moments: moments, Sizes: shot.SizesFor(rules)[len(shot.Sizes):], Languages: []string{"en"}})
	found := fmt.Sprint(report.Findings, err)
	for _, want := range []string{"game.lua:10: off screen", "pause-1p-display-en.png", "game.lua:13: off screen", "go-1p-beside-display-en.png"} {
		if !strings.Contains(found, want) {
			t.Errorf("no %q in %s", want, found)
		}
	}
}
