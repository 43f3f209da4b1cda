package records

import (
	"sync"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// keptPerWorked is how many times longer the month's leaderboards are kept than they took to work out.
// So they are always fresh on a small server, and take a fiftieth of a core on a large one.
const keptPerWorked = 50

// monthlyBoards is a cache of this month's leaderboard of each game.
type monthlyBoards struct {
	mutex   sync.Mutex
	byGame  map[string][]store.Standing
	staleAt time.Time
}

// LeaderboardOfMonth lists those who have gained most rating at a game in this calendar month, in UTC.
func (r *Records) LeaderboardOfMonth(gameID string, limit int) ([]store.Standing, error) {
	boards := &r.monthly
	boards.mutex.Lock()
	defer boards.mutex.Unlock()
	if now := time.Now(); !now.Before(boards.staleAt) {
		year, month, _ := now.UTC().Date()
		best, err := r.store.BestGains(time.Date(year, month, 1, 0, 0, 0, 0, time.UTC), wire.MaxPageSize)
		if err != nil {
			return nil, err
		}
		boards.byGame, boards.staleAt = map[string][]store.Standing{}, time.Now().Add(keptPerWorked*time.Since(now))
		for _, standing := range best {
			boards.byGame[standing.Game] = append(boards.byGame[standing.Game], standing)
		}
	}
	board := boards.byGame[gameID]
	return append([]store.Standing{}, board[:min(len(board), wire.PageSize(limit))]...), nil
}

// RatingHistory lists a user's rating at a game after each of their last rated games, oldest first.
func (r *Records) RatingHistory(userID, gameID string, limit int) ([]wire.RatingPoint, error) {
	if _, err := r.store.User(userID); err != nil {
		return nil, orIfMissing(err, ErrNoSuchUser)
	}
	return r.store.RatingHistory(userID, gameID, wire.PageSize(limit))
}
