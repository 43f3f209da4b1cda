package engine_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

func TestABanThatWasLiftedLongAfterSaysWhatItCost(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		rival, one, two, waiting, kicked := h.guest(), h.guest(), h.guest(), h.guest(), h.guest()
		for _, p := range []*person{one, two, two} {
			rival.invite(day, p)
		}
		roomID := rival.invite(day, kicked)
		waiting.invite(day)
		by := wire.Moderation{By: "Root", Reason: "an engine"}
		costs := map[*person]string{
			one: "forfeited your seat in a game of “Turns”", two: "forfeited your seats in 2 games", waiting: "ended your wait for a game",
		}
		rival.Disconnect()
		for p := range costs {
			p.Disconnect()
			h.must(h.Ban(p.id, true, by))
		}
		h.must(h.Kick(kicked.id, roomID, by))
		h.restart()
		h.pass(30 * day)
		for range 25 { // more than come with a welcome
			h.must(h.Announce("news", "Root"))
		}
		for p, cost := range costs {
			h.must(h.Ban(p.id, false, by))
			told, want := h.connect(p).all("notice")[0], "The operator Root banned you, which "+cost+": an engine"
			if told.Text != want || told.Kind != "forfeited" {
				t.Errorf("they were told %q, not %q", told.Text, want)
			}
			if chinese := lang.Message("zh", want); !strings.HasPrefix(chinese, "运营者 Root 曾封禁你") {
				t.Error(chinese)
			}
		}
		history, err := h.History(h.caller(rival.token), rival.id, store.Page{})
		h.must(err)
		for _, played := range history {
			replay, err := h.Replay(context.Background(), h.caller(rival.token), played.ID)
			h.must(err)
			if last := string(replay.Steps[len(replay.Steps)-1]); !strings.Contains(last, "was removed by an operator") {
				t.Errorf("the replay ends in %s", last)
			}
		}
		if len(history) != 4 {
			t.Errorf("%d games have ended", len(history))
		}
	})
}

func TestAConnectionThatPassesThroughARoomHasNotSeenIt(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b := h.guest(), h.guest()
		id := a.invite(day, b)
		b.Disconnect()
		h.pass(time.Hour)
		a.answer("0")
		h.pass(time.Hour)
		b = h.connect(b)
		h.refused("invalid", b.ask(wire.AwayRequest{UnseenMS: -1}))
		h.must(b.ask(wire.AwayRequest{UnseenMS: b.last("room").UnseenMS}))
		h.restart()
		if !b.mine().Games[0].Unseen {
			t.Error("the end counts as seen")
		}
		if unseen := h.connect(b).enters(id).last("room").UnseenMS; unseen != (2 * time.Hour).Milliseconds() {
			t.Errorf("unseen for %d ms", unseen)
		}
	})
}

func TestEnteringARoomSaysThatItEndsAQuickMatchAndKeepsTheHallsChat(t *testing.T) {
	inHall(t, withTurns, func(h *rig) {
		a, b, idler := h.guest(), h.guest(), h.guest()
		h.must(idler.say("", "before"))
		id := a.invite(day, b)
		h.must(idler.say("", "meanwhile"))
		a.Away()
		h.must(a.Queue("pick", 2))
		if got := a.returned(); got != "before meanwhile" {
			t.Errorf("%q came back", got)
		}
		const want = "You have entered a room, so you no longer wait for a game of "
		if told := a.enters(id).last("notice").Text; !strings.HasPrefix(told, want) || lang.Message("zh", told) == told {
			t.Errorf("they were told %q", told)
		}
		h.must(b.Leave())
		if got := b.returned(); got != "before meanwhile" {
			t.Errorf("after leaving, %q came back", got)
		}
		h.must(b.Queue("pick", 2))
		h.must(idler.Queue("pick", 2))
		if told := slices.Concat(b.all("notice"), idler.all("notice")); len(told) > 0 {
			t.Errorf("a match came with %+v", told)
		}
	})
}
