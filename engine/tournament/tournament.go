// Package tournament is one tournament as a state machine: who has entered, who meets
// whom, and what follows from their results. It has no lock, clock, store or room;
// package director gives it those. docs/tournaments.md states its rules.
package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// The limits of one tournament.
const (
	MaxEntrants           = 2000
	MaxRoundRobinEntrants = 200
	MaxSwissRounds        = 20
	// MaxWait is how long one may be open.
	MaxWait = 90 * 24 * time.Hour
)

// Why an entrant is no longer paired. These are stored data.
const (
	Withdrew = "withdrew"
	Absent   = "absent"
	// Removed is for a ban, a deletion or the organiser's decision.
	Removed = "removed"
)

// Beaten is shown for those whom a knockout has put out. It follows from the tables.
const Beaten = "beaten"

// Head is a tournament without its entrants and tables. Its JSON is stored data.
type Head struct {
	ID string `json:"id"`
	wire.TournamentPlan
	Organiser string `json:"organiser"`
	// MinPlayers is the least number at a table. The game takes any from there up to Players.
	MinPlayers int    `json:"min_players"`
	State      string `json:"state"`
	// DueAt is when an open one starts or is given up, in Unix milliseconds.
	DueAt int64 `json:"due_at"`
	// Round is the latest that has been paired.
	Round int `json:"round"`
}

// Over says whether nothing can change any more.
func (h Head) Over() bool { return h.State == wire.Finished || h.State == wire.Cancelled }

// Entrant is a player of a tournament.
type Entrant struct {
	UserID string
	// Rating is as of JoinedAt, which is in Unix milliseconds. The two decide the seeds.
	Rating   float64
	JoinedAt int64
	// Out is "" for someone who plays on.
	Out string
}

func bySeed(a, b Entrant) int {
	return cmp.Or(cmp.Compare(b.Rating, a.Rating), cmp.Compare(a.JoinedAt, b.JoinedAt), cmp.Compare(a.UserID, b.UserID))
}

// Saved is what is stored of a tournament.
type Saved struct {
	Head     Head
	Entrants []Entrant
	// Tables are in the order of their rounds and numbers.
	Tables []Table
}

// Changes is what must be stored, all or nothing, before anyone is told or seated. Its
// Saved has only the entrants and tables that are new or have changed.
type Changes struct {
	Saved
	// Left lists the users who are no longer entrants.
	Left         []string
	EntrantCount int
}

// Tournament is not safe for concurrent use. A method that fails changes nothing.
type Tournament struct {
	Head
	// entrants are in the order of their seeds. The pairing knows a player by their index here.
	entrants []Entrant
	indexOf  map[string]int
	rounds   [][]Table

	changes Changes
	changed bool
}

// New opens a tournament. The caller has held its game, table sizes, options and pace against the rules.
func New(now time.Time, head Head) (*Tournament, error) {
	latest := now.Add(MaxWait).UnixMilli()
	switch {
	case formats[head.Format] == nil:
		return nil, refuse(game.CodeInvalid, "format must be swiss, knockout or round_robin")
	case head.Rounds != 0 && head.Format != wire.Swiss:
		return nil, refuse(game.CodeInvalid, "rounds can be chosen only for a Swiss")
	case head.Rounds < 0 || head.Rounds > MaxSwissRounds:
		return nil, refuse(game.CodeInvalid, "rounds must be from 1 to %d", MaxSwissRounds)
	case head.Players < 2 && head.Format != wire.Swiss:
		return nil, refuse(game.CodeInvalid, "only a Swiss can have one player at a table")
	case head.StartsAt != 0 && (head.StartsAt < now.UnixMilli() || head.StartsAt > latest):
		return nil, refuse(game.CodeInvalid, "the start must lie within the next %d days", MaxWait/(24*time.Hour))
	}
	head.State, head.DueAt = wire.Open, cmp.Or(head.StartsAt, latest)
	t := Load(Saved{Head: head})
	t.changed = true
	return t, nil
}

// Load takes up a stored tournament.
func Load(saved Saved) *Tournament {
	t := &Tournament{Head: saved.Head, entrants: slices.SortedFunc(slices.Values(saved.Entrants), bySeed), rounds: make([][]Table, saved.Head.Round)}
	t.reindex(0)
	for _, table := range saved.Tables {
		t.rounds[table.Round-1] = append(t.rounds[table.Round-1], table)
	}
	return t
}

func (t *Tournament) reindex(from int) {
	if t.indexOf == nil {
		t.indexOf = map[string]int{}
	}
	for i := from; i < len(t.entrants); i++ {
		t.indexOf[t.entrants[i].UserID] = i
	}
}

// TakeChanges returns what has changed since it was last called, if anything has.
func (t *Tournament) TakeChanges() (_ Changes, changed bool) {
	changes, changed := t.changes, t.changed
	changes.Head, changes.EntrantCount = t.Head, len(t.entrants)
	t.changes, t.changed = Changes{}, false
	return changes, changed
}

var errOver = refuse(wire.CodeConflict, "the tournament is over")

// Join enters a user, or brings back one who withdrew or was absent.
func (t *Tournament) Join(now time.Time, userID string, rating float64) error {
	index, entered := t.indexOf[userID]
	switch {
	case t.Over():
		return errOver
	case entered && t.entrants[index].Out == "":
		return nil
	case entered && t.entrants[index].Out == Removed:
		return refuse(wire.CodeForbidden, "you were removed from this tournament")
	case entered && t.Format != wire.Knockout:
		t.setOut(index, "")
		return nil
	case t.State != wire.Open:
		return refuse(wire.CodeConflict, "the tournament has begun")
	case len(t.entrants) >= t.capacity():
		return refuse(wire.CodeFull, "the tournament is full: it has %d players", len(t.entrants))
	}
	entrant := Entrant{UserID: userID, Rating: rating, JoinedAt: now.UnixMilli()}
	index, _ = slices.BinarySearchFunc(t.entrants, entrant, bySeed)
	t.entrants = slices.Insert(t.entrants, index, entrant)
	t.reindex(index)
	t.setOut(index, "")
	return nil
}

func (t *Tournament) capacity() int {
	if t.Format == wire.RoundRobin {
		return MaxRoundRobinEntrants
	}
	return MaxEntrants
}

// Leave takes a user out of the rounds to come. why is Withdrew or Removed.
func (t *Tournament) Leave(userID, why string) error {
	index, entered := t.indexOf[userID]
	switch {
	case t.Over():
		return errOver
	case !entered || t.entrants[index].Out == Removed:
	case t.State == wire.Open && why == Withdrew:
		t.forget(index)
	default:
		t.setOut(index, why)
	}
	return nil
}

// Bar removes users who are banned or deleted. If one is the organiser and it has yet to start, it is cancelled.
func (t *Tournament) Bar(userIDs []string) {
	for _, userID := range userIDs {
		if index, entered := t.indexOf[userID]; entered && t.State == wire.Open {
			t.forget(index)
		}
		_ = t.Leave(userID, Removed) // one that is over stays as it is
	}
	if t.State == wire.Open && slices.Contains(userIDs, t.Organiser) {
		t.setState(wire.Cancelled)
	}
}

func (t *Tournament) forget(index int) {
	userID := t.entrants[index].UserID
	t.entrants = slices.Delete(t.entrants, index, index+1)
	delete(t.indexOf, userID)
	t.reindex(index)
	t.changes.Entrants = slices.DeleteFunc(t.changes.Entrants, func(e Entrant) bool { return e.UserID == userID })
	t.changes.Left, t.changed = append(t.changes.Left, userID), true
}

func (t *Tournament) setOut(index int, why string) {
	t.entrants[index].Out = why
	t.changes.Entrants, t.changed = append(t.changes.Entrants, t.entrants[index]), true
}

// Playing lists the users who have not left.
func (t *Tournament) Playing() (userIDs []string) {
	for _, player := range t.active() {
		userIDs = append(userIDs, t.entrants[player].UserID)
	}
	return userIDs
}

// active lists those who have not left, by seed.
func (t *Tournament) active() (players []int) {
	for i, entrant := range t.entrants {
		if entrant.Out == "" {
			players = append(players, i)
		}
	}
	return players
}

// Start closes the entries. Advance then pairs the first round.
func (t *Tournament) Start() error {
	switch least := max(2, t.MinPlayers); {
	case t.Over():
		return errOver
	case t.State != wire.Open:
		return refuse(wire.CodeConflict, "the tournament has begun")
	case len(t.active()) < least:
		return refuse(wire.CodeConflict, "the tournament needs at least %d players", least)
	}
	for i := len(t.entrants) - 1; i >= 0; i-- {
		if t.entrants[i].Out != "" { // they were listed only to keep them out
			t.forget(i)
		}
	}
	t.Rounds = formats[t.Format].rounds(t)
	t.setState(wire.Running)
	return nil
}

// Cancel ends it with no winner.
func (t *Tournament) Cancel() error {
	if t.Over() {
		return errOver
	}
	t.setState(wire.Cancelled)
	return nil
}

func (t *Tournament) setState(state string) { t.State, t.changed = state, true }

// Due says whether Advance has anything to do.
func (t *Tournament) Due(now time.Time) bool {
	if t.State == wire.Open {
		return now.UnixMilli() >= t.DueAt
	}
	return t.State == wire.Running && !slices.ContainsFunc(t.latest(), Table.undecided)
}

// Advance starts it at its time, pairs each round once the last is over, and ends it.
func (t *Tournament) Advance(now time.Time) {
	for t.Due(now) {
		if t.State == wire.Running {
			t.nextRound()
		} else if t.StartsAt == 0 || t.Start() != nil {
			t.setState(wire.Cancelled)
		}
	}
}

// latest returns the tables of the latest round.
func (t *Tournament) latest() []Table {
	if t.Round == 0 {
		return nil
	}
	return t.rounds[t.Round-1]
}

func refuse(code, format string, args ...any) error {
	return &game.Refusal{Code: code, Message: fmt.Sprintf(format, args...)}
}
