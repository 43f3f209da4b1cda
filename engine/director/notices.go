package director

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/wire"
)

// noticesAtOnce share a commit, for which the games' moves may have to wait.
const noticesAtOnce = 100

// tellEnd tells the players of an end that they may not see: a cancellation, or a daily tournament's finish.
func (d *Director) tellEnd(h *held) {
	name := cmp.Or(h.Name, h.Game)
	text := "The tournament “" + name + "” was cancelled."
	if h.State == wire.Finished {
		if h.TurnSeconds == 0 {
			return
		}
		text = "The tournament “" + name + "” has finished."
	}
	for userIDs := range slices.Chunk(h.Playing(), noticesAtOnce) {
		if d.config.Keeper.Apply(hall.Inform{UserIDs: userIDs, Kind: "tournament", Text: text, AuthorID: h.Organiser}) != nil {
			return // the tournament's page says it too
		}
	}
}
