package layout_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/layout"
)

func decode(t *testing.T, text string) (value any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	return value
}

// scope is that of seat 1, drawing seat 2, whose secrets it does not know.
func scope(t *testing.T) layout.Scope {
	return layout.Scope{Me: 1, Seat: 2, View: &layout.View{
		Public: decode(t, `{"turn":2,"chips":[1,1000000],"by":{"0":"nobody","2":"two"},"none":[],"zero":0,"blank":"","time":"late night","file":"card.svg","phase":"result",
			"rows":{"10":"c","2":"b"},"grid":[[0,1],["k",false]],"spot":{"x":1,"y":1},"land":{"d":{"x":1},"e":{"x":2}}}`),
		Private: []any{decode(t, `{"pack":[1,2]}`), nil},
		Names:   []string{"Ann", "Bo"}, Language: "en",
	}}
}

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"{public.chips.$seat}":                      "1000000",
		"{public.chips.$me|chip|chips}":             "chip",
		"{public.turn:name} to play":                "Bo to play",
		"{mine.pack:name}":                          "Ann, Bo",
		"{public.by.$seat}, {card.cost}":            "two, 3",
		"Gone: {private.pack}":                      "",
		"Gone: {public.chips.3}":                    "",
		"Gone: {public.turn.a}":                     "",
		"{public.turn:signed} {public.zero:signed}": "+2 0",
		"Gone: {result}":                            "",
	} {
		if got := scope(t).With("card", decode(t, `{"cost":3}`)).Text(text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestConditions(t *testing.T) {
	for condition, want := range map[string]bool{
		"public.turn": true, "public.none": false, "public.zero": false, "public.blank": false, "public.missing": false,
		"public.time is late night": true, "public.time is late": false, "mine.pack is $seat": true, "$seat is $me": false,
		"public.spot.x is public.chips.1": true, "public.turn is public.zero": false, "mine.pack is public.turn": true, "public.missing is public.absent": false,
		"public.spot is public.spot": true, "public.land.d is public.land.e": false, "public.file is card.svg": true, "public.phase is result": true,
		"public.turn > 1.5": true, "public.turn > 2": false, "public.zero > -1": true, "public.zero < public.turn": true, "$me < $seat": true,
		"public.missing < 1": false, "public.time < 1": false, "public.turn > public.missing": false,
	} {
		if s := scope(t); s.Holds(condition) != want || s.Holds("not "+condition) == want {
			t.Errorf("%s should be %v", condition, want)
		}
	}
}

// checks holds layouts against what their errors should say, which is "" for none.
func checks(t *testing.T, form string, wants map[string]string) {
	t.Helper()
	for written, want := range wants {
		if err := layout.Check(decode(t, fmt.Sprintf(form, written))); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", written, err, want)
		}
	}
}

func TestMistakesInComparisons(t *testing.T) {
	const form = `{"widgets":[{"type":"text","text":"{public.a:signed}","when":%q}]}`
	checks(t, form, map[string]string{
		"public.a > -1.5": "", "not public.a < mine.b": "", "public.a is card.svg": "",
		"public.a >= 1": "numbers also take > and <", "public.a >": "numbers also take", "public.a > pubic.b": `did you mean "public"?`,
	})
	if paths := layout.Mentions(layout.Parse(fmt.Appendf(nil, form, "public.a is public.b")))[1].Paths; !slices.Equal(paths, []string{"public.a", "public.b"}) {
		t.Errorf("check would follow %q", paths)
	}
}

func TestMistakesInAScene(t *testing.T) {
	checks(t, `{"scene":%q}`, map[string]string{
		"felt": "", "teal": "", "#102030": "", "cave.jpg": "", "{public.time}": "", "art/{public.time}.svg": "",
		"flet": `did you mean "felt"?`, "#123": "#rrggbb", "../cave.jpg": "inside the game's assets",
	})
}

func TestAWatcherHasNoSeat(t *testing.T) {
	s := scope(t)
	s.Me = 0
	for _, condition := range []string{"$me", "mine", "public.by.$me", "public.blank is $me", "public.zero is $me"} {
		if s.Holds(condition) {
			t.Errorf("%s holds", condition)
		}
	}
}

func TestWhatAWidgetRepeats(t *testing.T) {
	for _, c := range []struct{ widget, text, want string }{
		{`{"type":"cards","path":"public.chips"}`, "{card}", "[1 1000000]"},
		{`{"type":"grid","path":"public.grid","pieces":[{"value":1}]}`, "{cell}", "[k]"},
		{`{"type":"table","path":"public.rows"}`, "{key}{row}", "[2b 10c]"},
		{`{"type":"table"}`, "{key}:{public.chips.$seat}", "[1:1 2:1000000]"},
	} {
		var got []string
		for _, each := range scope(t).Each(layout.Parse([]byte(c.widget))) {
			got = append(got, each.Text(c.text))
		}
		if fmt.Sprint(got) != c.want {
			t.Errorf("%s gives %v, want %s", c.widget, got, c.want)
		}
	}
}

func TestItemsAreCountedAsTheyAreListed(t *testing.T) {
	whole := layout.Parse([]byte(`{"widgets":[{"type":"board","items":[{"d":"M0 0"}],"path":["public.spot","public.land","public.missing"]}]}`))
	listed, counted := len(scope(t).Items(layout.Widgets(whole)[0])), scope(t).CountItems(layout.ItemSources(whole)[0])
	if listed != 4 || counted != 4 {
		t.Errorf("%d listed and %d counted, want 4", listed, counted)
	}
}

func TestItemsWithPointsOrAtAnother(t *testing.T) {
	items := layout.Parse([]byte(`{"items":[{"id":"a","x":0,"y":0},{"id":"b","at":"a"},{"at":"b"},{"shape":"line","points":[[1,2]]},{"points":[1]}]}`)).Tables("items")
	if placed, _ := layout.Placed(items); len(placed) != 3 {
		t.Errorf("these are placed: %v", placed)
	}
	_, flaws := layout.InspectItem(nil, items[3])
	if got := fmt.Sprint(layout.InspectPlaces(items), flaws); !strings.Contains(got, `an item is at "b"`) || !strings.Contains(got, "points must be") {
		t.Errorf("the flaws are %s", got)
	}
	checks(t, `{"widgets":[{"type":"board","items":[%s]}]}`, map[string]string{
		`{"at":"a"}`: "", `{"shape":"line","points":[{"x":1,"y":2}]}`: "", `{"shape":"line","points":[{"x":1}]}`: "needs y",
	})
}

func TestMentionsGoByTheSchemaAndNotByLooks(t *testing.T) {
	var got []string
	for _, m := range layout.Mentions(layout.Parse([]byte(`{"sounds":{"text":"a.mp3"},"widgets":[
		{"type":"grid","when":"not public.a is 1","path":"public.b","asks":["go"],"pieces":[{"value":"{public.c}","text":"{x}"}]}]}`))) {
		got = append(got, fmt.Sprint(m.Role, " ", m.Written, m.Paths, m.IsTranslated, m.IsOccasional))
	}
	want := []string{
		fmt.Sprint(layout.Event, " text[] false false"), fmt.Sprint(layout.File, " a.mp3[] false false"), fmt.Sprint(layout.Ask, " go[] false true"),
		"0 public.b[public.b] false true", "0 {x}[] true true", "0 not public.a is 1[public.a] false true",
	}
	if !slices.Equal(got, want) {
		t.Errorf(" got %q\nwant %q", got, want)
	}
}

func TestAMistakeLeadsToItsTable(t *testing.T) {
	err := layout.Check(decode(t, `{"widgets":[{"type":"seats","each":[{"type":"dice","path":"public.a","asks":["a",2]}]}]}`))
	want := &layout.Mistake{
		Message: "layout.widgets[1].each[1].asks needs [2] to be a string, not the number 2",
		Table:   []any{"widgets", 1, "each", 1}, Complaint: "asks",
	}
	if got, _ := errors.AsType[*layout.Mistake](err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v", got)
	}
}
