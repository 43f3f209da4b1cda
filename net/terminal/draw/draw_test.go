package draw_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/net/terminal/draw"
)

func scene(t *testing.T, widgets, view string) draw.Scene {
	t.Helper()
	state := &client.State{You: []int{1}, Room: &client.Room{
		Options: map[string]any{"hands": 9.0},
		Seats:   []client.Seat{{Seat: 1, Name: "Ann", Online: true}, {Seat: 2, Name: "山田太郎"}, {Seat: 3, Name: "e\u0301❤️👍🏽", Online: true}},
	}}
	if widgets != "" {
		state.Room.Layout = json.RawMessage(`{"widgets":[` + widgets + `]}`)
	}
	if err := json.Unmarshal([]byte(view), &state.View); err != nil {
		t.Fatal(err)
	}
	return draw.Scene{State: state, Me: 1, Tight: true}
}

func check(t *testing.T, picture draw.Picture, want string) {
	t.Helper()
	if got := regexp.MustCompile(`(?m) +$`).ReplaceAllString(ansi.Strip(picture.Table), ""); "\n"+got != want {
		t.Errorf("drew\n%s\nin place of%s", got, want)
	}
}

func TestSeatsLineUpWhateverTheNames(t *testing.T) {
	s := scene(t, `{"type":"seats","turn":"public.turn","out":"not public.chips.$seat",
	  "each":[{"type":"counter","label":"Chips","path":"public.chips.$seat"},{"type":"text","style":"badge","text":"Pack","when":"mine.pack is $seat"}],
	  "front":[{"type":"cards","when":"$seat is $me","path":"private.hand"},{"type":"cards","when":"not $seat is $me","backs":"public.backs"}],
	  "center":[{"type":"banner","text":"Hand {public.hand} of {options.hands}","detail":"{public.turn:name} to act","ends_at":"public.end"},
	    {"type":"cards","label":"Board","path":"public.board","slots":3},{"type":"cards","label":"Side","path":"public.board","slots":"public.backs"},
	    {"type":"text","text":"Gone: {public.missing}"}]}`,
		`{"public":{"turn":2,"hand":1,"end":90,"chips":[5,1000,0],"backs":2,"board":["Td"]},"private":{"1":{"hand":["Qh","2c"],"pack":[1,3]}}}`)
	picture := s.Draw(60)
	check(t, picture, `
  1 Ann you           Chips 5     [Pack]   Q♥  2♣
▶ 2 山田太郎 offline  Chips 1000          ▒▒▒ ▒▒▒
× 3 `+"e\u0301❤👍"+`              Chips 0     [Pack]  ▒▒▒ ▒▒▒
Board 10♦  ·   ·    Side 10♦  ·`)
	for line := range strings.Lines(picture.Table) {
		if before, _, found := strings.Cut(ansi.Strip(line), "Chips"); found && (ansi.StringWidth(before) != 22 || ansi.StringWidthWc(before) != 22) {
			t.Errorf("terminals will disagree on %q", before)
		}
	}
	if ansi.Strip(picture.Phase) != "Hand 1 of 9 · 山田太郎 to act" || picture.EndsAt.Sub(s.Epoch) != 90*time.Second || picture.Cramped {
		t.Errorf("%+v", picture)
	}
	if narrow := s.Draw(40); !narrow.Cramped || !strings.Contains(narrow.Table, "Q♥") {
		t.Errorf("a narrow table is\n%s", narrow.Table)
	}
	s.Me, s.You, s.View["private"] = 0, nil, map[string]any{}
	if watched := s.Draw(60).Table; strings.Count(watched, "▒▒▒") != 6 || strings.Contains(watched, "Pack") {
		t.Errorf("a watcher sees\n%s", watched)
	}
}

func TestAGridWithWidePiecesTheCursorAndTheLastMove(t *testing.T) {
	s := scene(t, `{"type":"seats","pieces":["black","white"]},
	  {"type":"grid","path":"public.board","last":"public.last","asks":["move"],"pieces":[{"value":1,"color":"black"},{"value":"k","text":"王"}]}`,
		`{"public":{"board":[[1,0,"k"],[false,"",7]],"last":{"x":3,"y":1}}}`)
	s.Room.Seats = s.Room.Seats[:1]
	s.Pointer = draw.Pointer{Ask: "move", Grid: &client.Grid{Width: 3, Height: 2, Only: []client.Cell{{X: 2, Y: 2}}}, Cell: client.Cell{X: 1, Y: 2}}
	check(t, s.Draw(40), `
   ●  Ann you
   A  B  C
1  ●  · (王)
2›[· ]+  7`)
	if !s.Draw(40).HasCell {
		t.Error("the grid does not take its ask")
	}
	s.Pointer.Ask = "other"
	if s.Draw(40).HasCell {
		t.Error("the grid takes another's ask")
	}
}

func TestCardsWithFaces(t *testing.T) {
	s := scene(t, `{"type":"seats","arrange":"sides","each":[{"type":"counter","label":"Clock","icon":"clock","path":"public.clock"}],
	    "center":[{"type":"cards","backs":"public.deck"}]},
	  {"type":"cards","label":"Hand","size":"large","path":"private.hand","asks":["play"],
	    "face":{"title":"{card.name}","text":"{card.text}","corner":"{card.cost}","count":"{card.uses}"}}`,
		`{"public":{"clock":61,"deck":1e9},"private":{"1":{"hand":[{"name":"火","cost":1,"text":"Burn."},{"name":"Ward","uses":2,"text":"Block."}]}}}`)
	s.Room.Seats = s.Room.Seats[:2]
	unmarked := s.Draw(60)
	check(t, unmarked, `
  2 山田太郎 offline  Clock 1:01
▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ▒▒▒ ×1000000000
  1 Ann you           Clock 1:01
Hand
火 (1)   Burn.
Ward ×2  Block.`)
	s.Pointer = draw.Pointer{Ask: "play", Choices: []client.Choice{{Key: 1.0, Value: map[string]any{"name": "Ward", "uses": 2.0, "text": "Block."}}}}
	if marked := draw.Pointed.Render("Ward"); strings.Contains(unmarked.Table, marked) || !strings.Contains(s.Draw(60).Table, marked) {
		t.Error("the card under the cursor is not marked")
	}
}

func TestCardsDrawnByTitleAreExplainedOnce(t *testing.T) {
	s := scene(t, `{"type":"seats","front":[{"type":"cards","path":"public.relics.$seat"}]}`,
		`{"public":{"relics":[[{"name":"Ward","text":"Block."},{"name":"Imp"}],[{"name":"Ward","text":"Block."}]]}}`)
	s.Room.Seats = s.Room.Seats[:2]
	check(t, s.Draw(60), `
  1 Ann you           [Ward] [Imp]
  2 山田太郎 offline  [Ward]
Ward: Block.`)
}

func TestAViewWithoutALayout(t *testing.T) {
	s := scene(t, "", `{"public":{"phase":"Bidding","top_bid":7,"bids":{"10":1,"2":5},"none":[],"board":[["x",0],[0,"o"]],
	  "teams":[{"name":"Red","score":3},{"name":"Blue","score":4}],"bank":{"gold":[1,2],"open":true}},"private":{"1":{"word":"tiger"}}}`)
	s.Room.Seats = s.Room.Seats[:1]
	picture := s.Draw(60)
	check(t, picture, `
  1 Ann you
Top bid: 7
Bank:
  Gold: 1, 2   Open: true
Bids:
  2: 5, 10: 1
Board:
     A B
  1  x ·
  2  · o
Teams:
  1.  name: Red, score: 3
  2.  name: Blue, score: 4
Only you see
Word: tiger`)
	if ansi.Strip(picture.Phase) != "Bidding" {
		t.Errorf("the phase is %q", picture.Phase)
	}
}
