package shape

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/view"
	"github.com/moonhall/moonhall/scripts/vm"
	"github.com/moonhall/moonhall/scripts/world"
	"github.com/moonhall/moonhall/wire"
)

func TestASketchSaysWhatIsWrongWithIt(t *testing.T) {
	s := &sketchShape{wire.Sketch{Strokes: 2, Points: 3}}
	const dot = `{"color":"red","width":9,"points":[0,1000]}`
	for answer, want := range map[string]string{
		`[]`: "", `[` + dot + `,{"color":2,"width":0,"points":[1,2,3,4]}]`: "", `[{"color":"#a0b1c2","width":9,"points":[1,2]}]`: "",
		`{}`: "a list of strokes", `[7]`: "stroke 1: the answer must be an object", `[` + dot + `,` + dot + `,` + dot + `]`: "3 strokes, but at most 2",
		`[` + dot + `,{"color":"red","width":9,"points":[1,2,3,4,5,6]}]`: "sketch-points",
		`[{"colour":"red"}]`: `did you mean "color"`, `[{"color":"url(x)","width":9,"points":[1,2]}]`: "color must",
		`[{"color":"red","width":1.5,"points":[1,2]}]`: "width must", `[{"color":"red","width":9}]`: "points must",
		`[{"color":"red","width":9,"points":[1,2,3]}]`: "points must", `[{"color":"red","width":9,"points":[1001,2]}]`: "points must",
		`[{"color":"red","width":9,"points":[-1,2]}]`: "points must", `[{"color":"red","width":9,"points":["1",2]}]`: "points must",
	} {
		var sent any
		must(t, json.Unmarshal([]byte(answer), &sent))
		if _, err := s.Decode(sent); (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gives %v, want %q", answer, err, want)
		}
	}
}

func TestASketchKeepsToItsColours(t *testing.T) {
	s, random := readerOf(t, `sketch = { colors = { "teal", "#102030" } }`)(), vm.NewRandom([32]byte{})
	takes := func(answer any) bool {
		_, err := s.Decode(answer)
		must(t, err)
		return true
	}
	s.Each(takes)
	for range 20 {
		takes(s.Draw(random))
	}
	for _, color := range []any{"black", 2} {
		_, err := s.Decode(sent(t, []wire.Stroke{{Color: color, Width: 9, Points: []int{1, 2}}}))
		if !strings.Contains(fmt.Sprint(err), "one of: teal, #102030") {
			t.Errorf("the colour %v gives %v", color, err)
		}
	}
}

func TestSketchesThatLookDifferentHaveDifferentDigests(t *testing.T) {
	seen := map[view.Digest]string{}
	for _, settings := range []string{
		``, `colors = { "red" }`, `colors = { "blue" }`,
		`under = { { color = 1, width = 9, points = { 1, 2 } } }`, `under = { { color = 2, width = 9, points = { 1, 2 } } }`,
		`under = { { color = 1, width = 8, points = { 1, 2 } } }`, `under = { { color = 1, width = 9, points = { 1, 3 } } }`,
	} {
		digest := readerOf(t, "sketch = { "+settings+" }")().Digest(view.NewDigest())
		if other, taken := seen[digest]; taken {
			t.Errorf("%q has the digest of %q", settings, other)
		}
		seen[digest] = settings
	}
}

func TestTheLargestSketchFitsAMessage(t *testing.T) {
	s := &sketchShape{wire.Sketch{Strokes: maxStrokes, Points: maxSketchPoints}}
	stroke := wire.Stroke{Color: "#ffffff", Width: wire.SketchSide, Points: slices.Repeat([]int{wire.SketchSide}, 2*s.Points/s.Strokes)}
	answer := slices.Repeat([]wire.Stroke{stroke}, s.Strokes)
	_, err := s.Decode(sent(t, answer))
	must(t, err)
	if size := len(world.Marshal(answer)); size > 63<<10 {
		t.Errorf("it has %d bytes", size)
	}
}

func TestScribblesKeepToTheirLimitsAndNeverChange(t *testing.T) {
	random, sum := vm.NewRandom([32]byte{}), crc32.NewIEEE()
	for _, limits := range slices.Repeat([]wire.Sketch{{Strokes: 1, Points: 1}, {Strokes: 9, Points: 2}, {Strokes: 200, Points: 4000}}, 20) {
		s := &sketchShape{limits}
		scribble := s.Draw(random)
		_, err := s.Decode(scribble)
		must(t, err)
		sum.Write(world.Marshal(scribble))
	}
	if sum.Sum32() != 0xd455de87 {
		t.Errorf("their sum is %#x, so stored games with bots may no longer replay", sum.Sum32())
	}
}
