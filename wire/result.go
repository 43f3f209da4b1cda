package wire

import (
	"encoding/json"
	"slices"
	"strconv"
)

// How a finished game came out for one seat.
const (
	Win  = "win"
	Loss = "loss"
	Draw = "draw"
)

// Verdict is what a result says of its players.
type Verdict struct {
	Winners, Losers []int
	ScoreSheet      []ScoreRow
}

// ScoreRow is one line of a result's score_sheet.
type ScoreRow struct {
	Label string
	// Points is by seat.
	Points map[int]float64
}

// ReadVerdict leaves out a key that the rules use for data of another form.
func ReadVerdict(result json.RawMessage) Verdict {
	var fields Object
	_ = json.Unmarshal(result, &fields) // no result is a draw
	return VerdictOf(fields)
}

// VerdictOf is ReadVerdict for a result that has been decoded.
func VerdictOf(result Object) Verdict {
	return Verdict{seatsOf(result["winners"]), seatsOf(result["losers"]), scoreRows(result["score_sheet"])}
}

// Outcome is Win, Loss or Draw. Where nobody wins, those who do not lose have drawn among themselves.
func (v Verdict) Outcome(seat int) string {
	switch {
	case slices.Contains(v.Winners, seat):
		return Win
	case len(v.Winners) > 0 || slices.Contains(v.Losers, seat):
		return Loss
	}
	return Draw
}

// Total adds up a seat's points on the score sheet.
func (v Verdict) Total(seat int) (total float64) {
	for _, row := range v.ScoreSheet {
		total += row.Points[seat]
	}
	return total
}

func seatsOf(value any) (seats []int) {
	list, _ := value.([]any)
	for _, item := range list {
		seat, ok := item.(float64)
		if !ok {
			return nil
		}
		seats = append(seats, int(seat))
	}
	return seats
}

func scoreRows(value any) (rows []ScoreRow) {
	list, _ := value.([]any)
	for _, item := range list {
		row, _ := item.(map[string]any)
		label, labelled := row["label"].(string)
		points := pointsBySeat(row["points"])
		if !labelled || points == nil {
			return nil
		}
		rows = append(rows, ScoreRow{label, points})
	}
	return rows
}

// pointsBySeat takes numbers that are keyed by seat, or listed in the order of the seats.
func pointsBySeat(value any) map[int]float64 {
	given := map[int]any{}
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			given[i+1] = item
		}
	case map[string]any:
		for key, item := range value {
			seat, _ := strconv.Atoi(key)
			given[seat] = item
		}
	default:
		return nil
	}
	points := map[int]float64{}
	for seat, item := range given {
		number, ok := item.(float64)
		if !ok || seat < 1 {
			return nil
		}
		points[seat] = number
	}
	return points
}
