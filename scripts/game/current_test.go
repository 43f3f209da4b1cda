package game_test

import (
	"testing"

	"github.com/moonhall/moonhall/scripts/game"
)

const shrinkingHand = `local hand = { { n = 1 }, { n = 2 }, { n = 3 } }
room:on("steal", function() table.remove(hand, 1) end)
room:on("idle", function() end)
room.public.n = a:ask(function() return { name = "play", choices = hand, bot = function() return hand[2] end } end).n
room:wait("ever")`

func TestAnAskThatChangesGetsANewID(t *testing.T) {
	tb := begin(t, shrinkingHand)
	id := tb.clients[1].Asks[0]["id"].(string)
	tb.must(`{"seat":2,"act":"idle"}`)
	if _, open := tb.Game.FindAsk(1, id); !open {
		t.Error("an ask that looks the same lost its id")
	}
	tb.must(`{"seat":2,"act":"steal"}`)
	if _, open := tb.Game.FindAsk(1, id); open {
		t.Error("an answer by position would now take another card")
	}
}

func TestABotThinksAgainWhenItsAskChanges(t *testing.T) {
	tb := beginByHand(t, shrinkingHand)
	tb.must(`{"seat":1,"leave":true}`)
	thought := tb.Game.BeginThought(tb.Game.Next())
	tb.must(`{"seat":2,"act":"steal"}`)
	thought.Run(func() bool { return true })
	if _, wanted := tb.Game.EndThought(thought, tb.Now()); wanted || tb.Game.Next().Kind != game.BotTurn {
		t.Error("the answer to the older ask was kept")
	}
}
