package director

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/rating"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// A large round is seated a little at a time, so that other rooms' moves never queue behind much of it.
const (
	tablesAtOnce = 25
	timeForTable = time.Millisecond
	// tablesInSave bounds a transaction that notes their rooms.
	tablesInSave = 200
)

// seat books the tables that have no room, once their break is over.
func (d *Director) seat(h *held) error {
	tables, next := d.tablesToSeat(h), time.Now()
	if len(tables) == 0 {
		return nil
	}
	var unseated error
	for part := range slices.Chunk(tables, tablesInSave) {
		for some := range slices.Chunk(part, tablesAtOnce) {
			time.Sleep(time.Until(next))
			next = time.Now().Add(tablesAtOnce * timeForTable)
			unseated = cmp.Or(unseated, d.book(h, some))
		}
		if err := d.save(h); err != nil {
			return err
		}
	}
	return cmp.Or(unseated, d.giveUpSeatsOfLeavers(h))
}

// book returns why some of the tables must wait, if any must.
func (d *Director) book(h *held, tables []tournament.Table) (waitsFor error) {
	bookings, plain := make([]hall.Booking, len(tables)), d.bookingOf(h.Head)
	for i, table := range tables {
		bookings[i] = plain
		bookings[i].Key, bookings[i].UserIDs = table.Key(h.id), table.Users
	}
	booked, err := d.config.Keeper.Book(bookings)
	if err != nil {
		return err
	}
	for i, table := range tables {
		refusal, _ := errors.AsType[*game.Refusal](booked[i].Err)
		switch {
		case booked[i].Err == nil:
			h.Seated(table, booked[i].RoomID)
			delete(h.seatAt, bookings[i].Key)
		case refusal == nil || refusal.Code == wire.CodeFull || refusal.Code == wire.CodeNotFound: // these may pass
			waitsFor = booked[i].Err
		default: // the rules have changed, and no longer take this table
			h.Record(table, tournament.Result{})
		}
	}
	return waitsFor
}

func (d *Director) tablesToSeat(h *held) (tables []tournament.Table) {
	now, before := time.Now(), h.seatAt
	h.seatAt = map[string]time.Time{}
	for _, table := range h.Undecided() {
		if table.RoomID != "" {
			continue
		}
		key := table.Key(h.id)
		at, known := before[key]
		if !known && h.TurnSeconds == 0 && (table.Round > 1 || table.Games > 1) {
			at = now.Add(d.config.RoundBreak)
		}
		h.seatAt[key] = at
		if !at.After(now) {
			tables = append(tables, table)
		}
	}
	return tables
}

// bookingOf lacks the key and the users.
func (d *Director) bookingOf(head tournament.Head) hall.Booking {
	booking := hall.Booking{Group: store.TournamentGroup(head.ID), Game: head.Game, Name: head.Name, Options: head.Options, TurnSeconds: head.TurnSeconds}
	if rules := d.config.Library.Current()[head.Game]; rules != nil {
		booking.Options = rules.CarryOptions(head.Options)
	}
	if head.TurnSeconds == 0 {
		booking.Wait, booking.PlayWithout, booking.Summon = d.config.NoShowAfter, true, true
	}
	return booking
}

// waiting keeps the tables whose rooms have yet to begin their games.
func (d *Director) waiting(h *held, tables []tournament.Table) ([]tournament.Table, error) {
	keys := make([]string, len(tables))
	for i, table := range tables {
		keys[i] = table.Key(h.id)
	}
	bookings, err := d.config.Store.Bookings(keys)
	return slices.DeleteFunc(tables, func(table tournament.Table) bool { return bookings[table.Key(h.id)].State != wire.Waiting }), err
}

// giveUpSeatsOfLeavers keeps tables from waiting for those who will not come. A game that has begun is played out.
func (d *Director) giveUpSeatsOfLeavers(h *held) error {
	if h.Tournament == nil {
		return nil
	}
	tables, err := d.waiting(h, slices.DeleteFunc(h.Undecided(), func(table tournament.Table) bool { return len(h.Leavers(table)) == 0 }))
	for _, table := range tables {
		for _, userID := range h.Leavers(table) {
			err = cmp.Or(err, d.config.Keeper.Apply(hall.Withdraw{RoomID: table.RoomID, UserID: userID}))
		}
	}
	return err
}

// recordResults takes in those of the bookings with these keys.
func (d *Director) recordResults(h *held, keys []string) error {
	bookings, err := d.config.Store.Bookings(keys)
	if err != nil {
		return err
	}
	for _, table := range h.Undecided() {
		if booking, found := bookings[table.Key(h.id)]; found && booking.Over() {
			h.Record(table, resultOf(booking))
		}
	}
	return nil
}

func resultOf(booking store.Booking) tournament.Result {
	result := tournament.Result{GameID: booking.GameID, Absent: booking.Absent, Finishes: map[string]tournament.Finish{}}
	for _, player := range booking.Players {
		result.Finishes[player.UserID] = tournament.Finish{Outcome: player.Outcome, Rank: rating.Rank(booking.Result, player.Seat)}
	}
	return result
}
