package keeper

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// turnsPatience bounds the wait for a game that is between nodes.
const turnsPatience = time.Second

// GamesOf lists a user's seats and queues, and whose turn it is in each game. It reads stored turns, so it
// wakes no game. The exception is a game of the first release, which stored none and is woken once.
func (k *Keeper) GamesOf(userID string) (wire.MyGames, error) {
	if err := k.Healthy(); err != nil {
		return wire.MyGames{}, err
	}
	mine, err := k.seatsOf(userID)
	if err != nil {
		return wire.MyGames{}, err
	}
	awake := k.awakeTurns(mine.Games)
	stored, err := k.config.Store.Turns(userID)
	for i := range mine.Games {
		held := &mine.Games[i]
		if held.State != wire.Playing {
			continue
		}
		turns, known := awake[held.GameID]
		for _, turn := range turns {
			if turn.RemainingMillis != game.Never {
				turn.RemainingMillis += turn.HeldMillis
			}
			if turn.Seat == held.Seat {
				noteTurn(held, turn.Offer, turn.RemainingMillis)
			}
		}
		for _, turn := range stored {
			if !known && turn.GameID == held.GameID {
				noteTurn(held, turn.Offer, turn.RemainingMillis)
			}
		}
	}
	slices.SortStableFunc(mine.Games, func(a, b wire.MyGame) int { return cmp.Compare(urgency(&a), urgency(&b)) })
	return mine, err
}

func noteTurn(held *wire.MyGame, offer string, remainingMillis int64) {
	if offer != "" {
		held.Offer = offer
		return
	}
	held.YourTurn = true
	if remainingMillis != game.Never {
		held.RemainingMS = &remainingMillis
	}
}

// RematchOffered says whether a user has yet to answer a request to play a game again.
func (k *Keeper) RematchOffered(userID, gameID string) bool {
	return withHall(k, func(h *hall.Hall) bool {
		return slices.ContainsFunc(h.GamesOf(userID).Games, func(held wire.MyGame) bool { return held.GameID == gameID && held.RematchOffered })
	})
}

// awakeTurns asks the games of which the store may not have the latest: those that
// are live, or that a person is looking at.
func (k *Keeper) awakeTurns(games []wire.MyGame) map[string][]scheduler.Turn {
	type answer struct {
		gameID string
		turns  []scheduler.Turn
		awake  bool
	}
	answers, asked := make(chan answer, len(games)), 0
	for _, held := range games {
		watched := slices.ContainsFunc(held.Seats, func(seat wire.Seat) bool { return seat.Online && !seat.Bot })
		if held.State == wire.Playing && (held.TurnSeconds == 0 || watched) {
			asked++
			k.runner.Turns(held.GameID, k.turnsUnknown(held.GameID), func(turns []scheduler.Turn, awake bool) { answers <- answer{held.GameID, turns, awake} })
		}
	}
	known, patience := map[string][]scheduler.Turn{}, time.After(turnsPatience)
	for range asked {
		select {
		case a := <-answers:
			if a.awake {
				known[a.gameID] = a.turns
			}
		case <-patience:
			return known
		}
	}
	return known
}

func (k *Keeper) turnsUnknown(gameID string) bool {
	return withHall(k, func(h *hall.Hall) bool { return h.TurnsUnknown(gameID) })
}

func urgency(held *wire.MyGame) int64 {
	switch {
	case held.RemainingMS != nil:
		return *held.RemainingMS
	case held.YourTurn:
		return math.MaxInt64 - 4
	case held.Offer != "" || held.RematchOffered || held.Invited:
		return math.MaxInt64 - 3
	case held.State == wire.Playing:
		return math.MaxInt64 - 2
	case held.State == wire.Waiting:
		return math.MaxInt64 - 1
	}
	return math.MaxInt64
}
