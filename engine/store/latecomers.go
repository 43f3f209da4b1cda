package store

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store/query"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

func saveLatecomer(tx query.Querier, w hall.SaveLatecomer) error {
	return query.Exec(tx, `INSERT INTO players (game_id, seat, user_id, late_name) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		w.GameID, w.Seat, w.UserID, w.Name)
}

// lateSeats is SQL about a row of games: a line with the seat and the name of each latecomer, or NULL.
const lateSeats = "(SELECT string_agg(CAST(late.seat AS TEXT) || ' ' || late_name, '\n') FROM players AS late WHERE late.game_id = games.id AND late_name <> '')"

// seatingLate scans lateSeats, after a record's seats, and puts those people in place of their bots.
type seatingLate struct{ record *wire.Record }

func (s seatingLate) Scan(column any) error {
	lines, _ := column.(string)
	for line := range strings.Lines(lines) {
		number, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		seat, _ := strconv.Atoi(number)
		if seat < 1 || seat > len(s.record.Seats) {
			return fmt.Errorf("%w: a latecomer has seat %q", ErrDamaged, number)
		}
		s.record.Seats[seat-1] = game.Seat{Name: name, Options: s.record.Seats[seat-1].Options}
	}
	return nil
}
