package draw

import (
	"math"

	"charm.land/lipgloss/v2"

	"github.com/moonhall/moonhall/net/terminal/say"
)

// scoreSheet has a column for each player, or a line for each if that fits the width better.
func (s scope) scoreSheet() string {
	verdict := s.Verdict()
	if len(verdict.ScoreSheet) == 0 {
		return ""
	}
	byLabel, byPlayer := [][]string{{""}}, [][]string{{"", Bold.Render(say.T("Total"))}}
	for _, row := range verdict.ScoreSheet {
		label := Muted.Render(Safe(row.Label))
		byLabel, byPlayer[0] = append(byLabel, []string{label}), append(byPlayer[0], label)
	}
	totals := []string{byPlayer[0][1]}
	for _, seat := range s.Room.Seats {
		name, total := Clip(Safe(seat.Name), longestName), Bold.Render(readPoints(verdict.Total(seat.Seat)))
		byLabel[0], totals = append(byLabel[0], name), append(totals, total)
		line := []string{name, total}
		for i, row := range verdict.ScoreSheet {
			cell := "–"
			if points, has := row.Points[seat.Seat]; has {
				cell = readPoints(points)
			}
			byLabel[i+1], line = append(byLabel[i+1], cell), append(line, cell)
		}
		byPlayer = append(byPlayer, line)
	}
	sheet, turned := inBands(append(byLabel, totals), s.width), inBands(byPlayer, s.width)
	if len(turned) < len(sheet) {
		sheet = turned
	}
	return Stack(Accent.Render(say.T("Score sheet")), Stack(sheet...))
}

// inBands puts the columns that do not fit a width below the others, with the first column again.
func inBands(rows [][]string, width int) (bands []string) {
	band := func(from, to int) string {
		part := make([][]string, len(rows))
		for i, row := range rows {
			part[i] = append([]string{row[0] + " "}, row[from:to]...)
		}
		return Stack(Columns(part)...)
	}
	for from, to := 1, 2; from < len(rows[0]); to++ {
		if to == len(rows[0]) || lipgloss.Width(band(from, to+1)) > width {
			bands, from = append(bands, band(from, to)), to
		}
	}
	return bands
}

// readPoints drops the noise that a sum of fractions has.
func readPoints(points float64) string { return Read(math.Round(points*1000) / 1000) }
