package hall

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// rulesFor returns the newest rules of a room, if so many can play by them.
func (h *Hall) rulesFor(r *room, players int) (*game.Rules, error) {
	rules := cmp.Or(h.games[r.Game], r.rules)
	if rules == nil {
		return nil, refuse(wire.CodeNotFound, "the game %q is no longer here", r.Game)
	}
	if err := rules.Info.Players.Check(players); err != nil {
		return nil, refuse(wire.CodeConflict, "%v", err)
	}
	return rules, nil
}

// beginGame begins a game in a room that has none.
func (h *Hall) beginGame(r *room) error {
	rules, err := h.rulesFor(r, len(r.Seats))
	if err != nil {
		return err
	}
	l := h.lineUp(r, rules, r.Seats)
	if l.problem != nil {
		return l.problem
	}
	h.adoptRules(r, rules)
	r.checks = nil
	header := game.Header{ID: h.config.NewID(), Rules: r.Rules, Runtime: game.Runtime, Options: r.Options, TurnSeconds: r.TurnSeconds, Seats: l.seats}
	h.randomBytes(header.Seed[:])
	if rules.Saves {
		header.Saved = make([]json.RawMessage, len(r.Seats)) // storing NewGame fills it in, for the orders too
	}
	keptRoom{r, h}.settle(header.ID, "")
	for i := range r.Seats {
		seat := &r.Seats[i]
		seat.Ready, seat.Late, seat.AwaySince = false, false, 0
		if r.people[i] != nil && !r.people[i].looksAt(r) {
			seat.AwaySince = h.now.UnixMilli()
		}
		seat.Options = l.seats[i].Options
	}
	r.GameID, r.snapshot, h.plays[header.ID] = header.ID, h.snapshots[r.Game], r
	r.rated = len(r.Seats) > 1 && !slices.Contains(r.people, nil) && !r.hasBotAccount() && !r.private() && !r.Unrated && !h.config.Dev
	header.Rated = r.rated
	open := OpenGame{Table: r.table(), Rules: rules, Header: header}
	h.setState(r, wire.Playing)
	h.write(NewGame{Header: header, Rules: rules.Bundle, RoomID: r.ID, Rated: r.rated, Private: r.private(), Users: open.Table.Users, Snapshot: r.snapshot})
	h.notify(open)
	r.noteVacations(h)
	h.save(r)
	h.notify(BeginGame{open})
	return nil
}

func (r *room) table() Table {
	table := Table{RoomID: r.ID, GameID: r.GameID, Game: r.Game, Users: make([]string, len(r.Seats))}
	for i, seat := range r.Seats {
		table.Users[i] = seat.UserID
	}
	return table
}

// dropGame parts a room from its game, which is abandoned if it still runs.
func (h *Hall) dropGame(r *room) {
	if r.GameID == "" {
		return
	}
	h.notify(CloseGame{GameID: r.GameID, Abandon: r.state == wire.Playing})
	delete(h.plays, r.GameID)
	r.GameID, r.WentBack, r.play = "", false, play{}
}
