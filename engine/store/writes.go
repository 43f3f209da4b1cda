package store

import "github.com/moonhall/moonhall/engine/hall"

// SaveHall makes the hall's writes, in order, in one transaction.
func (s *Store) SaveHall(writes []hall.Write) error {
	changes := make([]Change, len(writes))
	for i, write := range writes {
		changes[i] = changeOf(write)
	}
	return s.Apply(changes)
}

func changeOf(write hall.Write) Change {
	switch w := write.(type) {
	case hall.SaveRoom:
		return SaveRoom(w.Room)
	case hall.DeleteRoom:
		return DeleteRoom(w.RoomID)
	case hall.SetPlace:
		return SetPlace(w.UserID, w.RoomID)
	case hall.SaveRules:
		return SaveRules(w.Bundle)
	case hall.NewGame:
		return BeginGame(w)
	case hall.Quit:
		return Quit(w.GameID, w.Seat)
	}
	panic("a write that the store does not know")
}
