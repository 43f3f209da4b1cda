package hall_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// world is all that is around a hall, known only from its outcomes: the store, the
// clients, the room list and the games.
type world struct {
	t      *testing.T
	config hall.Config
	rules  *game.Rules
	hall   *hall.Hall
	now    time.Time
	story  []string

	users   map[string]wire.Identity
	rooms   map[string]hall.SavedRoom
	places  map[string]string
	tickets map[ticketKey]hall.Ticket
	games   map[string]*playedGame
	// bookings is by key, and calls holds the pairs of a user and a room that has called them.
	bookings map[string]*booked
	calls    map[[2]string]bool
	// pastLimit is by how many seats bookings may have taken a user past their share.
	pastLimit map[string]int
	asleep    map[string]hall.SleepRoom
	vacations map[string]scheduler.Vacation

	// looking holds, for each user who is online, the room that they believe they see.
	looking map[string]string
	listed  map[string]*wire.Room
	running map[string]bool
	// informed holds the users for whom the last event stored a notice.
	informed map[string]bool
	// called counts, by game, the orders and viewers that would have woken it.
	called      map[string]int
	sleepChecks []sleepCheck
	// seen counts what has happened, so that the test can tell what it has covered.
	seen map[string]int
}

type ticketKey struct {
	userID string
	wire.Queue
}

type playedGame struct {
	hall.NewGame
	state   game.State
	endedAt int64
}

func (w *world) fail(format string, args ...any) {
	w.t.Helper()
	for _, line := range w.story[max(0, len(w.story)-25):] {
		w.t.Log(line)
	}
	w.t.Fatalf(format, args...)
}

// apply also runs the checks of seats and the events that an event asks for, as the keeper does.
func (w *world) apply(event hall.Event) hall.Outcome {
	w.wake(event)
	outcome := w.applyOnce(event)
	informed := w.informed
	for _, next := range outcome.Next {
		w.apply(next)
		maps.Copy(informed, w.informed)
	}
	for _, check := range outcome.SeatChecks {
		w.apply(check.Run())
		maps.Copy(informed, w.informed)
	}
	w.informed = informed
	if errors.Is(outcome.Err, hall.ErrUnchecked) {
		return w.apply(event)
	}
	return outcome
}

func (w *world) applyOnce(event hall.Event) hall.Outcome {
	outcome := w.hall.Apply(w.now, event)
	if request, ok := event.(hall.Request); ok {
		w.story = append(w.story, fmt.Sprintf("%s %s: %v", request.UserID, wire.EncodeRequest(request.Body), outcome.Err))
	} else {
		w.story = append(w.story, fmt.Sprintf("%T %.150s: %v", event, fmt.Sprint(event), outcome.Err))
	}
	if outcome.Err != nil && len(outcome.Writes)+len(outcome.Notices) > 0 {
		w.fail("a refusal had effects: %+v", outcome)
	}
	w.informed = map[string]bool{}
	for _, write := range outcome.Writes {
		w.store(write)
		w.storeKept(write)
		w.storeSleep(write)
	}
	for _, notice := range outcome.Notices {
		w.deliver(notice)
	}
	return outcome
}

func (w *world) store(write hall.Write) {
	switch write := write.(type) {
	case hall.SaveRoom:
		w.rooms[write.Room.ID] = throughJSON(write.Room)
	case hall.DeleteRoom:
		delete(w.rooms, write.RoomID)
	case hall.SetPlace:
		w.places[write.UserID] = write.RoomID
	case hall.SaveTicket:
		w.tickets[ticketKey{write.UserID, write.Queue}] = write.Ticket
	case hall.DeleteTicket:
		delete(w.tickets, ticketKey{write.UserID, write.Queue})
	case hall.NewGame:
		w.games[write.Header.ID] = &playedGame{NewGame: write, state: game.Playing}
	case hall.SaveLatecomer:
		users := w.games[write.GameID].Users
		if users[write.Seat-1] != "" || slices.Contains(users, write.UserID) {
			w.fail("%s takes seat %d among %q", write.UserID, write.Seat, users)
		}
		users[write.Seat-1] = write.UserID
	case hall.SaveNotice:
		w.informed[write.UserID] = true
	case hall.SaveLine:
		for _, reader := range write.Readers {
			if seatIn(w.rooms[write.RoomID], reader) == 0 {
				w.fail("chat is kept for %s, who has no seat there", reader)
			}
		}
	}
}

func throughJSON[T any](value T) (copied T) {
	encoded, _ := json.Marshal(value)
	_ = json.Unmarshal(encoded, &copied)
	return copied
}

func seatIn(room hall.SavedRoom, userID string) int {
	return 1 + slices.IndexFunc(room.Seats, func(seat hall.Seat) bool { return seat.UserID == userID && !seat.Left && !seat.Kept })
}

func (w *world) lookAt(userID, roomID string) {
	if _, online := w.looking[userID]; !online {
		w.fail("%s is offline, and was sent something", userID)
	}
	w.looking[userID] = roomID
}

func (w *world) deliver(notice hall.Notice) {
	mustRun := func(gameID string) {
		if !w.running[gameID] {
			w.fail("%T for a game that is not open", notice)
		}
		w.called[gameID]++
	}
	switch n := notice.(type) {
	case hall.Greet:
		w.looking[n.UserID] = n.RoomID
	case hall.ToHall:
		w.lookAt(n.UserID, "")
	case hall.Tell:
		for _, id := range n.Users {
			w.lookAt(id, w.looking[id])
			if line, ok := n.Message.(wire.ChatLine); ok && w.looking[id] != w.places[line.UserID] {
				w.fail("%s heard chat from elsewhere", id)
			}
		}
	case hall.Show:
		for _, viewer := range n.To {
			if from := w.looking[viewer.UserID]; from != "" && from != n.Room.ID {
				w.fail("%s was shown a room without leaving the one before", viewer.UserID)
			}
			if len(viewer.You) > 0 && n.Room.Seats[viewer.You[0]-1].UserID != viewer.UserID {
				w.fail("%s was given another's seat", viewer.UserID)
			}
			w.lookAt(viewer.UserID, n.Room.ID)
			if n.Room.GameID != "" {
				mustRun(n.Room.GameID)
			}
		}
	case hall.List:
		w.listed[n.Room.ID] = n.Room
	case hall.Unlist:
		if w.listed[n.RoomID] == nil {
			w.fail("a room closed that was never listed")
		}
		if !n.Asleep {
			delete(w.listed, n.RoomID)
		}
	case hall.CheckSleep:
		mustRun(n.GameID)
		w.sleepChecks = append(w.sleepChecks, sleepCheck{n, w.called[n.GameID]})
	case hall.NoteVacation:
		mustRun(n.GameID)
	case hall.OpenGame:
		w.running[n.Table.GameID] = true
		if w.games[n.Table.GameID] == nil {
			w.fail("a game opened before it was stored")
		}
	case hall.AdoptGame:
		w.running[n.Table.GameID] = true
	case hall.BeginGame:
		mustRun(n.Table.GameID)
	case hall.JoinGame:
		mustRun(n.Table.GameID)
	case hall.LeaveGame:
		mustRun(n.GameID)
	case hall.CloseGame:
		mustRun(n.GameID)
		delete(w.running, n.GameID)
		_, sleeps := w.asleep[w.games[n.GameID].RoomID]
		if n.Abandon != (w.games[n.GameID].state == game.Playing && !sleeps) {
			w.fail("a game that is %s closed with Abandon %v", w.games[n.GameID].state, n.Abandon)
		}
	}
}

// restart is a crash: the next hall has only what was written.
func (w *world) restart() {
	saved := w.read(func(room hall.SavedRoom) bool { return w.asleep[room.ID].Room == nil })
	for _, id := range sorted(w.users) {
		if vacation, has := w.vacations[id]; has {
			saved.Vacations = append(saved.Vacations, vacation)
		}
		for _, queue := range queues {
			if ticket, has := w.tickets[ticketKey{id, queue}]; has {
				saved.Tickets = append(saved.Tickets, hall.SaveTicket{UserID: id, Ticket: ticket})
			}
		}
	}
	w.addUsers(&saved, nil)
	w.config.Seed[31]++
	w.hall, w.looking, w.listed, w.running = hall.New(w.config), map[string]string{}, map[string]*wire.Room{}, map[string]bool{}
	saved.NextWake, saved.SleepingOn = w.nextWake(0), map[string]int{}
	for id, slept := range w.asleep {
		w.listed[id], saved.SleepingCodes = slept.Room, append(saved.SleepingCodes, slept.Room.Code)
		saved.SleepingOn[w.rules.Bundle.Hash]++
	}
	w.apply(hall.Recovered{Saved: saved, Rules: map[string]*game.Rules{w.rules.Bundle.Hash: w.rules}})
	w.apply(hall.RulesChanged{Current: map[string]*game.Rules{"pick": w.rules}})
}

func sorted[V any](byID map[string]V) []string { return slices.Sorted(maps.Keys(byID)) }
