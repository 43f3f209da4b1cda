package cluster_test

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestAVacationCrossesNodesAndOutlastsTheHolder(t *testing.T) {
	r, nodes := embedCluster(t, 2, nil)
	holder := r.holder()
	edge := r.nodes[1-holder]
	ann, bo := edge.Guest("Ann"), edge.Guest("Bo")
	for range 2 { // so that each node may run one
		daily(ann, bo, 4)
	}
	set := func(body object) int { return edge.HTTP("POST", "/api/me/vacation", ann.Token, body).Status }
	awaitHeld := func(held bool) {
		halltest.Eventually(t, "both games give her the time", func() bool {
			count := 0
			for _, g := range edge.MyGames(ann.User).Games {
				if g.RemainingMS != nil && (time.Duration(*g.RemainingMS)*time.Millisecond >= 29*24*time.Hour) == held {
					count++
				}
			}
			return count == 2
		})
	}
	awaitHeld(false)
	same(t, "a request that does not say", set(object{}), 400)
	same(t, "the start", set(object{"active": true}), 200)
	bo.Until("the table shows it", func() bool { return bo.Room.Seats[0].VacationUntil != 0 })
	awaitHeld(true)

	same(t, "closing the holder", nodes[holder].Close(), nil)
	bo.Await("games")
	awaitHeld(true)
	same(t, "the next hall shows it", edge.MyGames(bo.User).Games[0].Seats[0].VacationUntil != 0, true)
	same(t, "the end", set(object{"active": false}), 200)
	awaitHeld(false)
	same(t, "it is over", edge.HTTP("GET", "/api/me/vacation", ann.Token, nil).JSON["active"], any(false))
}
