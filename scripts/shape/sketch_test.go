package shape

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"
	"testing"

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
