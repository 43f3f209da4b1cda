package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// points lists each player's, in hundredths. In a knockout a win's points stand for each round that they have got past.
func (t *Tournament) points() []int {
	points := make([]int, len(t.entrants))
	for _, round := range t.rounds {
		for _, table := range round {
			for seat, userID := range table.Users {
				player := t.indexOf[userID]
				if t.Format == wire.Knockout {
					points[player] = (table.Round - 1) * WinPoints
				}
				if !table.undecided() {
					points[player] += table.Points[seat]
				}
			}
		}
	}
	return points
}

// Standings lists the entrants, best first. Their users have ids alone.
func (t *Tournament) Standings() []wire.TournamentStanding {
	points := t.points()
	standings := make([]wire.TournamentStanding, len(t.entrants))
	for i, entrant := range t.entrants {
		standings[i] = wire.TournamentStanding{User: wire.Identity{ID: entrant.UserID}, Seed: i + 1, Points: asPoints(points[i]), Out: entrant.Out}
	}
	if t.Format == wire.Knockout {
		t.markBeaten(standings)
	} else {
		t.addTieBreaks(standings, points)
	}
	slices.SortStableFunc(standings, t.compare)
	for i := range standings {
		switch s := &standings[i]; {
		case s.Out == Removed:
		case i > 0 && t.compare(standings[i-1], *s) == 0:
			s.Place = standings[i-1].Place
		default:
			s.Place = i + 1
		}
	}
	return standings
}

func asPoints(hundredths int) float64 { return float64(hundredths) / WinPoints }

func (t *Tournament) compare(a, b wire.TournamentStanding) int {
	lastIf := func(aIsLast, bIsLast bool) int {
		switch {
		case aIsLast == bIsLast:
			return 0
		case aIsLast:
			return 1
		}
		return -1
	}
	order := cmp.Or(lastIf(a.Out == Removed, b.Out == Removed), cmp.Compare(b.Points, a.Points))
	if t.Format == wire.Knockout {
		return cmp.Or(order, lastIf(a.Out != "", b.Out != ""))
	}
	return cmp.Or(order, cmp.Compare(b.Buchholz, a.Buchholz), cmp.Compare(b.SonnebornBerger, a.SonnebornBerger))
}

// markBeaten goes by each player's last table.
func (t *Tournament) markBeaten(standings []wire.TournamentStanding) {
	beaten := make([]bool, len(standings))
	for _, round := range t.rounds {
		for _, table := range round {
			for seat, userID := range table.Users {
				beaten[t.indexOf[userID]] = !table.undecided() && table.Points[seat] == 0
			}
		}
	}
	for i := range standings {
		if beaten[i] && standings[i].Out == "" {
			standings[i].Out = Beaten
		}
	}
}

// addTieBreaks counts the mean points of the others at each table, and for Sonneborn-Berger weighs that by the player's own result.
func (t *Tournament) addTieBreaks(standings []wire.TournamentStanding, points []int) {
	buchholz, weighted := make([]int, len(points)), make([]int, len(points))
	var players []int
	for _, round := range t.rounds {
		for _, table := range round {
			if table.undecided() || len(table.Users) < 2 {
				continue
			}
			players = t.appendPlayers(players[:0], table)
			total := 0
			for _, player := range players {
				total += points[player]
			}
			for seat, player := range players {
				others := (total - points[player]) / (len(players) - 1)
				buchholz[player] += others
				weighted[player] += others * table.Points[seat]
			}
		}
	}
	for i := range standings {
		standings[i].Buchholz = asPoints(buchholz[i])
		standings[i].SonnebornBerger = asPoints(int(math.Round(float64(weighted[i]) / WinPoints)))
	}
}

// Tables lists those of a round, or none if it has not been paired. Their users have ids alone.
func (t *Tournament) Tables(round int) []wire.TournamentTable {
	if round < 1 || round > t.Round {
		return nil
	}
	shown := make([]wire.TournamentTable, len(t.rounds[round-1]))
	for i, table := range t.rounds[round-1] {
		seats := make([]wire.TournamentSeat, len(table.Users))
		for seat, userID := range table.Users {
			seats[seat] = wire.TournamentSeat{User: wire.Identity{ID: userID}, Absent: slices.Contains(table.Absent, userID)}
			if !table.undecided() {
				seats[seat].Points = asPoints(table.Points[seat])
			}
		}
		shown[i] = wire.TournamentTable{Round: round, Number: table.Number, Seats: seats, Games: table.Games, RoomID: table.RoomID, GameID: table.GameID, Ending: table.Ending}
	}
	return shown
}
