// Package matching decides which of those in a queue play together, and when.
package matching

import (
	"math"
	"slices"
	"time"
)

const (
	// The ratings in a group may differ by this much at first. The allowed gap grows with the time that its
	// oldest ticket has waited.
	spread          = 100
	spreadPerSecond = 20
	// maxClashes bounds the tickets that the search for one group passes over because of blocks.
	maxClashes = 256
)

// Ticket is a place in a queue.
type Ticket[T any] interface {
	// Terms gives its user's rating, and since when they wait, in Unix milliseconds.
	Terms() (rating float64, since int64)
	// Avoids says that one of the two users has blocked the other.
	Avoids(other T) bool
}

// Soonest finds, among tickets that are sorted by rating, the group that is first close enough, and when
// that is. It gives nil if there is no group.
func Soonest[T Ticket[T]](tickets []T, players int) (soonest []T, at time.Time) {
	group := make([]T, players)
	for i := 0; i+players <= len(tickets); i++ {
		group[0] = tickets[i]
		if !fill(group, 1, tickets[i+1:], new(maxClashes)) {
			continue
		}
		if due := dueOf(group); soonest == nil || due.Before(at) {
			soonest, at = slices.Clone(group), due
		}
	}
	return soonest, at
}

func dueOf[T Ticket[T]](group []T) time.Time {
	lowest, oldest := group[0].Terms()
	highest := lowest
	for _, t := range group[1:] {
		rating, since := t.Terms()
		highest, oldest = rating, min(oldest, since)
	}
	excess := max(0, highest-lowest-spread)
	return time.UnixMilli(oldest).Add(time.Duration(math.Ceil(excess / spreadPerSecond * float64(time.Second))))
}

// fill fills the rest of a group with the first candidates among whom nobody has blocked another.
func fill[T Ticket[T]](group []T, filled int, candidates []T, clashesLeft *int) bool {
	for i := 0; filled < len(group) && len(candidates)-i >= len(group)-filled && *clashesLeft > 0; i++ {
		group[filled] = candidates[i]
		if slices.ContainsFunc(group[:filled], func(t T) bool { return t.Avoids(candidates[i]) }) {
			*clashesLeft--
		} else if fill(group, filled+1, candidates[i+1:], clashesLeft) {
			return true
		}
	}
	return filled == len(group)
}
