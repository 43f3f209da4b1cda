package terminal

import (
	"fmt"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
)

// BenchmarkRedraw draws each example's table, on a usual screen and on one of ten times its area.
func BenchmarkRedraw(b *testing.B) {
	url := halltest.Embed(b, "", nil).URL
	for _, game := range []string{"gomoku", "chess", "holdem", "werewolf", "duel", "isles", "tiles", "clues"} {
		p := inHall(b, url, "Ann")
		p.post("create", client.Fields{"game": game}, nil)
		p.choose("Start with bots")
		p.until("the table", func() bool { return p.state.View != nil })
		for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 256, Height: 75}} {
			p.take(size)
			b.Run(fmt.Sprint(game, "/", size.Width), func(b *testing.B) {
				for b.Loop() {
					p.View()
				}
			})
		}
	}
}
