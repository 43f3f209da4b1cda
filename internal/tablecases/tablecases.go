// Package tablecases holds what every renderer of layouts must agree on: given a
// layout, a view and an ask, what is shown and what can be chosen. The page and
// the terminal each run all of them.
package tablecases

import (
	"fmt"
	"strings"
)

// Case is one table. Widgets, View and Ask are Lua, in which p is the viewer, and
// bot and other are the other seats.
type Case struct {
	Name, Widgets, View, Ask string
	// Shows and Hides are texts on the table, in any case. Those of Shows come in this order.
	Shows, Hides []string
	Plays        []Play
}

// Play is one way to answer, and the value that the rules get from it.
type Play struct {
	Steps []Step
	Gives string
}

// Step is one thing that the player does. Exactly one of Cell, Card, Seat, Item, Button, Typed, Lay and Back is set.
type Step struct {
	Cell, Card, Seat, Item, Button string
	Back                           bool
	// Typed is entered in the one input that is open, and sent.
	Typed string
	Lay   *Lay
	// In is the label of the widget that holds the Card.
	In string
	// Part is the label of the part that the step answers, where a client must be told.
	Part string
	// Among, unless nil, is all that can be chosen at this step.
	Among []string
	// Confirms is the question that the step brings up, and to which the player says yes.
	Confirms string
}

// Lay turns and flips a piece, moves it, and confirms it.
type Lay struct {
	// Keys has r for each Turn and f for each Flip.
	Keys string
	// Stops are where it is then moved to. It fits at the last, and only there.
	Stops []Stop
}

// Stop is a place for the top left of a piece.
type Stop struct {
	X, Y int
	// Shows has the rows within the piece's bounds, parted by spaces: # is a square, and X one that does not fit.
	Shows string
}

// Name is what is chosen, as the player reads it.
func (s Step) Name() string { return s.Cell + s.Card + s.Seat + s.Item + s.Button }

// Prompt is that of a play's ask.
func Prompt(c Case, play int) string { return fmt.Sprintf("%s, play %d.", c.Name, play+1) }

// Got is the log line that follows a play.
func Got(c Case, play int) string { return Prompt(c, play) + " Got " + c.Plays[play].Gives + "." }

// Rules is a game for three that goes through all the cases in turn.
func Rules() string {
	var widgets, play strings.Builder
	for number, c := range All {
		fmt.Fprintf(&widgets, "{ type = 'column', when = 'public.case is %d', widgets = { %s } },\n", number, c.Widgets)
		fmt.Fprintf(&play, "room.public, p.private = { case = %d }, {}\ndo local public, private = room.public, p.private\n%s\n", number, c.View)
		for i := range c.Plays {
			fmt.Fprintf(&play, "ask(%q, { %s })\n", Prompt(c, i), c.Ask)
		}
		play.WriteString("end\n")
	}
	return fmt.Sprintf(rules, &widgets, &play)
}

const rules = `local function show(value)
  if type(value) ~= "table" or value.seat then return tostring(value) end
  local items = {}
  for key, item in pairs(value) do items[#items + 1] = (type(key) == "string" and key .. "=" or "") .. show(item) end
  if #value == 0 then table.sort(items) end
  return "(" .. table.concat(items, " ") .. ")"
end
return { title = "Cases", players = 3, layout = { ` + looks + `, widgets = { { type = "seats", arrange = "row" }, %s } }, play = function(room)
  local p, bot, other = unpack(room.players)
  local function ask(prompt, spec)
    spec.name, spec.prompt, spec.timeout = "act", prompt, false
    room:log(prompt .. " Got " .. show(p:ask(spec)) .. ".")
  end
  %s
end }`

// Misdrawn says what is wrong with the text of a case's table, or "".
func (c Case) Misdrawn(table string) string {
	rest := strings.ToLower(table)
	for _, text := range c.Hides {
		if strings.Contains(rest, strings.ToLower(text)) {
			return fmt.Sprintf("%s: the table shows %q:\n%s", c.Name, text, table)
		}
	}
	for _, text := range c.Shows {
		var found bool
		_, rest, found = strings.Cut(rest, strings.ToLower(text))
		if !found {
			return fmt.Sprintf("%s: the table lacks %q in its place:\n%s", c.Name, text, table)
		}
	}
	return ""
}
