package hall

// Remembered counts all that a hall has in memory.
func (h *Hall) Remembered() int {
	return len(h.users) + len(h.rooms) + h.codes.Size() + len(h.plays) + len(h.pools) + len(h.created) + h.timers.Len() +
		h.sleepers.count + len(h.sleepers.versions) + len(h.sleepers.seats)
}

// Shares has that of each user in the hall.
func (h *Hall) Shares() map[string]Share {
	shares := map[string]Share{}
	for id := range h.users {
		shares[id] = h.sleepers.seats[id]
	}
	return shares
}

var ErrNoSuchRoom = errNoSuchRoom
