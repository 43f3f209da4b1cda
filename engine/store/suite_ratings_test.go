package store_test

import (
	"fmt"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func gainsAndRatingsOverTime(f *fixture) {
	ann, bo := f.user("Ann", false), f.user("Bo", false)
	play := func(winner int) string {
		id := f.begin(ann, bo).GameID
		f.commit(lastMove(id, 0, winner))
		time.Sleep(2 * time.Millisecond) // endings are stamped in milliseconds
		return id
	}
	gains := func(since time.Time, limit int) (rows []string) {
		for _, s := range got(f.BestGains(since, limit)) {
			rows = append(rows, fmt.Sprintf("%s %+.0f of %.0f: %d %d %d %d", s.User.Name, s.Gain, s.Rating, s.RatedGames, s.Wins, s.Losses, s.Draws))
		}
		return rows
	}
	history := func(user store.User, limit int) (ratings []string) {
		for _, point := range got(f.RatingHistory(user.ID, "nim", limit)) {
			ratings = append(ratings, fmt.Sprintf("%.0f %+.0f", point.Rating, point.Change))
		}
		return ratings
	}
	play(1)
	play(1)
	month := time.Now()
	last := play(2)

	f.same(gains(month, 9), []string{"Bo +19 of 1488: 1 1 0 0", "Ann -19 of 1512: 1 0 1 0"})
	f.same(gains(time.Time{}, 1), []string{"Ann +12 of 1512: 3 2 1 0"})
	f.same(history(ann, 9), []string{"1516 +16", "1531 +15", "1512 -19"})
	f.same(history(ann, 2), []string{"1531 +15", "1512 -19"})

	f.ok(f.VoidGame(last, wire.Moderation{}))
	f.same(len(gains(month, 9)), 0)
	f.same(history(bo, 9), []string{"1484 -16", "1469 -15"})
	f.ok(f.SetBanned(ann.ID, true, wire.Moderation{}))
	f.same(gains(time.Time{}, 9), []string{"Bo -31 of 1469: 2 0 2 0"})
}
