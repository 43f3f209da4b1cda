package hall_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

const day = 24 * 60 * 60

var (
	queues = []wire.Queue{
		{Game: "pick", Players: 2}, {Game: "pick", Players: 3}, {Game: "pick", Players: 2, TurnSeconds: day}, {Game: "pick", Players: 3, TurnSeconds: day},
	}
	// These look alike, also to the numbers that tell names apart.
	alike = []string{"Sam", "sam", "Ｓam", "Sam (2)", "Bot 1"}
)

func TestRandomEventsKeepTheHallTrue(t *testing.T) {
	var rules []*game.Rules
	for _, check := range []string{"nil", "function() return true end"} {
		source := `return { players = { min = 2, max = 3 }, daily = true, late_join = true, check_seats = ` + check + `, play = function() end }`
		loaded, err := game.Load(bundle.New("pick", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
		if err != nil {
			t.Fatal(err)
		}
		rules = append(rules, loaded)
	}
	accepted := map[string]int{}
	for seed := range uint64(30) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			w, random := newWorld(t, rules[seed%2]), rand.New(rand.NewPCG(seed, 14))
			for range 1000 {
				accepted[w.step(random)]++
				if seed%3 > 0 && random.IntN(3) == 0 {
					w.answerSleepChecks(random)
					w.pass(time.Second)
				}
				w.check()
			}
			w.drain()
			for _, end := range w.bookingEnds() {
				accepted[end]++
			}
			for what, count := range w.seen {
				accepted[what] += count
			}
		})
	}
	for _, event := range []string{"Connected", "Request", "CloseRoom", "Kick", "Gone", "Banned", "Withdraw", "VacationChanged", "vacationOver", "trimSeats", "wakeDue"} {
		if accepted["hall."+event+" woke a room"] == 0 {
			t.Errorf("no %s woke a room", event)
		}
	}
	for _, kind := range append(requests, "played true, whole true", "played true, whole false", "played false, whole false") {
		if accepted[kind] < 10 && kind != "choose" { // these rules have no seat options
			t.Errorf("%s was taken only %d times", kind, accepted[kind])
		}
	}
}

func newWorld(t *testing.T, rules *game.Rules) *world {
	w := &world{
		t: t, rules: rules, now: time.Unix(1e9, 0), users: map[string]wire.Identity{}, rooms: map[string]hall.SavedRoom{},
		places: map[string]string{}, tickets: map[ticketKey]hall.Ticket{}, games: map[string]*playedGame{},
		bookings: map[string]*booked{}, calls: map[[2]string]bool{}, pastLimit: map[string]int{},
		asleep: map[string]hall.SleepRoom{}, vacations: map[string]scheduler.Vacation{}, called: map[string]int{}, seen: map[string]int{},
	}
	ids := 0
	w.config = hall.Config{Settings: hall.DefaultSettings(), SleepAfter: time.Second, NewID: func() string { ids++; return fmt.Sprintf("id%06d", ids) }}
	w.config.MaxRooms, w.config.MaxRoomsPerUser, w.config.MaxSeatsPerUser, w.config.MaxWatchers = 12, 2, 4, 2
	for n := range 6 {
		id := fmt.Sprint("user", n)
		w.users[id] = wire.Identity{ID: id, Name: alike[n%len(alike)]}
	}
	w.restart()
	return w
}

func oneOf[T any](random *rand.Rand, items ...T) (item T) {
	if len(items) > 0 {
		item = items[random.IntN(len(items))]
	}
	return item
}

// requests has each type that reaches the hall, and more of those that get a game going.
var requests = func() []string {
	names := []string{"join", "join", "join", "join", "ready", "ready", "start", "start", "rematch", "rematch", "kick", "kick", "hand_over", "hand_over", "add_bot", "create"}
	for _, kind := range wire.RequestKinds {
		if !slices.Contains([]string{"hello", "ping", "answer", "act", "undo", "pass_to"}, kind.Name) {
			names = append(names, kind.Name)
		}
	}
	return names
}()

// requestOf makes a request from those of the fields that its type has.
func requestOf(name string, fields wire.Object) wire.Request {
	kind := wire.RequestKinds[slices.IndexFunc(wire.RequestKinds, func(k wire.RequestKind) bool { return k.Name == name })]
	body := reflect.New(kind.Type)
	encoded, _ := json.Marshal(fields)
	if err := json.Unmarshal(encoded, body.Interface()); err != nil {
		panic(err)
	}
	return body.Elem().Interface()
}

// step does something at random, and returns the type of a request that was taken.
func (w *world) step(random *rand.Rand) string {
	userID, roomID := oneOf(random, sorted(w.users)...), oneOf(random, sorted(w.rooms)...)
	_, online := w.looking[userID]
	switch roll := random.IntN(100); {
	case roll < 1:
		w.restart()
	case roll < 4:
		w.pass(oneOf(random, time.Second, time.Second, time.Minute, 6*time.Minute, time.Hour, 4*24*time.Hour))
	case roll < 5:
		w.mustInform(oneOf[hall.Event](random, hall.CloseRoom{RoomID: roomID}, hall.Kick{UserID: userID, RoomID: oneOf(random, "", roomID)}))
	case roll < 6:
		w.disconnect(userID)
		w.apply(oneOf[hall.Event](random, hall.Gone{UserID: userID}, hall.Banned{UserID: userID}))
		if _, where := w.mine(userID); where != (wire.Whereabouts{}) {
			w.fail("%s is gone, and still at %+v", userID, where)
		}
	case roll < 8:
		w.users[userID] = wire.Identity{ID: userID, Name: oneOf(random, alike...)}
		w.apply(hall.Renamed{User: w.users[userID]})
	case roll < 14:
		w.end(oneOf(random, sorted(w.running)...), oneOf(random, game.Finished, game.Finished, game.Failed, game.Abandoned))
	case roll < 18:
		w.disconnect(userID)
	case roll < 20 || !online:
		w.apply(hall.Connected{User: wire.User{Identity: w.users[userID]}})
	case roll < 22:
		w.book(random)
	case roll < 23:
		w.apply(hall.Withdraw{RoomID: roomID, UserID: userID})
	case roll < 24:
		length := oneOf(random, 0, time.Hour, 5*24*time.Hour)
		w.vacations[userID] = scheduler.Vacation{UserID: userID, From: w.now.UnixMilli(), Until: w.now.Add(length).UnixMilli()}
		w.apply(hall.VacationChanged{Vacation: w.vacations[userID]})
	default:
		return w.request(random, userID, roomID)
	}
	return ""
}

func (w *world) request(random *rand.Rand, userID, roomID string) string {
	queue := oneOf(random, queues...)
	kind := oneOf(random, requests...)
	if kind == "decline" || kind == "join" && random.IntN(3) == 0 {
		roomID = cmp.Or(w.invitationOf(random, userID), roomID)
	}
	invited, known := w.others(random, queue.Players-1)
	request := hall.Request{UserID: userID, Rating: 1400 + 300*random.Float64(), Known: hall.Known{Users: known}, Body: requestOf(kind, wire.Object{
		"game": queue.Game, "players": queue.Players, "seat_count": queue.Players, "turn_seconds": queue.TurnSeconds, "room_id": roomID, "text": "hi",
		"seat": 1 + random.IntN(3), "private": random.IntN(4) == 0, "password": oneOf(random, "", "", "", "sesame"), "order": []int{2, 1},
		"display":   random.IntN(3) == 0,
		"unseen_ms": oneOf(random, 0, 5000, -1),
		"users":     invited, "shuffle": random.IntN(2) == 0,
	})}
	if code := w.rooms[roomID].Code; kind == "join" && code != "" {
		request.Body = wire.JoinRequest{Door: wire.Door{Code: code}}
	}
	if kind == "add_local" {
		request.Body = wire.AddLocalRequest{Name: oneOf(random, alike...)}
	}
	if kind == "join" && w.rooms[roomID].Kept.Key != "" && w.calls[[2]string{userID, roomID}] { // a booked seat is never refused
		w.pastLimit[userID]++
	}
	before, place := maps.Clone(w.rooms), w.places[userID]
	outcome := w.apply(request)
	if errors.Is(outcome.Err, hall.ErrUnhandled) || roomID != "" && errors.Is(outcome.Err, hall.ErrNoSuchRoom) {
		w.fail("%v", outcome.Err)
	}
	if speech := outcome.Speech; speech != nil && speech.GameID != "" {
		w.apply(hall.Heard{Speech: *speech, Hearers: []int{game.Watcher, 1, 3}})
	}
	// A request costs no seat in a running game or an invitation, unless it asks for that.
	for id, room := range before {
		g := w.games[room.GameID]
		for _, seat := range room.Seats {
			asked := kind == "leave" && id == roomID && seat.UserID == userID || kind == "kick" && id == place && g == nil
			asked = asked || room.Kept.Until != 0 && (id == roomID && (kind == "leave" || kind == "decline") || id == place && room.Kept.Key == "")
			dear := g != nil && g.state == game.Playing || g == nil && (room.TurnSeconds != 0 || id != place || seat.UserID != userID)
			if dear && !asked && seat.UserID != "" && !seat.Left && !seat.Kept && seatIn(w.rooms[id], seat.UserID) == 0 {
				w.fail("%s lost their seat in %s", seat.UserID, id)
			}
		}
	}
	if outcome.Err != nil {
		return ""
	}
	return kind
}

// mustInform applies an event that nobody in the hall asked for. Whoever loses a seat
// by it in a room that is not over, without seeing that, must find a notice.
func (w *world) mustInform(event hall.Event) {
	before, looking := maps.Clone(w.rooms), maps.Clone(w.looking)
	over := map[string]bool{}
	for id, room := range w.listed {
		over[id] = room.Over()
	}
	w.apply(event)
	for id, room := range before {
		for _, seat := range room.Seats {
			lost := seat.UserID != "" && !seat.Left && (!seat.Kept || room.Kept.Key != "" && w.rooms[id].Kept.Until == 0) && seatIn(w.rooms[id], seat.UserID) == 0
			if lost && !over[id] && looking[seat.UserID] != id && !w.informed[seat.UserID] {
				w.fail("%s silently lost their seat in %s", seat.UserID, id)
			}
		}
	}
}

func (w *world) disconnect(userID string) {
	if _, online := w.looking[userID]; online {
		delete(w.looking, userID)
		w.apply(hall.Disconnected{UserID: userID})
	}
}

func (w *world) end(gameID string, state game.State) {
	if g := w.games[gameID]; g != nil && g.state == game.Playing {
		g.state, g.endedAt = state, w.now.UnixMilli()
		w.mustInform(hall.GameChanged{GameID: gameID, Status: scheduler.Status{Ending: scheduler.Ending{State: state}, Rules: w.rules}})
	}
}

func (w *world) pass(d time.Duration) {
	// A queue that waits for room on the server tries every few seconds, so time leaps.
	w.now = w.now.Add(d)
	for at, ever := w.hall.Due(); ever && !at.After(w.now); at, ever = w.hall.Due() {
		w.mustInform(hall.Tick{})
	}
}

// check holds the hall's memory, the store, the list and the clients against each other.
func (w *world) check() {
	if !slices.Equal(sorted(w.rooms), sorted(w.listed)) || len(w.rooms) != w.hall.Stats().Rooms || len(w.rooms) > w.config.MaxRooms {
		w.fail("stored are %v, and listed %v", sorted(w.rooms), sorted(w.listed))
	}
	w.checkKept()
	w.checkAsleep()
	created, held := map[string]int{}, map[string][]string{}
	for _, id := range sorted(w.rooms) {
		room := w.rooms[id]
		w.checkRoom(room, w.listed[id])
		if room.GameID == "" && !room.Display {
			created[room.Creator]++
		}
		for _, seat := range room.Seats {
			if !seat.Left && (!seat.Kept || seat.Called) {
				held[seat.UserID] = append(held[seat.UserID], id)
			}
		}
	}
	for id := range w.users {
		mine, where := w.mine(id)
		var rooms []string
		limit, share := w.config.MaxSeatsPerUser, len(mine.Queues)
		for _, g := range mine.Games {
			rooms = append(rooms, g.RoomID)
			if g.Invited {
				limit++
			} else if !w.listed[g.RoomID].Over() {
				share++
			}
			if seat := w.rooms[g.RoomID].Seats[g.Seat-1]; seat.UserID != id || seat.Left || seat.Kept != g.Invited {
				w.fail("%s has seat %d, but not in the store", id, g.Seat)
			}
		}
		// A place in a queue counts as the seat that it becomes.
		w.pastLimit[id] = min(w.pastLimit[id], max(0, len(rooms)+len(mine.Queues)-w.config.MaxSeatsPerUser))
		if share > w.config.MaxSeatsPerUser+w.pastLimit[id] {
			w.fail("%s holds %v and waits in %v, which is past their share", id, rooms, mine.Queues)
		}
		slices.Sort(rooms)
		if !slices.Equal(rooms, held[id]) || len(rooms) > limit+w.pastLimit[id] || created[id] > w.config.MaxRoomsPerUser {
			w.fail("%s holds %v, and by the store %v; %d rooms that they created wait", id, rooms, held[id], created[id])
		}
		if sees, online := w.looking[id]; where.Online != online || where.RoomID != w.places[id] || online && sees != where.RoomID {
			w.fail("%s is at %+v, sees %q, and is stored at %q", id, where, sees, w.places[id])
		}
		for _, queue := range queues {
			_, stored := w.tickets[ticketKey{id, queue}]
			if stored != slices.Contains(mine.Queues, queue) || stored && queue.TurnSeconds == 0 && where.RoomID != "" {
				w.fail("%s is at %+v, and waits in %v; stored for %v: %v", id, where, mine.Queues, queue, stored)
			}
		}
	}
}

func (w *world) checkRoom(room hall.SavedRoom, listed *wire.Room) {
	state, people, keys := wire.Waiting, map[string]bool{}, map[string]bool{}
	if g := w.games[room.GameID]; g != nil {
		state = string(g.state)
	}
	if listed.State != state || len(listed.Seats) != len(room.Seats) || len(room.Seats) > room.SeatCount || listed.Watchers > w.config.MaxWatchers {
		w.fail("%+v is listed as %+v", room, listed)
	}
	if state == wire.Waiting && room.TurnSeconds != 0 && len(room.Seats) == room.SeatCount && room.Kept.Until == 0 {
		w.fail("the invitation %s is full, and has not started", room.ID)
	}
	for i, seat := range room.Seats {
		person := cmp.Or(seat.UserID, fmt.Sprint("bot", i))
		if people[person] || keys[names.Key(seat.Name)] || listed.Seats[i].Name != seat.Name {
			w.fail("the seats are %+v", room.Seats)
		}
		people[person], keys[names.Key(seat.Name)] = true, true
		away := w.vacations[seat.UserID].Until
		if away <= w.now.UnixMilli() || room.TurnSeconds == 0 || seat.Left || seat.Kept {
			away = 0
		}
		if listed.Seats[i].VacationUntil != away {
			w.fail("%s is away until %d, and is listed as %+v", seat.UserID, away, listed.Seats[i])
		}
		if seat.UserID != "" && listed.Seats[i].Online != (w.looking[seat.UserID] == room.ID && !seat.Left) {
			w.fail("%s looks at %q, and is listed as %+v", seat.UserID, w.looking[seat.UserID], listed.Seats[i])
		}
	}
	for i, id := range room.Next {
		if state == wire.Waiting || w.places[id] != room.ID || seatIn(room, id) != 0 || slices.Index(room.Next, id) != i {
			w.fail("%s is next in a room that is %s, and has the place %q", id, state, w.places[id])
		}
	}
	if shown := room.Display && w.looking[room.Creator] == room.ID; shown != (listed.Display != "") || room.Display && people[room.Creator] {
		w.fail("the display looks at %q, and its room is listed as %+v", w.looking[room.Creator], listed)
	}
	anyone := slices.ContainsFunc(room.Seats, func(seat hall.Seat) bool { return seat.UserID != "" && !seat.Left && !seat.Kept })
	if anyone && seatIn(room, room.Host) == 0 || !anyone && state != wire.Playing && room.Kept.Key == "" && (!room.Display || w.places[room.Creator] != room.ID) {
		w.fail("%+v has no host", room)
	}
}

// drain shows that a hall from which all have gone keeps nothing.
func (w *world) drain() {
	for _, id := range sorted(w.users) {
		w.disconnect(id)
	}
	for range 3 { // daily queues may still match
		for _, id := range sorted(w.asleep) {
			if !w.listed[id].Over() {
				w.apply(hall.Visit{RoomID: id})
			}
		}
		for _, id := range sorted(w.running) {
			w.end(id, game.Finished)
		}
		w.pass(8 * 24 * time.Hour)
	}
	w.check()
	if w.hall.Remembered()+len(w.rooms)+len(w.tickets)+len(w.running) > 0 {
		w.fail("%d things are left in memory, beside %v, %v and %v", w.hall.Remembered(), w.rooms, w.tickets, w.running)
	}
}
