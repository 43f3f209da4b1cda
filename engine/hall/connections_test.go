package hall_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
)

// switchboard follows what each connection of a hall has been told.
type switchboard struct {
	t    *testing.T
	hall *hall.Hall
	now  time.Time
	// owners and looking are by address.
	owners, looking map[string]string
	listed          map[string]*wire.Room
}

func (s *switchboard) apply(event hall.Event) {
	outcome := s.hall.Apply(s.now, event)
	if outcome.Err != nil && len(outcome.Writes)+len(outcome.Notices) > 0 || errors.Is(outcome.Err, hall.ErrUnhandled) {
		s.t.Fatalf("%+v: %+v", event, outcome)
	}
	// reach checks that a connection has had its welcome, and is in the hall or a room.
	reach := func(address, roomID string) {
		if at, greeted := s.looking[address]; !greeted || at != "" && at != roomID {
			s.t.Fatalf("after %+v, %q at %q is told of %q", event, address, at, roomID)
		}
	}
	for _, notice := range outcome.Notices {
		switch n := notice.(type) {
		case hall.Greet:
			s.looking[n.UserID] = n.RoomID
		case hall.ToHall:
			reach(n.UserID, n.Message.RoomID)
			s.looking[n.UserID] = ""
		case hall.Tell:
			for _, address := range n.Users {
				reach(address, s.looking[address])
				if _, isChat := n.Message.(wire.ChatLine); isChat && s.looking[address] != s.looking[event.(hall.Request).Address] {
					s.t.Fatalf("%s heard chat from elsewhere", address)
				}
			}
		case hall.Show:
			for _, viewer := range n.To {
				reach(viewer.UserID, n.Room.ID)
				s.looking[viewer.UserID] = n.Room.ID
			}
		case hall.List:
			s.listed[n.Room.ID] = n.Room
		case hall.Unlist:
			delete(s.listed, n.RoomID)
		}
	}
}

// check holds the room list to the connections, and returns the most rooms at which one user looks.
func (s *switchboard) check() (most int) {
	looks, rooms := map[[2]string]bool{}, map[string]int{}
	for address, roomID := range s.looking {
		if look := [2]string{s.owners[address], roomID}; roomID != "" {
			if looks[look] || s.listed[roomID] == nil {
				s.t.Fatalf("%s looks at %s, which is closed or has another of its connections", address, roomID)
			}
			looks[look] = true
			rooms[look[0]]++
			most = max(most, rooms[look[0]])
		}
	}
	for _, room := range s.listed {
		for _, seat := range room.Seats {
			if seat.IsBotAccount() && !seat.Invited && seat.Online != looks[[2]string{seat.UserID, room.ID}] || room.Rated {
				s.t.Fatalf("%+v is listed, and the connections look at %v", room, s.looking)
			}
		}
	}
	return most
}

func (s *switchboard) hangUp(address string) {
	delete(s.looking, address)
	s.apply(hall.Disconnected{UserID: s.owners[address], Address: address})
}

func (s *switchboard) step(random *rand.Rand, n int) {
	pick := func(list []string) string { return append(list, "")[random.IntN(max(1, len(list)))] }
	bots := []wire.Identity{{ID: "a", Name: "A", Bot: true}, {ID: "b", Name: "B", Bot: true}, {ID: "c", Name: "C", Bot: true}}
	bot, address, roomID := bots[random.IntN(len(bots))], pick(sorted(s.looking)), pick(sorted(s.listed))
	door := wire.Door{RoomID: roomID}
	switch roll := random.IntN(20); {
	case roll < 2 && len(s.looking) < 12 || address == "":
		connected := hall.Connected{User: wire.User{Identity: bot}, Address: fmt.Sprint("socket", n), Resumed: roll == 0}
		if connected.Resumed {
			connected.RoomID = roomID
		}
		s.owners[connected.Address] = bot.ID
		s.apply(connected)
	case roll == 2:
		s.hangUp(address)
	case roll == 3:
		s.apply([]hall.Event{hall.Kick{UserID: bot.ID, RoomID: roomID}, hall.CloseRoom{RoomID: roomID}}[n%2])
	case roll == 4 && roomID != "":
		s.apply(hall.GameChanged{GameID: s.listed[roomID].GameID, Status: scheduler.Status{Ending: scheduler.Ending{State: game.Finished}}})
	case roll == 5:
		s.now = s.now.Add(4 * time.Minute)
		for at, ever := s.hall.Due(); ever && !at.After(s.now); at, ever = s.hall.Due() {
			s.apply(hall.Tick{})
		}
	default:
		requests := []wire.Request{
			wire.CreateRequest{Game: "pick", Display: n%5 == 0}, wire.ChallengeRequest{Game: "pick", Users: []string{bot.ID}},
			wire.JoinRequest{Door: door}, wire.JoinRequest{Door: door}, wire.JoinRequest{Door: door}, wire.WatchRequest{Door: door},
			wire.LeaveRequest{RoomID: roomID}, wire.AwayRequest{}, wire.ReadyRequest{}, wire.StartRequest{}, wire.RematchRequest{}, wire.ChatRequest{Text: "hi"},
		}
		s.apply(hall.Request{Body: requests[random.IntN(len(requests))], UserID: s.owners[address], Address: address, Known: hall.Known{Users: []wire.Identity{bot}}})
	}
}

func TestEachConnectionOfABotHasItsOwnPlace(t *testing.T) {
	source := `return { players = 2, play = function() end }`
	rules, err := game.Load(bundle.New("pick", map[string][]byte{game.MainFile: []byte(source)}), game.DefaultLimits())
	if err != nil {
		t.Fatal(err)
	}
	most := 0
	for seed := range uint64(20) {
		w, random := newWorld(t, rules), rand.New(rand.NewPCG(seed, 32))
		s := &switchboard{t: t, hall: w.hall, now: w.now, owners: map[string]string{}, looking: map[string]string{}, listed: map[string]*wire.Room{}}
		for n := range 1000 {
			s.step(random, n)
			most = max(most, s.check())
		}
		for _, address := range sorted(s.looking) {
			s.hangUp(address)
		}
		for _, roomID := range sorted(s.listed) {
			s.apply(hall.CloseRoom{RoomID: roomID})
		}
		if left := s.hall.Remembered(); left != 0 {
			t.Errorf("seed %d: the hall still has %d things", seed, left)
		}
	}
	if most < 4 {
		t.Errorf("no bot looked at more than %d rooms", most)
	}
}
