package tests

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/moonhall/moonhall/internal/halltest"
)

func setLimit(t *testing.T, server *halltest.Process, resource int, value uint64) {
	if err := unix.Prlimit(server.PID(), resource, &unix.Rlimit{Cur: value, Max: unix.RLIM_INFINITY}, nil); err != nil {
		t.Fatal(err)
	}
}

func TestFullDiskPausesPlayAndLosesNothing(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	players, bystander := server.Table(2, tallyRoom), server.Guest("bystander")
	count(players, 1, 4)
	health := func() int { return server.HTTP("GET", "/healthz", "", nil).Status }

	setLimit(t, server, unix.RLIMIT_FSIZE, 1) // no write to a file succeeds
	created, _ := bystander.Post("create", tallyRoom)
	server.AwaitLog("cannot store the hall")
	ask := players[0].Ask().ID
	for range 2 {
		players[0].Refused("unavailable", "answer", object{"ask": ask, "value": 100})
	}
	server.AwaitLog("play is paused")
	players[1].Refused("unavailable", "leave", nil)
	if refused := server.HTTP("POST", "/api/guest", "", object{"name": "late"}); refused.Status != 503 {
		t.Errorf("a sign-up got %d %s", refused.Status, refused.Body)
	}
	if health() != 503 || players[1].Public()["score"] != 10.0 {
		t.Errorf("health is %d, and the view %v", health(), players[1].View)
	}

	setLimit(t, server, unix.RLIMIT_FSIZE, unix.RLIM_INFINITY)
	halltest.Eventually(t, "the server is healthy", func() bool { return health() == 200 })
	if reply := bystander.Await("ok"); reply.ID != created || players[0].Ask().ID != ask {
		t.Error("the room was not made, or the ask has changed")
	}
	count(players, 5, 6)
	server.Kill()
	server.Restart()
	awaitScore(server.Resume(players[1].User), 21)
}

func TestRunawayRulesEndOnlyTheirOwnRoom(t *testing.T) {
	runaways := map[string]string{
		"loop":            `while true do end`,
		"loop_pcall":      `while true do pcall(function() while true do end end) end`,
		"loop_coroutine":  `while true do coroutine.resume(coroutine.create(function() while true do end end)) end`,
		"loop_in_file":    `require("spin")`,
		"recursion":       `local function f() return 1 + f() end f()`,
		"doubling":        `local s = "x" while true do s = s .. s end`,
		"rep":             `local s = ("x"):rep(2^33)`,
		"concat":          `local t, s = {}, ("x"):rep(2^20) for i = 1, 5000 do t[i] = s end table.concat(t)`,
		"pattern":         `local _ = ("a"):rep(60):match(("a*"):rep(30) .. "b")`,
		"coroutines":      `local t = {} while true do local c = coroutine.wrap(function() coroutine.yield() end) c() t[#t + 1] = c end`,
		"branches":        `local function f() room:together(f, f) end f()`,
		"events":          `while true do room:send("tick", { 1, 2, 3 }) end`,
		"growing_table":   `local t = {} while true do for i = 1, 20000 do t[#t + 1] = { i } end room:delay(0) end`,
		"growing_strings": `local t = {} while true do t[#t + 1] = ("x"):rep(2^20) .. #t room:delay(0) end`,
		"wide_view":       `local t = {} for i = 1, 30 do t = { t, t } end room.public.t = t room:wait("never")`,
		"delay_zero":      `while true do room:delay(0) end`,
	}
	games := newTally(t)
	for name, code := range runaways {
		halltest.Write(t, games.path+"/"+name+"/game.lua", "return { players = 1, play = function(room)\n"+code+"\nend }")
		halltest.Write(t, games.path+"/"+name+"/spin.lua", "\nwhile true do end")
	}
	halltest.Write(t, games.path+"/loop_at_load/game.lua", "\nwhile true do end")
	server := halltest.Start(t, "serve", games.path)
	setLimit(t, server, unix.RLIMIT_DATA, 1<<30)
	server.AwaitLog(`game=loop_at_load error="game.lua:2:`)

	bystanders, moves := server.Table(2, tallyRoom), 0
	for name := range runaways {
		player := server.Guest(name)
		player.OK("create", object{"game": name})
		player.OK("start", nil)
		moves++
		count(bystanders, moves, moves)
		if told := player.Await("error"); told.Code != "game_failed" || strings.Contains(player.Transcript(), ".lua") {
			t.Errorf("%s: %s", name, told.Raw)
		}
		server.AwaitLog(fmt.Sprintf("game=%s id=%s", name, player.Room.GameID))
		if !regexp.MustCompile(player.Room.GameID + ` step=\d+ error="(game|spin).lua:2: .*limit`).MatchString(server.Log()) {
			t.Errorf("%s: the log names no limit at line 2", name)
		}
	}
}
