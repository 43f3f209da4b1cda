package examples_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
)

// witness keeps every frame that some viewers get, with its time.
type witness struct {
	viewers []int
	seen    []string
}

func (w *witness) observe(g *game.Game, _ game.Output) {
	for _, viewer := range w.viewers {
		if frame := g.Frame(viewer); frame != nil {
			w.seen = append(w.seen, fmt.Sprintf("%d ms, viewer %d: %s", g.Now(), viewer, frame))
		}
	}
}

// reconnect keeps what the viewers would get if they came back now.
func (w *witness) reconnect(g *game.Game) {
	for _, viewer := range w.viewers {
		w.seen = append(w.seen, string(g.Snapshot(viewer, g.Now())))
	}
}

func (w *witness) mustMatch(t *testing.T, other *witness) {
	t.Helper()
	for i := range min(len(w.seen), len(other.seen)) {
		if w.seen[i] != other.seen[i] {
			t.Fatalf("frame %d differs:\n%s\n%s", i, w.seen[i], other.seen[i])
		}
	}
	if len(w.seen) != len(other.seen) {
		t.Fatalf("%d frames against %d", len(w.seen), len(other.seen))
	}
}

func (tb table) isAsked(seat int, name string) bool {
	return slices.ContainsFunc(tb.Game.Asks(), func(ask game.OpenAsk) bool { return ask.Seat == seat && ask.Name == name })
}

// until lets time pass until a seat has an ask.
func (tb table) until(seat int, name string) {
	tb.t.Helper()
	for waited := 0; !tb.isAsked(seat, name); waited++ {
		if waited > 600 {
			tb.t.Fatalf("seat %d was never asked %q", seat, name)
		}
		tb.advance(1)
	}
}

// nightRole is a role that wakes, and something that it can do without a death.
type nightRole struct {
	name, ask string
	move      playtest.Move
}

// secondNight votes out seat 7 on the first day, and plays on to the second. The
// role has seat 7 or seat 8, and the witnesses are a villager and a watcher.
func secondNight(t *testing.T, role nightRole, alive, acts bool) *witness {
	deal := []string{"werewolf", "werewolf", "villager", "villager", "villager", "villager", role.name, "villager"}
	if alive {
		deal[6], deal[7] = deal[7], deal[6]
	}
	picked := []string{role.name}
	if role.name == "werewolf" {
		deal[1], picked = "villager", []string{}
	}
	w := &witness{viewers: []int{3, game.Watcher}}
	tb := begin(t, example(t, "werewolf"), playtest.Scenario{
		Players: 8, Options: encode(map[string]any{"roles": picked}), Shuffles: [][]json.RawMessage{stacked(deal...)},
	}, w.observe)
	tb.until(1, "vote")
	tb.answer(1, 7)
	tb.until(1, "kill")
	tb.answer(1, 4)
	if deal[1] == "werewolf" { // so that the role is the only one still awake
		tb.answer(2, 4)
	}
	if alive {
		tb.until(8, role.ask)
		tb.advance(1.234)
		if acts {
			role.move.Seat = 8
			tb.must(role.move)
		}
	}
	tb.until(3, "discuss")
	w.reconnect(tb.Game)
	if all := strings.Join(w.seen, "\n"); !strings.Contains(all, "Night 2") || !strings.Contains(all, "Player 4 died in the night") {
		t.Fatalf("the witnesses missed the night:\n%s", all)
	}
	return w
}

func TestWerewolfNightShowsNotWhoIsAlive(t *testing.T) {
	for _, role := range []nightRole{
		{"seer", "inspect", playtest.Move{Value: encode(1)}},
		{"guard", "guard", playtest.Move{Value: encode(3)}},
		{"witch", "potion", playtest.Move{Pass: true}},
		{"werewolf", "kill", playtest.Move{Value: encode(4)}},
	} {
		t.Run(role.name, func(t *testing.T) {
			dead := secondNight(t, role, false, false)
			dead.mustMatch(t, secondNight(t, role, true, true))
			dead.mustMatch(t, secondNight(t, role, true, false))
		})
	}
}

// sparkAgainst has seat 1 cast a Spark at a rival who has two mana, and holds a
// card that they do not use.
func sparkAgainst(t *testing.T, held string, passes bool) *witness {
	deck := func(names ...string) (cards []json.RawMessage) {
		for _, name := range names {
			cards = append(cards, encode(map[string]string{"name": name}))
		}
		return cards
	}
	w := &witness{viewers: []int{1, game.Watcher}}
	tb := begin(t, example(t, "duel"), playtest.Scenario{Shuffles: [][]json.RawMessage{
		deck("Spark", "Spark", "Spark", "Spark", "Mend", "Mend"), deck(held, "Fireball", "Fireball", "Fireball", "Imp", "Imp"),
	}}, w.observe)
	tb.answer(1, []int{})
	tb.answer(2, []int{})
	for _, seat := range []int{1, 2, 1, 2} {
		tb.answer(seat, oneOf{Key: "end"})
	}
	tb.answer(1, oneOf{"cast", []int{1}})
	if asked := tb.isAsked(2, "respond"); asked != (held == "Counterspell") {
		t.Fatalf("holding %s, the rival is asked: %v", held, asked)
	}
	if passes {
		tb.advance(1.234)
		tb.must(playtest.Move{Seat: 2, Pass: true})
	}
	tb.until(1, "play")
	w.reconnect(tb.Game)
	if !strings.Contains(strings.Join(w.seen, "\n"), "takes 2 damage") {
		t.Fatal("the Spark never struck")
	}
	return w
}

func TestDuelShowsNotWhoCouldHaveCountered(t *testing.T) {
	helpless := sparkAgainst(t, "Mind Control", false)
	helpless.mustMatch(t, sparkAgainst(t, "Counterspell", true))
	helpless.mustMatch(t, sparkAgainst(t, "Counterspell", false))
}
