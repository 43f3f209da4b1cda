package engine

import (
	"cmp"
	"errors"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/outbox"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// doTasks does what tools, and the opening of the store, have left for the hall.
func (h *HeldHall) doTasks() *outbox.Outbox {
	return outbox.Start(outbox.Config[store.Task]{
		Name: "a task to the hall", Logger: h.config.Logger, Poll: h.config.pollPause(),
		Pending: h.store.Tasks, Done: h.store.TasksDone, Key: func(t store.Task) string { return t.ID }, Deliver: h.doTask,
	})
}

func (h *HeldHall) doTask(task store.Task) error {
	log, id := h.config.Logger, task.Subject
	switch task.Kind {
	case store.TellWentBack:
		log.Warn("a game has gone back to an earlier point, and is unrated", "id", id)
		return h.Apply(hall.WentBack{GameID: id})
	case store.TellLost:
		log.Warn("a game was begun after the backup that has been restored, and is abandoned", "id", id)
		people, err := h.store.PeopleIn(id)
		if err != nil {
			return err
		}
		return h.Apply(hall.GameLost{UserIDs: people})
	case store.TellRevived:
		return h.tellRevived(id)
	case store.TellVoided:
		return h.tellVoided(task)
	case store.RecheckUser:
		return h.Recheck(id)
	case store.ReviveGame:
		err := h.revive(id)
		if errors.Is(err, store.ErrCannotRevive) || errors.Is(err, store.ErrDamaged) || errors.Is(err, store.ErrNotFound) {
			log.Error("a game was not revived", "id", id, "error", err)
			return nil
		}
		return err
	}
	return nil
}

func (h *HeldHall) revive(gameID string) error {
	revival, err := h.store.Revival(gameID)
	if err != nil {
		return err
	}
	revival.Rules, err = h.library.ByHash(revival.Room.Rules)
	if err != nil {
		return err
	}
	revival.ClockMillis, err = h.clockOfGame(gameID)
	if err != nil {
		return err
	}
	return h.Apply(revival)
}

func (h *HeldHall) tellRevived(gameID string) error {
	now, err := h.store.Game(gameID)
	if errors.Is(err, store.ErrNotFound) || now.State == game.Failed { // the log has said why it was set aside again
		return nil
	} else if err != nil {
		return err
	}
	h.config.Logger.Info("a game was revived", "id", gameID)
	return h.Apply(hall.Revived{GameID: gameID})
}

func (h *HeldHall) tellVoided(task store.Task) error {
	voided, err := h.store.Voided(task)
	if err != nil {
		return err
	}
	for _, g := range voided.Games {
		h.config.Logger.Info("a result was voided", "id", g.ID, "by", cmp.Or(voided.By, "the command line"), "reason", voided.Reason)
	}
	return h.Apply(voided)
}
