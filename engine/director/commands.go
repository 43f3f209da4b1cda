package director

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// Verb says what a Command asks for.
type Verb string

// The verbs. Start, Cancel, Remove and Stop are for the organiser and for admins.
const (
	Create Verb = "create"
	Join   Verb = "join"
	Leave  Verb = "leave"
	Start  Verb = "start"
	Cancel Verb = "cancel"
	Remove Verb = "remove"
	Stop   Verb = "stop"
)

// Command is what a user asks of a tournament. It crosses between nodes as JSON.
type Command struct {
	Verb Verb
	By   wire.User
	// ID is the tournament's, Plan is for Create, UserID for Remove, and RoomID for Stop.
	ID             string
	Plan           wire.TournamentPlan
	UserID, RoomID string
}

// Do returns the tournament's id once the change is stored, and any round that it leads to is seated.
func (d *Director) Do(c Command) (id string, err error) {
	if err := d.config.Keeper.Healthy(); err != nil {
		return "", err
	}
	if c.Verb == Create {
		return d.create(c.By, c.Plan)
	}
	return c.ID, d.use(c.ID, func(h *held) error { return d.obey(h, c) })
}

func (d *Director) use(id string, work func(*held) error) error {
	h := d.find(id)
	h.mutex.Lock()
	defer h.mutex.Unlock()
	return d.change(h, func() error { return work(h) })
}

func (d *Director) obey(h *held, c Command) error {
	switch {
	case c.Verb == Join:
		return d.join(h, c.By.ID)
	case c.Verb == Leave:
		return d.takeOut(h, c.By.ID, tournament.Withdrew)
	case c.By.ID != h.Organiser && !c.By.Admin:
		return refuse(wire.CodeForbidden, "only the organiser can do that")
	case c.Verb == Start:
		return h.Start()
	case c.Verb == Remove:
		return d.takeOut(h, c.UserID, tournament.Removed)
	case c.Verb == Stop:
		return d.stopTable(h, c)
	case c.Verb == Cancel:
		return d.cancel(h)
	}
	return fmt.Errorf("a tournament knows no command %q", c.Verb)
}

func (d *Director) join(h *held, userID string) error {
	rating, err := d.config.Store.Rating(userID, h.Game)
	if err != nil {
		return err
	}
	d.admitting.Lock()
	defer d.admitting.Unlock()
	entered, err := d.stored.EnteredBy(userID)
	if err != nil {
		return err
	}
	if len(entered) >= d.config.MaxTournamentsEntered && !slices.Contains(entered, h.id) {
		return refuse(wire.CodeFull, "you have entered %d tournaments that are not over, which is the limit", len(entered))
	}
	if err := h.Join(time.Now(), userID, rating); err != nil {
		return err
	}
	return d.save(h)
}

func (d *Director) takeOut(h *held, userID, why string) error {
	if err := h.Leave(userID, why); err != nil {
		return err
	}
	if err := d.save(h); err != nil {
		return err
	}
	return d.giveUpSeatsOfLeavers(h)
}

// stopTable closes a room whose game does not move on. The table takes that as a failed game.
func (d *Director) stopTable(h *held, c Command) error {
	tables := h.Undecided()
	i := slices.IndexFunc(tables, func(table tournament.Table) bool { return table.RoomID == c.RoomID })
	switch {
	case i < 0 || c.RoomID == "":
		return refuse(wire.CodeNotFound, "no table of this round is being played in that room")
	case slices.Contains(tables[i].Users, c.By.ID): // or they would never lose
		return refuse(wire.CodeForbidden, "you cannot stop your own game")
	}
	defer d.Wake()
	return d.config.Keeper.CloseRoom(c.RoomID, wire.Moderation{})
}

// cancel closes the rooms that wait. Games that have begun go on by themselves.
func (d *Director) cancel(h *held) error {
	waiting, err := d.waiting(h, h.Undecided())
	if err != nil {
		return err
	}
	if err := h.Cancel(); err != nil {
		return err
	}
	if err := d.save(h); err != nil {
		return err
	}
	for _, table := range waiting {
		d.config.Keeper.Post(hall.CloseRoom{RoomID: table.RoomID})
	}
	return nil
}

// Recheck takes a user who has been banned or deleted out of their tournaments.
func (d *Director) Recheck(userID string) error {
	user, err := d.config.Store.User(userID)
	if !user.Banned && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	entered, errEntered := d.stored.EnteredBy(userID)
	organised, errOrganised := d.stored.OrganisedBy(userID)
	err = cmp.Or(errEntered, errOrganised)
	for _, id := range slices.Concat(entered, organised) {
		err = cmp.Or(err, d.use(id, func(h *held) error {
			if h.Organiser == userID && user.ID == "" {
				h.Name = "" // as in the store, so that no later room has it
			}
			return d.removeBarred(h)
		}))
	}
	return err
}

func (d *Director) removeBarred(h *held) error {
	barred, err := d.stored.Barred(h.id)
	if err == nil {
		h.Bar(barred)
	}
	return err
}

func refuse(code, format string, args ...any) error {
	return &game.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
