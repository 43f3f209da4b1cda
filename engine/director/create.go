package director

import (
	"cmp"
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const maxNameLength = 60

func (d *Director) create(organiser wire.User, plan wire.TournamentPlan) (id string, err error) {
	if organiser.Guest {
		return "", refuse(wire.CodeForbidden, "only an account can organise a tournament")
	}
	head, err := d.headOf(plan)
	if err != nil {
		return "", err
	}
	head.ID, head.Organiser = store.NewID(), organiser.ID
	h := &held{id: head.ID}
	h.Tournament, err = tournament.New(time.Now(), head)
	if err != nil {
		return "", err
	}
	d.admitting.Lock()
	defer d.admitting.Unlock()
	organised, err := d.stored.OrganisedBy(organiser.ID)
	switch {
	case err != nil:
		return "", err
	case len(organised) >= d.config.MaxTournamentsOrganised:
		return "", refuse(wire.CodeFull, "you organise %d tournaments that are not over, which is the limit", len(organised))
	case len(d.all()) >= d.config.MaxTournaments:
		return "", refuse(wire.CodeFull, "the server is full: it has %d tournaments", d.config.MaxTournaments)
	}
	h.mutex.Lock()
	defer h.mutex.Unlock()
	d.hold(h) // also if the write fails, as the store may have it all the same
	defer d.setAlarm(h)
	return h.id, d.save(h)
}

// headOf holds a plan against its game's rules, and fills in what it leaves open.
func (d *Director) headOf(plan wire.TournamentPlan) (head tournament.Head, err error) {
	rules := d.config.Library.Current()[plan.Game]
	if rules == nil {
		return head, refuse(wire.CodeNotFound, "there is no game named %.40q", plan.Game)
	}
	allowed := rules.Info.Players
	head.TournamentPlan = plan
	head.Players = cmp.Or(plan.Players, min(max(allowed.Min, 2), allowed.Max))
	head.Name, err = names.CleanLine("a tournament's name", plan.Name, maxNameLength)
	if err != nil {
		return head, err
	}
	if err := allowed.Check(head.Players); err != nil {
		return head, refuse(game.CodeInvalid, "players: %v", err)
	}
	head.Options, err = rules.CheckOptions(plan.Options)
	if err != nil {
		return head, refuse(game.CodeInvalid, "%v", err)
	}
	booking := d.bookingOf(head)
	booking.Key = "trial"
	seats := make([]game.Seat, head.Players)
	for i := range seats {
		seats[i].Name = fmt.Sprint("Player ", i+1)
		booking.UserIDs = append(booking.UserIDs, seats[i].Name)
	}
	if err := booking.Check(rules); err != nil {
		return head, err
	}
	refusal := func(players int) error {
		_, err := rules.FillSeats(seats[:players], head.Options, 0)
		return err
	}
	if err := refusal(head.Players); err != nil {
		return head, refuse(game.CodeInvalid, "players: %v", err)
	}
	head.MinPlayers = head.Players
	for head.MinPlayers > max(allowed.Min, 2) && refusal(head.MinPlayers-1) == nil {
		head.MinPlayers--
	}
	return head, nil
}
