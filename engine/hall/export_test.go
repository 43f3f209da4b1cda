package hall

// Remembered counts all that a hall has in memory.
func (h *Hall) Remembered() int {
	return len(h.users) + len(h.rooms) + len(h.codes.rooms) + h.codes.displays + len(h.plays) + len(h.pools) + len(h.created) + len(h.timers)
}
