package layout_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/layout"
)

// nested is a layout of so many faces, each inside the one before.
func nested(depth int) string {
	faces := []string{fmt.Sprintf(`"f%d":{"layers":[{"text":"x"}]}`, depth)}
	for n := 1; n < depth; n++ {
		faces = append(faces, fmt.Sprintf(`"f%d":{"layers":[{"face":"f%d","each":100}]}`, n, n+1))
	}
	return `{"faces":{` + strings.Join(faces, ",") + `}}`
}

func TestMistakesInRepeats(t *testing.T) {
	each := func(inner string) string { return `{"type":"row","each":"public.a","widgets":[` + inner + `]}` }
	const text = `{"type":"text","text":"{key} {public.b.$it}","when":"public.c is $key"}`
	for written, want := range map[string]string{
		each(each(text)):                                       "",
		each(each(each(text))):                                 "too deep",
		`{"type":"text","text":"{public.b.$it}"}`:              "there is no $it here",
		`{"type":"row","each":3,"label":"{key}","widgets":[]}`: `cannot begin with "key"`,
	} {
		if err := layout.Check(decode(t, `{"widgets":[`+written+`]}`)); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", written, err, want)
		}
	}
}

func TestMistakesInFacesAndIcons(t *testing.T) {
	layer := func(keys string) string {
		return `{"icons":{"wood":"w.svg"},"faces":{"card":{"layers":[{` + keys + `}]}}}`
	}
	for written, want := range map[string]string{
		layer(`"text":"{it.n} :wood: :star: :{key}: 12:30:00"`):                   "",
		`{"widgets":[{"type":"text","text":"a:b:c"}]}`:                            "",
		nested(layout.MaxFaceDepth):                                               "",
		nested(layout.MaxFaceDepth + 1):                                           "faces nest at most 4 deep: f1 > f2 > f3 > f4 > f5",
		layer(`"face":"card"`):                                                    "a face is inside itself: card > card",
		layer(`"face":"crad"`):                                                    `which is not in faces; did you mean "card"?`,
		layer(`"text":"2 :wod:"`):                                                 `there is no icon "wod"; did you mean "wood"?`,
		layer(`"text":"a","image":"a.svg"`):                                       "has both text and image",
		layer(`"x":1`):                                                            "needs text = ... or image",
		layer(`"shape":"star","each":101`):                                        "needs each to be at most 100",
		layer(`"text":"{card.name}"`):                                             `cannot begin with "card"`,
		layer(`"shape":"star","w":"-4 + 8.5*{it.hp} / {it.max}"`):                 "",
		layer(`"shape":"star","w":"{it.hp} of 9"`):                                "joined by + - * /",
		layer(`"shape":"star","x":"{ti.hp}"`):                                     `cannot begin with "ti"`,
		layer(`"text":"a","w":0`):                                                 "needs w to be above 0",
		`{"icons":{"a b":"w.svg"}}`:                                               "an icon's name is a letter",
		`{"controls":{"bid":{"face":"bid"}}}`:                                     "the layout has no faces",
		`{"faces":{"a":{"layers":[{"face":"b"}]},"b":{"layers":[{"face":"a"}]}}}`: "inside itself: a > b > a",
		`{"icons":{"wood":"w.svg"},"widgets":[{"type":"counter","path":"public.a","label":"A","icon":"wod"}]}`: `did you mean "wood"?`,
	} {
		if err := layout.Check(decode(t, written)); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", written, err, want)
		}
	}
}

func TestAThingHasOnlySoManyLayers(t *testing.T) {
	drawing := scope(t).Draw(layout.Parse([]byte(nested(4))), "f1", nil)
	if texts, _ := drawing.Texts(); len(texts) == 0 || len(texts) > layout.MaxLayers || !strings.Contains(fmt.Sprint(drawing.Flaws), "more than 400 layers") {
		t.Errorf("%d texts, and the flaws %v", len(texts), drawing.Flaws)
	}
	drawing = scope(t).Draw(layout.Parse([]byte(`{"faces":{"a":{"layers":[{"text":"x","each":"it"}]}}}`)), "a", 1e15)
	if texts, _ := drawing.Texts(); len(texts) != layout.MaxRepeats || !strings.Contains(fmt.Sprint(drawing.Flaws), "more than 100 times") {
		t.Errorf("%d texts, and the flaws %v", len(texts), drawing.Flaws)
	}
}
