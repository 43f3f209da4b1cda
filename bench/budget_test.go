package main

import (
	"testing"
)

// TestBudgets keeps new features from eating the tuning unseen. Each budget is about a tenth
// above its figure: lower it after a gain, and raise it only for a cost that is meant.
func TestBudgets(t *testing.T) {
	if testing.Short() {
		t.Skip("the race detector, which the short tests are for, empties pools at random")
	}
	for _, budget := range []struct {
		folder, id           string
		allocations, roomKiB float64
	}{
		{"../examples", "gomoku", 31, 27},
		{"games", "cards", 35, 38},
		{"../examples", "holdem", 280, 82},
		{"../examples", "werewolf", 150, 161},
		{"../examples", "chess", 620, 93},
		{"../examples", "isles", 770, 405},
	} {
		r := record(loadRules(budget.folder, budget.id), 1)
		r.moves = r.moves[:min(len(r.moves), 40)]
		allocations := testing.AllocsPerRun(2, func() {
			g := r.open()
			defer g.Close()
			for move := range r.moves {
				r.play(g, move, discard)
			}
		}) / float64(len(r.moves))
		heap, _ := r.weigh(10)
		t.Logf("%s: %.1f allocations for a move, %.1f KiB of heap for a room", budget.id, allocations, heap/1024)
		if allocations > budget.allocations || heap/1024 > budget.roomKiB {
			t.Errorf("%s is over its budget of %v allocations and %v KiB", budget.id, budget.allocations, budget.roomKiB)
		}
	}
}
