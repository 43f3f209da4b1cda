package director

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/engine/tournament"
	"github.com/moonhall/moonhall/wire"
)

const (
	// maxViews is how many tournaments a Board keeps worked out.
	maxViews = 64
	// lagForEachResult is some ten times what it takes to read one player's result.
	lagForEachResult = 100 * time.Microsecond
)

// Board shows tournaments from the store, on any node. It is safe for concurrent use.
type Board struct {
	stored store.Tournaments

	mutex sync.Mutex
	// views holds those that were asked for last, the latest at the end.
	views []*view
}

// view is a tournament as of one revision, which all who ask for that share.
type view struct {
	store.TournamentSummary
	madeAt time.Time
	read   func() (sheet, error)
	// entered passes the last reading of an open tournament from view to view, as each entry needs a new one.
	entered *atomic.Pointer[store.LoadedTournament]
}

type sheet struct {
	standings []wire.TournamentStanding
	rounds    [][]wire.TournamentTable
}

// NewBoard makes one that reads a store.
func NewBoard(data *store.Store) *Board { return &Board{stored: data.Tournaments()} }

// List lists tournaments, newest first.
func (b *Board) List(query store.TournamentQuery) ([]wire.TournamentSummary, error) {
	query.Limit = wire.PageSize(query.Limit)
	stored, err := b.stored.List(query)
	list := make([]wire.TournamentSummary, len(stored))
	for i, summary := range stored {
		list[i] = summary.TournamentSummary
	}
	return list, err
}

// Query says which parts of a tournament are wanted.
type Query struct {
	// UserID is who asks, or "".
	UserID string
	// Round is that of the tables, or 0 for the latest.
	Round int
	// Offset and Limit page both the standings and the tables.
	Offset, Limit int
	// Exact is for someone who has just changed it. Others may miss the latest results of a large round for a moment.
	Exact bool
}

// Show returns a page of a tournament.
func (b *Board) Show(id string, query Query) (shown wire.Tournament, err error) {
	summary, err := b.stored.Summary(id)
	if errors.Is(err, store.ErrNotFound) {
		return shown, errNoSuchTournament
	} else if err != nil {
		return shown, err
	}
	whole, err := b.viewOf(summary, query.Exact).read()
	if err != nil {
		b.forget(id)
		return shown, err
	}
	shown = wire.Tournament{
		TournamentSummary: summary.TournamentSummary,
		Standings:         pageOf(whole.standings, query), Tables: pageOf(whole.round(cmp.Or(query.Round, summary.Round)), query),
	}
	for _, standing := range whole.standings {
		if standing.User.ID == query.UserID {
			shown.You = &standing
		}
	}
	for _, table := range whole.round(summary.Round) {
		if slices.ContainsFunc(table.Seats, func(seat wire.TournamentSeat) bool { return seat.User.ID == query.UserID }) {
			shown.YourTable = &table
		}
	}
	return shown, b.stored.Identify(usersIn(&shown))
}

func (s sheet) round(number int) []wire.TournamentTable {
	if number < 1 || number > len(s.rounds) {
		return nil
	}
	return s.rounds[number-1]
}

func pageOf[T any](list []T, query Query) []T {
	list = list[min(max(0, query.Offset), len(list)):]
	return append([]T{}, list[:min(len(list), wire.PageSize(query.Limit))]...)
}

// usersIn gives each table seats of its own, so that naming them leaves the view as it is.
func usersIn(shown *wire.Tournament) (users []*wire.Identity) {
	addSeats := func(table *wire.TournamentTable) {
		table.Seats = slices.Clone(table.Seats)
		for i := range table.Seats {
			users = append(users, &table.Seats[i].User)
		}
	}
	for i := range shown.Standings {
		users = append(users, &shown.Standings[i].User)
	}
	for i := range shown.Tables {
		addSeats(&shown.Tables[i])
	}
	if shown.You != nil {
		users = append(users, &shown.You.User)
	}
	if shown.YourTable != nil {
		addSeats(shown.YourTable)
	}
	return users
}

// serves lets a view lag within a round, so that a stream of results does not have it all read again and again.
func (v *view) serves(now store.TournamentSummary, exact bool) bool {
	sameRound := v.State == now.State && v.Round == now.Round
	return v.Revision >= now.Revision || !exact && sameRound && time.Since(v.madeAt) < time.Duration(now.Entrants*now.Round)*lagForEachResult
}

func (b *Board) viewOf(summary store.TournamentSummary, exact bool) *view {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	v := b.take(summary.ID)
	if v == nil || !v.serves(summary, exact) {
		entered := new(atomic.Pointer[store.LoadedTournament])
		if v != nil && summary.State == wire.Open {
			entered = v.entered
		}
		entered.CompareAndSwap(nil, &store.LoadedTournament{})
		v = &view{summary, time.Now(), sync.OnceValues(func() (sheet, error) { return b.read(summary.ID, entered) }), entered}
	}
	b.views = append(slices.Delete(b.views, 0, max(0, len(b.views)+1-maxViews)), v)
	return v
}

func (b *Board) forget(id string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.take(id)
}

func (b *Board) take(id string) (v *view) {
	if i := slices.IndexFunc(b.views, func(v *view) bool { return v.ID == id }); i >= 0 {
		v = b.views[i]
		b.views = slices.Delete(b.views, i, i+1)
	}
	return v
}

func (b *Board) read(id string, entered *atomic.Pointer[store.LoadedTournament]) (whole sheet, err error) {
	saved, err := b.stored.Reload(id, *entered.Load())
	if err != nil {
		return whole, err
	}
	if saved.Head.State == wire.Open {
		entered.Store(&saved)
	}
	t := tournament.Load(saved.Saved)
	whole.standings = t.Standings()
	for round := 1; round <= t.Round; round++ {
		whole.rounds = append(whole.rounds, t.Tables(round))
	}
	return whole, nil
}
