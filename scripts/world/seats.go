package world

// MaxSeats is the most players that a game may have.
const MaxSeats = 64

// Watcher is the viewer who has no seat.
const Watcher = 0

// Seats is a set of seat numbers. The watcher is in none.
type Seats uint64

// Only is the set of one seat.
func Only(seat int) Seats { return 1 << (seat - 1) }

// Has says whether a viewer is in the set.
func (s Seats) Has(seat int) bool { return seat != Watcher && s&Only(seat) != 0 }

// Everyone is the set of all seats.
func (w *World) Everyone() Seats { return ^Seats(0) >> (MaxSeats - len(w.Players)) }
