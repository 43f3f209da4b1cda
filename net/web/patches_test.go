package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/tablecases"
)

const (
	patchInBasket = `.card [data-spot=open]`
)

// squaresOf lists the cells under a piece, in reading order.
func squaresOf(piece tablecases.Stop) (cells [][2]int) {
	for y, row := range strings.Fields(piece.Shows) {
		for x, mark := range row {
			if mark != '.' {
				cells = append(cells, [2]int{piece.X + x, piece.Y + y})
			}
		}
	}
	return cells
}

func (p mapPlayer) slide(from, to string) {
	p.t.Helper()
	if p.size == browser.Desktop {
		p.Drag(from, to)
	} else {
		p.Swipe(from, to)
	}
}

// tryAButton drags a patch onto a button and back, and turns and flips it until it lies as it did.
func (p mapPlayer) tryAButton() {
	start := pieceOn(p.Tab)
	for _, name := range []string{"Flip", "Turn", "Flip", "Turn"} {
		p.touch(".placer button", name)
	}
	equal(p.t, "the patch after two flips and turns", pieceOn(p.Tab), start)

	held, button := `[data-lays][tabindex="0"]`, `[data-lays=barred]`
	from := fmt.Sprintf(`.cell[data-x=%q][data-y=%q]`, p.Read(held, "dataset.x"), p.Read(held, "dataset.y"))
	p.slide(held, button)
	p.Await(".placer", "It does not fit here")
	equal(p.t, "whether a square is crossed out", strings.Contains(pieceOn(p.Tab).Shows, "X"), true)
	equal(p.t, "whether it can be confirmed", p.Has(confirmButton+":enabled", ""), false)
	p.look("misfit")
	p.touch(from, "")
	equal(p.t, "the patch after a tap where it began", pieceOn(p.Tab), start)
}

func TestLongPatchesToTheEnd(t *testing.T) {
	needFull(t)
	onBothScreens(t, "patches", func(p mapPlayer) {
		p.startWithBots("2")
		squares := 0
		p.playOn(func(string) {
			p.touch(patchInBasket, "")
			if squares == 0 {
				p.tryAButton()
			}
			cells := squaresOf(pieceOn(p.Tab))
			squares += len(cells)
			p.touch(confirmButton, "")
			for _, c := range cells {
				p.Await(cell(c[0], c[1])+"[data-filled]", "")
			}
		})
		equal(p.t, "the squares on the score sheet", p.Await(".scores tbody tr:first-child .own", ""), fmt.Sprint(squares))
	})
}
