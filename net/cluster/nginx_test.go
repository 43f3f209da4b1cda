package cluster_test

import (
	"fmt"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

// With nginx's defaults, the first node is still shunned when the second stops, and every socket is refused.
func TestARollingRestartBehindNginxRefusesNobody(t *testing.T) {
	t.Parallel()
	r := startCluster(t, 2, longLease, "--prefix", "/play")
	front := halltest.Hall{T: t, URL: "http://" + halltest.BehindNginx(t, "", r.nodes...) + "/play"}
	var tables [][]*halltest.Client
	for range 4 {
		tables = append(tables, front.Table(2, object{"game": "tally", "options": object{"moves": 100, "solo": true}}))
	}
	for turn, node := range r.nodes {
		node.Stop()
		for _, table := range tables {
			for seat, player := range table {
				table[seat] = front.Resume(player.User) // at the first try
			}
			word := fmt.Sprint("word ", turn)
			say(t, table[0], word)
			awaitWord(table[1], word)
		}
		node.Restart()
		r.awaitWhole()
	}
}
