package sim

import (
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/shape"
	"github.com/moonhall/moonhall/scripts/world"
)

// choiceKey is what a choice is counted under.
type choiceKey struct {
	ask string
	shape.Named
}

// offer is what became of one choice in one game.
type offer struct {
	offered int
	// takers has a seat for each time that it was taken.
	takers []int
	// byChance is how often it would have been taken, had each reply been any one of its ask's choices.
	byChance float64
	// lastReply numbers the reply in which it was last offered, so that two copies of a card count once.
	lastReply, lastTaken int
}

// offers follows one game, and notes each choice that was offered and who took it.
type offers struct {
	byChoice map[choiceKey]*offer
	// asked is the shape of the ask that the coming step replies to.
	asked shape.Shape
	// latest has each seat's last reply, which counts only once it can no longer be revised.
	latest  []reply
	replies int
	inReply []*offer
}

type reply struct {
	game.Input
	shape shape.Shape
}

func newOffers(seats int) *offers {
	return &offers{byChoice: map[choiceKey]*offer{}, latest: make([]reply, seats+1)}
}

func (o *offers) before(g *game.Game, in game.Input) { o.asked = g.ShapeFor(in) }

// note takes the entry of the step that followed before.
func (o *offers) note(entry game.Entry) {
	if o.asked == nil || entry.Refused || !shape.HasNames(o.asked) {
		return
	}
	if last := o.latest[entry.Seat]; last.ID != entry.ID {
		o.count(last)
	} else if entry.Kind == game.BotTurn && entry.Value == nil { // it only closes a reply that could be revised
		return
	}
	o.latest[entry.Seat] = reply{entry.Input, o.asked}
}

func (o *offers) count(r reply) {
	answer, _ := world.ParseJSON(r.Value) // the game took it
	o.replies++
	o.inReply = o.inReply[:0]
	shape.EachNamed(r.shape, answer, func(choice shape.Named, taken bool) {
		key := choiceKey{r.Name, choice}
		it := o.byChoice[key]
		if it == nil && len(o.byChoice) >= maxChoices {
			return
		} else if it == nil {
			it = &offer{}
			o.byChoice[key] = it
		}
		if it.lastReply != o.replies {
			it.offered, it.lastReply, o.inReply = it.offered+1, o.replies, append(o.inReply, it)
		}
		if taken && it.lastTaken != o.replies {
			it.takers, it.lastTaken = append(it.takers, r.Seat), o.replies
		}
	})
	for _, it := range o.inReply {
		it.byChance += 1 / float64(len(o.inReply))
	}
}

// end returns what the game offered.
func (o *offers) end() map[choiceKey]*offer {
	for _, last := range o.latest {
		o.count(last)
	}
	return o.byChoice
}

// shareWon is the share of some seats that are among the winners.
func shareWon(seats, winners []int) float64 {
	won := 0
	for _, seat := range seats {
		if slices.Contains(winners, seat) {
			won++
		}
	}
	return float64(won) / float64(len(seats))
}
