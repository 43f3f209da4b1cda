package terminal

import (
	"regexp"
	"strings"

	"github.com/moonhall/moonhall/internal/tablecases"
)

var (
	sheetRow  = regexp.MustCompile(`(?m)^\s*\d+[› ]((?: [^ \n])+) *(?:│|$)`)
	notSquare = regexp.MustCompile(`[^#X]`)
)

// drawnPiece reads the screen's sheet from a cell on, to the size of the piece that is expected there.
func (p *player) drawnPiece(stop tablecases.Stop) string {
	sheet, rows := sheetRow.FindAllStringSubmatch(p.text(), -1), strings.Fields(stop.Shows)
	if len(sheet) < stop.Y-1+len(rows) {
		p.t.Fatalf("there is no sheet:\n%s", p.text())
	}
	for y, row := range rows {
		cells := strings.Fields(sheet[stop.Y-1+y][1])
		rows[y] = notSquare.ReplaceAllString(strings.Join(cells[stop.X-1:][:len(row)], ""), ".")
	}
	return strings.Join(rows, " ")
}

func (p *player) lay(lay tablecases.Lay) {
	p.t.Helper()
	p.press(lay.Keys)
	for i, stop := range lay.Stops {
		p.press(strings.Fields(strings.Repeat("left up ", 4) + strings.Repeat("right ", stop.X-1) + strings.Repeat("down ", stop.Y-1))...)
		misfit := strings.Contains(p.text(), "It does not fit here")
		if drawn := p.drawnPiece(stop); drawn != stop.Shows || misfit != (i < len(lay.Stops)-1) {
			p.t.Fatalf("for %+v, the piece is %q:\n%s", stop, drawn, p.text())
		}
		p.press("enter") // which does nothing while it does not fit
	}
}
