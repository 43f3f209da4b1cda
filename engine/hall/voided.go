package hall

import (
	"fmt"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// Voided says that an operator has taken back the results of some games.
type Voided struct {
	Games []VoidedGame
	wire.Moderation
}

// VoidedGame is one of those, with the users who played it.
type VoidedGame struct {
	ID, Game string
	UserIDs  []string
}

// apply gives each user one notice, however many of the games were theirs.
func (e Voided) apply(h *Hall) error {
	titles := map[string][]string{}
	for _, g := range e.Games {
		if r := h.plays[g.ID]; r != nil {
			r.rated, r.ratingChanges = false, nil
			h.publish(r)
		}
		for _, id := range g.UserIDs {
			titles[id] = append(titles[id], titleOf(h.games, g.Game))
		}
	}
	for _, id := range slices.Sorted(maps.Keys(titles)) {
		deed := "voided your game of “" + titles[id][0] + "”"
		if count := len(titles[id]); count > 1 {
			deed = fmt.Sprintf("voided %d of your games", count)
		}
		h.inform(e.Notice("voided", deed), nil, h.addressee(id))
	}
	return nil
}
