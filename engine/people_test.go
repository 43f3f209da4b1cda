package engine_test

import (
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

func TestNamesAreDistinctInARoomAndChatCarriesTheSeats(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b, watcher := h.guest(), h.guest(), h.guest()
		rename := func(p *person, name string) {
			_, err := h.Rename(h.caller(p.token), name)
			h.must(err)
		}
		rename(a, "Sam")
		_, err := watcher.Watch(door{RoomID: h.gather(newRoom{}, a, b)})
		h.must(err)
		rename(b, "ＳAM")
		h.must(a.Start())
		rename(b, "Sam")
		rename(watcher, "Sam")
		h.must(b.say("", "it is me"))
		if seats, from := a.last("room").Room.Seats, a.last("chat").From; seats[0].Name != "Sam" || seats[1].Name != "ＳAM (2)" || from != seats[1].Name {
			t.Errorf("the seats are %+v, and the line is from %s", seats, from)
		}
		h.must(watcher.say("", "and me"))
		if watcher.last("chat").From != "Sam (3)" {
			t.Errorf("the watcher speaks as %s", watcher.last("chat").From)
		}
	})
}

func TestSigningOutAfterRegisteringEndsTheGuestsToken(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		otherTab := h.guest()
		grant, err := h.Register("Ann", "a long password", new(h.caller(otherTab.token)))
		h.must(err)
		if otherTab.closed != nil {
			t.Fatal("registering closed the connection")
		}
		h.must(h.Logout(h.caller(grant.Token), false))
		_, err = h.Authenticate(otherTab.token)
		h.refused("unauthorized", err)
	})
}

func TestNoGameStartsAgainstNobody(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		host, drops, signsOut := h.guest(), h.guest(), h.guest()
		signsOut.invite(day)
		h.must(signsOut.ask(wire.QueueRequest{Game: "turns", TurnSeconds: daySeconds}))
		id := h.gather(newRoom{}, host, drops, signsOut)
		signsOut.Disconnect()
		h.must(h.Logout(h.caller(signsOut.token), false))
		if stats := h.Stats(); len(host.last("room").Room.Seats) != 2 || stats.Rooms != 1 || stats.Queued != 0 {
			t.Errorf("a guest who signed out is still there: %+v", stats)
		}
		drops.Disconnect()
		h.refused("conflict", host.Start())
		drops = h.connect(drops)
		drops.Away()
		h.refused("conflict", host.Start())
		drops.enters(id)
		h.must(host.Start())
	})
}

func (p *person) returned() string {
	var texts []string
	for _, m := range p.all("recent_chat") {
		for _, line := range m.Lines {
			texts = append(texts, line.Text)
		}
	}
	return strings.Join(texts, " ")
}

func TestChatComesBackOnlyToThoseWhoCouldReadIt(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b, c, early, late, idler := h.guest(), h.guest(), h.guest(), h.guest(), h.guest(), h.guest()
		id, err := a.Create(newRoom{Game: "turns", TurnSeconds: daySeconds})
		h.must(err)
		watch := func(p *person) {
			_, err := p.Watch(door{RoomID: id})
			h.must(err)
		}
		watch(early)
		h.must(a.say("", "alone"))
		b.enters(id).Disconnect()
		c.enters(id)
		h.must(a.say("", "open"))
		h.must(early.say("", "psst"))
		watch(late)
		h.must(idler.say("", "hall"))
		for range 120 { // which must not push the others' lines out
			h.must(a.say("first two", "secret"))
		}
		h.must(c.say("", "last"))
		newcomer := h.guest()
		h.restart()
		secrets := strings.Repeat("secret ", 99)
		for p, want := range map[*person]string{
			a: secrets + "last", b: secrets + "last", c: "open last", early: "alone open psst last", late: "last", idler: "hall", newcomer: "",
		} {
			if got := h.connect(p).returned(); got != want {
				t.Errorf("%q came back, not %q", got, want)
			}
		}
		c = h.connect(c)
		c.Away()
		if got := h.connect(c).enters(id).returned(); got != "hall open last" {
			t.Errorf("in the hall and on joining, %q came back", got)
		}
	})
}

func TestAnOperatorsWordsReachWhoeverWasOffline(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		kicked, closedOut, banned := h.guest(), h.guest(), h.guest()
		id := closedOut.invite(day, kicked, banned)
		kicked.Away()
		kicked.Disconnect()
		closedOut.Disconnect()
		by := wire.Moderation{By: "Root", Reason: "too loud"}
		h.must(h.Announce("old news", "Root"))
		h.pass(day + time.Hour)
		h.must(h.Ban(banned.id, true, by))
		h.must(h.Kick(kicked.id, id, by))
		h.must(h.CloseRoom(id, by))
		h.must(h.Announce("back soon", "Root"))
		h.restart()

		_, refusal := h.Authenticate(banned.token)
		if told := banned.last("notice"); told.Text != "The operator Root banned you: too loud" || refusal.Error() != told.Text {
			t.Errorf("the banned user was told %q, and then %q", told.Text, refusal)
		}
		for p, kind := range map[*person]string{kicked: "kicked", closedOut: "closed"} {
			p = h.connect(p)
			notices := p.all("notice")
			if len(notices) != 2 || notices[0].Kind != kind || notices[0].By != "Root" || !strings.HasSuffix(notices[0].Text, ": too loud") || notices[1].Text != "back soon" {
				t.Fatalf("%+v", notices)
			}
			for dismissed, notice := range notices {
				p = h.connect(p)
				if len(p.all("notice")) != 2-dismissed {
					t.Errorf("with %d dismissed: %+v", dismissed, p.all("notice"))
				}
				h.must(p.ask(wire.DismissRequest{NoticeID: notice.NoticeID}))
			}
			if again := h.connect(p).all("notice"); len(again) != 0 {
				t.Errorf("%+v", again)
			}
		}
	})
}

func TestAnOperatorFindsRoomsAndUsers(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		a, b := h.guest(), h.guest()
		_, err := h.Rename(h.caller(a.token), "Zoë")
		h.must(err)
		id := h.gather(newRoom{Name: "Friday Night", Private: true}, a)
		h.gather(newRoom{}, b)
		for _, search := range []string{id, a.id, "ZOË", "friday n", strings.ToLower(a.last("room").Room.Code)} {
			if page, _ := h.AllRooms(wire.RoomQuery{Search: search}); len(page.Rooms) != 1 || page.Rooms[0].ID != id {
				t.Errorf("%q finds %+v", search, page.Rooms)
			}
		}
		users, err := h.Users("#"+b.id[len(b.id)-6:], store.Page{})
		h.must(err)
		if len(users) != 1 || users[0].ID != b.id {
			t.Errorf("%+v", users)
		}
	})
}

func TestQuickMatchResumesAfterAReconnectOrARestart(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		back, gone := h.guest(), h.guest()
		h.must(back.Queue("pick", 3))
		h.must(gone.Queue("pick", 3))
		back.Disconnect()
		h.pass(4 * time.Minute)
		back = h.connect(back)
		h.restart()
		back = h.connect(back)
		if back.last("welcome").Queue != "pick" {
			t.Fatal("the wait was lost")
		}
		h.must(h.guest().Queue("pick", 3))
		h.pass(6 * time.Minute)
		gone = h.connect(gone)
		if gone.last("welcome").Queue != "" || gone.last("notice").Kind != "queue_expired" || back.where().RoomID != "" {
			t.Fatal("a wait outlasted five minutes offline")
		}
		h.must(gone.Queue("pick", 3))
		if back.last("room").Room.State != wire.Playing {
			t.Error("the resumed wait led to no game")
		}
	})
}

func TestKicksOutlastARestartAndHitWhomTheyName(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		host, player, next, watcher := h.guest(), h.guest(), h.guest(), h.guest()
		id := h.gather(newRoom{}, host, player, next)
		kick := wire.Occupant{Seat: 2, Name: host.last("room").Room.Seats[1].Name}
		h.must(host.ask(wire.KickRequest{Occupant: kick}))
		h.refused("conflict", host.ask(wire.KickRequest{Occupant: kick}))
		_, err := watcher.Watch(door{RoomID: id})
		h.must(err)
		h.must(h.Kick(watcher.id, "", wire.Moderation{}))
		h.restart()
		for _, p := range []*person{player, watcher} {
			_, err = h.connect(p).Join(door{RoomID: id})
			h.refused("forbidden", err)
		}
	})
}

func TestAWrongPasswordReadsUnlikeNone(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		id, visitor := h.gather(newRoom{Password: "sesame"}, h.guest()), h.guest()
		_, none := visitor.Join(door{RoomID: id})
		_, wrong := visitor.Join(door{RoomID: id, Password: "barley"})
		h.refused("wrong_password", none)
		h.refused("wrong_password", wrong)
		if none.Error() == wrong.Error() {
			t.Error("both say:", none)
		}
	})
}
