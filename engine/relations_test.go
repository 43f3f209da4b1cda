package engine_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func (p *person) take(stance hall.Stance, other *person) {
	p.h.t.Helper()
	_, err := p.h.Relate(hall.RelationChange{UserID: p.id, OtherID: other.id, Stance: stance})
	p.h.must(err)
}

func (p *person) challenge(others ...*person) (string, error) {
	request := wire.ChallengeRequest{Game: "pick"}
	for _, other := range others {
		request.Users = append(request.Users, other.id)
	}
	return p.enter(request)
}

func (h *rig) guests(count int) (people []*person) {
	for range count {
		people = append(people, h.guest())
	}
	return people
}

func TestListsAndNoticesFollowRandomChangesOfRelations(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		people, random := h.guests(4), rand.New(rand.NewPCG(31, 1))
		for range 60 {
			order := random.Perm(len(people))
			p, other := people[order[0]], people[order[1]]
			stance := []hall.Stance{hall.WantsFriend, hall.WantsFriend, hall.Blocks}[random.IntN(3)]
			_, err := h.Relate(hall.RelationChange{UserID: p.id, OtherID: other.id, Stance: stance, Remove: random.IntN(4) < int(stance)})
			if err != nil {
				h.refused(wire.CodeConflict, err)
			}
			for _, pair := range [][2]*person{{p, other}, {other, p}} {
				h.checkListed(pair[0].id, pair[1].id)
			}
		}
		h.must(h.DeleteUser(people[0].id))
		for _, p := range people[1:] {
			h.checkListed(p.id, people[0].id)
		}
	})
}

// checkListed finds a user in the list of their relation to another, page by page, and in no other.
func (h *rig) checkListed(userID, otherID string) {
	h.t.Helper()
	now, err := h.Relation(userID, otherID)
	h.must(err)
	for _, relation := range []string{wire.RelationFriend, wire.RelationSent, wire.RelationReceived, wire.RelationBlocked} {
		listed := false
		for page := (store.Page{Limit: 1}); ; {
			contacts, err := h.Contacts(userID, relation, page)
			h.must(err)
			if len(contacts) == 0 {
				break
			}
			page.After, listed = contacts[0].ID, listed || contacts[0].ID == otherID
		}
		if listed != (relation == now.Relation) {
			h.t.Fatalf("the relation is %s, and the list %s has them: %v", now.Relation, relation, listed)
		}
	}
	inbox, err := h.Store().Inbox(userID, time.Now())
	h.must(err)
	if asked := slices.ContainsFunc(inbox, func(n wire.Notice) bool { return n.NoticeID == otherID }); asked != (now.Relation == wire.RelationReceived) {
		h.t.Fatalf("the relation is %s, and the inbox has %+v", now.Relation, inbox)
	}
}

func TestAQueueFindsTheOneGroupThatBlocksAllow(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		people := h.guests(4)
		a, troll, b, c := people[0], people[1], people[2], people[3]
		b.take(hall.Blocks, troll)
		for _, p := range people[:3] {
			h.must(p.Queue("pick", 3))
		}
		h.pass(time.Minute)
		if stats := h.Stats(); stats.Queued != 3 {
			t.Fatalf("%+v", stats)
		}
		troll.take(hall.Blocks, c) // while waiting
		h.must(c.Queue("pick", 3))
		if roomID := a.where().RoomID; roomID == "" || b.where().RoomID != roomID || c.where().RoomID != roomID || troll.where().Queue == "" {
			t.Fatal(a.where(), b.where(), c.where(), troll.where())
		}
	})
}

func TestABlockStopsChatInEveryRoom(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		people := h.guests(3)
		a, b, troll := people[0], people[1], people[2]
		h.gather(newRoom{}, people...)
		b.take(hall.Blocks, troll)
		h.must(troll.say("", "waiting"))
		h.must(a.Start())
		h.must(troll.say("", "playing"))
		h.must(b.say("", "hello"))
		if got := fmt.Sprint(len(a.all("chat")), len(b.all("chat")), len(troll.all("chat")), len(h.connect(b).last("recent_chat").Lines)); got != "3 1 3 1" {
			t.Fatal(got)
		}
	})
}

func TestHowChallengesEnd(t *testing.T) {
	alerts := make(chan engine.Turn, 100)
	inHall(t, func(c *engine.Config) {
		c.Timing.Checkpoint = 4 * time.Second // alerts are polled twice as often
		c.OnTurn = func(turn engine.Turn) { alerts <- turn }
	}, func(h *rig) {
		people := h.guests(3)
		a, b, c := people[0], people[1], people[2]
		send := func(to ...*person) string {
			roomID, err := a.challenge(to...)
			h.must(err)
			h.pass(10 * time.Second)
			return roomID
		}
		ended := func(roomID, kind string) {
			t.Helper()
			if told := a.last("notice"); told.Kind != kind || told.RoomID != roomID || h.Stats().Rooms != 0 {
				t.Fatalf("%+v", told)
			}
			if inbox, _ := h.Store().Inbox(b.id, time.Now()); len(inbox) > 0 {
				t.Fatalf("b still has %+v", inbox)
			}
		}
		roomID := send(b, c)
		h.must(h.DeleteUser(c.id))
		if b.last("dismissed").NoticeID != roomID || len(alerts) != 2 || (<-alerts).Kind != wire.NoticeChallenge {
			t.Fatal("both must be alerted, and the notice taken back")
		}
		_, err := a.challenge(c)
		h.refused(wire.CodeNotFound, err)

		roomID = send(b)
		b.take(hall.Blocks, a)
		ended(roomID, "called_off")

		alerted := len(alerts)
		roomID = send(b)
		h.pass(15 * time.Minute)
		ended(roomID, "expired")
		if len(alerts) != alerted || len(b.all("notice")) != 2 {
			t.Fatal("b was told of a blocked user's challenge")
		}
	})
}

func TestAChallengerWhoStepsOutIsBroughtBack(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		roomID, err := a.challenge(b)
		h.must(err)
		h.must(a.ask(wire.AwayRequest{}))
		b.come(roomID)
		if room := a.last("room").Room; room.State != wire.Playing || !room.Rated {
			t.Fatalf("%+v", room)
		}
		for range hall.MaxInvitations {
			_, err = h.guest().challenge(b)
			h.must(err)
		}
		_, err = a.challenge(b)
		h.refused(wire.CodeFull, err)
	})
}

func TestARestoreKeepsLaterFriendsAndBlocks(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, c := h.guest(), h.guest(), h.guest()
		b.take(hall.WantsFriend, a)
		backup := h.backup()
		a.take(hall.Blocks, b)
		c.take(hall.WantsFriend, a)
		h.restore(backup)
		for other, want := range map[*person]hall.Stances{b: {Own: hall.Blocks}, c: {Other: hall.WantsFriend}} {
			if got, err := h.Store().Stances(a.id, other.id); got != want {
				t.Error(got, err)
			}
		}
	})
}
