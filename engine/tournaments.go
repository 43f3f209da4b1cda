package engine

import "github.com/moonhall/moonhall/engine/director"

func (h *HeldHall) newDirector() *director.Director {
	return director.New(director.Config{
		Settings: h.config.Tournaments, Store: h.store, Keeper: h.Keeper, Library: h.library, Logger: h.config.Logger, Poll: h.config.pollPause(),
	})
}

// Direct makes or changes a tournament, and returns its id.
func (h *HeldHall) Direct(command director.Command) (id string, err error) {
	return h.director.Do(command)
}

// Recheck is keeper.Keeper's, and also takes a banned or deleted user out of their tournaments.
func (h *HeldHall) Recheck(userID string) error {
	if err := h.Keeper.Recheck(userID); err != nil {
		return err
	}
	return h.director.Recheck(userID)
}
