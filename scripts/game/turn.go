package game

// Turn is a person's being asked.
type Turn struct {
	Seat int
	// ID stays the same while their oldest open ask does. It is not for players' eyes.
	ID int
	// Deadline is the game time at which the first of their asks times out, or Never.
	Deadline int64
}

// Turns lists the people who have an ask to answer, by seat.
func (g *Game) Turns() []Turn {
	var turns []Turn
	for _, s := range g.seats {
		if turn, asked := g.TurnOf(s.number); asked {
			turns = append(turns, turn)
		}
	}
	return turns
}

// TurnOf says whether the person in a seat has an ask to answer.
func (g *Game) TurnOf(seat int) (turn Turn, asked bool) {
	turn = Turn{Seat: seat, Deadline: Never}
	for _, a := range g.asks {
		if holder := g.holder(a); holder.number == seat && !holder.bot {
			if turn.Deadline = min(turn.Deadline, a.deadline); !asked {
				turn.ID, asked = a.serial, true
			}
		}
	}
	return turn, asked
}

// Penalised returns the seat of the person who loses something by an input from
// Next, or Watcher.
func (g *Game) Penalised(in Input) int {
	if in.Kind == Timeout {
		return g.seats[in.Seat-1].playedBy
	}
	if in.Kind == Forfeit {
		return in.Seat
	}
	return Watcher
}
