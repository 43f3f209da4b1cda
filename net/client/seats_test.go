package client_test

import (
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/net/client"
)

func TestAReturnBringsTheListTheChatAndWhatWasMissed(t *testing.T) {
	hall, ctx := halltest.Embed(t, "", nil), patient(t)
	s := at(t, hall.URL)
	grant, err := s.Guest(ctx, "Ann")
	check(t, err)
	ann, bo := connect(t, s, grant.Token, hasty), hall.Guest("Bo")
	roomID, err := ann.Create(ctx, "gomoku", client.Fields{"turn_seconds": 3600})
	check(t, err)
	bo.OK("join", halltest.Object{"room_id": roomID})
	check(t, ann.Until(ctx, func() bool { return len(ann.Asks) > 0 }))
	check(t, ann.Chat(ctx, "", "mine"))
	check(t, ann.Answer(ctx, ann.Asks[0].ID, client.Cell{X: 1, Y: 1}))
	check(t, ann.Away(ctx))
	check(t, ann.Until(ctx, func() bool { return ann.Room == nil }))
	time.Sleep(50 * time.Millisecond) // so that his move comes later on any clock
	bo.Answer(halltest.Object{"x": 2, "y": 2})
	bo.OK("chat", halltest.Object{"text": "yours"})

	mine, err := ann.MyGames(ctx)
	check(t, err)
	if len(mine.Games) != 1 || !mine.Games[0].YourTurn || *mine.Games[0].RemainingMS < 3_000_000 {
		t.Fatalf("%+v", mine)
	}
	check(t, ann.Return(ctx, roomID))
	check(t, ann.Until(ctx, func() bool { return ann.View != nil && len(ann.Lines) > 0 }))
	steps, err := ann.Recap(ctx, ann.Room.GameID, *ann.SeenUntil)
	check(t, err)
	if len(steps) != 2 || steps[0].View == nil || len(steps[1].Patch) == 0 {
		t.Errorf("the recap is %s", render(steps))
	}
	ann.Reconnect()
	await(t, ann, "recent_chat")
	if len(ann.Lines) != 2 || ann.Lines[1].Text != "yours" {
		t.Errorf("the chat is %+v", ann.Lines)
	}
}
