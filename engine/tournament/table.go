package tournament

import (
	"fmt"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// WinPoints is what a win is worth. Points are kept in hundredths, so that ties are exact.
const WinPoints = 100

const (
	// maxFailures is how many games of a table may fail before it counts as a draw.
	maxFailures = 2
	// maxKnockoutGames is how many games a knockout's table plays before the seeds decide it.
	maxKnockoutGames = 3
)

// How a table has ended. These are stored data.
const (
	Played = "played"
	// Walkover says that too few came for a game.
	Walkover = "walkover"
	Bye      = "bye"
	// Failed says that its games gave no result.
	Failed = "failed"
	// BySeed says that no game of a knockout's table told its players apart.
	BySeed = "by_seed"
)

// Table is one table of a round, or a bye. Its JSON is stored data. Its lists are
// replaced and never changed, so that a copy stays as it was.
type Table struct {
	Round  int `json:"round"`
	Number int `json:"number"`
	// Users are in the order of their seats. A gap in a bracket has none.
	Users []string `json:"users"`
	// Games counts those that it has been given, and Failures those of them that failed.
	Games    int `json:"games,omitzero"`
	Failures int `json:"failures,omitzero"`
	// RoomID is "" until the latest game has its room, and GameID until that has ended.
	RoomID string `json:"room_id,omitzero"`
	GameID string `json:"game_id,omitzero"`
	// Ending is "" until it is decided. Points then has a number for each of Users.
	Ending string   `json:"ending,omitzero"`
	Points []int    `json:"points,omitzero"`
	Absent []string `json:"absent,omitzero"`
}

func (table Table) undecided() bool { return table.Ending == "" }

// Key names a table's latest game among those of all tournaments.
func (table Table) Key(tournamentID string) string {
	return fmt.Sprintf("tournament %s %d %d %d", tournamentID, table.Round, table.Number, table.Games)
}

// Undecided lists the tables that are being played, or wait to be.
func (t *Tournament) Undecided() []Table {
	if t.Over() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.latest()), func(table Table) bool { return !table.undecided() })
}

// Leavers lists those at a table who are out.
func (t *Tournament) Leavers(table Table) []string {
	return slices.DeleteFunc(slices.Clone(table.Users), func(userID string) bool { return t.entrants[t.indexOf[userID]].Out == "" })
}

// current finds the table of which a copy was taken, unless that game of it is past.
func (t *Tournament) current(taken Table) *Table {
	if t.Over() || taken.Round != t.Round {
		return nil
	}
	if table := &t.latest()[taken.Number-1]; table.undecided() && table.Games == taken.Games {
		return table
	}
	return nil
}

func (t *Tournament) saveTable(table Table) {
	t.changes.Tables, t.changed = append(t.changes.Tables, table), true
}

// Seated notes the room that a table has got.
func (t *Tournament) Seated(taken Table, roomID string) {
	if table := t.current(taken); table != nil {
		table.RoomID = roomID
		t.saveTable(*table)
	}
}

// Result is what came of a table's room. With no absentees and no finishes, its game has failed.
type Result struct {
	// GameID is "" if no game began.
	GameID string
	// Absent lists the users who did not come.
	Absent []string
	// Finishes has those who played, by user.
	Finishes map[string]Finish
}

// Finish is how a game came out for one player.
type Finish struct {
	// Outcome is wire.Win, wire.Draw or wire.Loss. It is "" for one whose game was abandoned.
	Outcome string
	// Rank orders those with the same outcome. The lowest is best.
	Rank int
}

// compare is negative if f is ahead of other.
func (f Finish) compare(other Finish) int {
	order := []string{wire.Win, wire.Draw, "", wire.Loss}
	if f.Outcome != other.Outcome {
		return slices.Index(order, f.Outcome) - slices.Index(order, other.Outcome)
	}
	return f.Rank - other.Rank
}

// Record takes in a result. One that it has had before changes nothing.
func (t *Tournament) Record(taken Table, result Result) {
	table := t.current(taken)
	if table == nil {
		return
	}
	for _, userID := range result.Absent {
		if index := t.indexOf[userID]; t.entrants[index].Out == "" {
			t.setOut(index, Absent)
		}
	}
	table.GameID, table.Absent = result.GameID, result.Absent
	table.Ending, table.Points = result.score(table.Users)
	if table.Ending == Failed {
		table.Failures++
	}
	drawnKnockout := t.Format == wire.Knockout && table.Ending == Played && slices.Min(table.Points) == slices.Max(table.Points)
	mayRepeat := table.Ending == Failed && table.Failures < maxFailures || drawnKnockout
	switch {
	case mayRepeat && len(t.Leavers(*table)) == 0 && table.Games < maxKnockoutGames:
		users := table.Users
		if drawnKnockout {
			users = slices.Concat(users[1:], users[:1])
		}
		*table = Table{Round: table.Round, Number: table.Number, Users: users, Games: table.Games + 1, Failures: table.Failures}
	case t.Format == wire.Knockout:
		t.sendThrough(table)
	}
	t.saveTable(*table)
}

func (r Result) score(users []string) (ending string, points []int) {
	ending = Failed
	if r.GameID == "" && len(r.Absent) > 0 {
		ending = Walkover
	}
	for _, finish := range r.Finishes {
		if finish.Outcome != "" {
			ending = Played
		}
	}
	points = make([]int, len(users))
	for i, userID := range users {
		switch {
		case slices.Contains(r.Absent, userID):
		case ending == Walkover:
			points[i] = WinPoints
		case ending == Failed:
			points[i] = WinPoints / 2
		default:
			points[i] = r.share(r.Finishes[userID])
		}
	}
	return ending, points
}

// share gives a player the part of a win that they are ahead of, among those who are not level with them.
func (r Result) share(own Finish) int {
	behind, apart := 0, 0
	for _, other := range r.Finishes {
		order := own.compare(other)
		if order != 0 {
			apart++
		}
		if order < 0 {
			behind++
		}
	}
	if apart == 0 {
		return map[string]int{wire.Win: WinPoints, wire.Draw: WinPoints / 2}[own.Outcome]
	}
	return (behind*WinPoints + apart/2) / apart
}
