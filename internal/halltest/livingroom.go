package halltest

import (
	"fmt"
	"strings"
	"testing"
)

// PartyGame is for PlayInALivingRoom, as party/game.lua. The first seat draws a secret for the
// last, and then another. The last seat ends the game, but only if a person plays it.
const PartyGame = `return { players = { min = 2, max = 3 }, late_join = true, play = function(room)
	local first, last = room.players[1], room.players[#room.players]
	room:on("join", function(p) room.public.joined = p.name .. " " .. tostring(p.bot) end)
	room:on("win", { players = { last } }, function(p) room:finish({ winners = { p }, reason = p.name .. " came late" }) end)
	for _, p in ipairs(room.players) do p.private.card = "SECRET of seat " .. p.seat end
	last.private.draw = "SECRET mucked"
	first:ask({ name = "deal", choices = { 1 }, timeout = false })
	last.private.draw = "SECRET kept"
	room:wait("ever")
end }`

// PlayInALivingRoom takes a display, a phone and a latecomer through PartyGame. They connect to the halls
// in turn. restart stops a server without warning, and returns the hall that all come back to.
func PlayInALivingRoom(t *testing.T, restart func() Hall, halls ...Hall) {
	guests := 0
	guest := func(name string) *Client {
		guests++
		return halls[guests%len(halls)].Guest(name)
	}
	tv, ann, bo, cy := guest("TV"), guest("Ann"), guest("Bo"), guest("Cy")
	tv.OK("create", Object{"game": "party", "display": true})
	door := Object{"code": strings.ToLower(tv.Room.Code)}
	ann.OK("join", door)
	ann.OK("add_bot", nil)
	tv.OK("add_bot", nil)
	ann.OK("start", nil)
	ann.Answer(1)

	cy.OK("join", door)
	cy.OK("leave", nil)
	cy.Refused("conflict", "join", door) // with another bot still there
	bo.OK("watch", door)
	bo.OK("join", door)
	tv.Until("the rules hear of Bo", func() bool { return tv.Public()["joined"] == "Bo false" })
	bo.Until("the seat's view", func() bool { return strings.Contains(bo.Transcript(), "SECRET kept") })
	before := map[*Client]string{tv: tv.Transcript(), bo: bo.Transcript()}

	hall := restart()
	tvAgain, boAgain := hall.Resume(tv.User), hall.Resume(bo.User)
	ann = hall.Resume(ann.User)
	boAgain.OK("act", Object{"name": "win"})
	tvAgain.AwaitState("finished")
	replayPath := "/api/replays/" + ann.Room.GameID
	replay := hall.HTTP("GET", replayPath, bo.Token, nil).Body
	history := hall.HTTP("GET", "/api/users/"+bo.ID+"/history", bo.Token, nil).Body
	ann.AwaitState("finished")
	boAgain.AwaitState("finished")
	ann.OK("rematch", nil)
	boAgain.AwaitState("playing") // without having asked

	hall.HTTP("POST", "/api/delete", bo.Token, Object{})
	for _, check := range []struct {
		what, text string
		has, lacks []string
	}{
		{"the display's messages", before[tv] + tvAgain.Transcript(), []string{"Bo came late", `"display":"` + tv.ID}, []string{"SECRET", `"rated":true`}},
		{"the latecomer's", before[bo], []string{"of seat 3"}, []string{"mucked", "of seat 1", "of seat 2"}},
		{"their replay", replay, []string{"SECRET kept"}, []string{"mucked", "of seat 1", "of seat 2"}},
		{"their history", history, []string{`{"name":"Bo","user_id":"` + bo.ID + `"}`, `"outcome":"win"`, `"rated":false`}, []string{"Bot 2"}},
		{"a replay after their deletion", hall.HTTP("GET", replayPath, ann.Token, nil).Body, []string{"Deleted player came late"}, []string{`"Bo"`, `"Bo `, bo.ID}},
	} {
		for _, wanted := range check.has {
			if !strings.Contains(check.text, wanted) {
				t.Errorf("%s: no %q in %s", check.what, wanted, check.text)
			}
		}
		for _, secret := range check.lacks {
			if strings.Contains(check.text, secret) {
				t.Errorf("%s: %q in %s", check.what, secret, check.text)
			}
		}
	}
	if seats := fmt.Sprint(tvAgain.You, boAgain.You, ann.Room.Host); seats != "[] [1] 2" {
		t.Errorf("in the rematch, the display's seats, the latecomer's and the host's are %s", seats)
	}
}
