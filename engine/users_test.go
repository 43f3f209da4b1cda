package engine_test

import (
	"context"
	"errors"
	"testing"
	"testing/fstest"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

func (h *rig) caller(token string) engine.Caller {
	h.t.Helper()
	caller, err := h.Authenticate(token)
	h.must(err)
	return caller
}

func TestGuestUpgradesAndKeepsTheirHistory(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		guest := h.guest()
		h.play(newRoom{}, "1", guest, h.guest())
		caller := h.caller(guest.token)
		_, err := h.Register("Zoë 李", "correct horse", &caller)
		h.must(err)
		_, err = h.Register("Other", "correct horse", &caller)
		h.refused("invalid", err)

		grant, err := h.Login("ZOE\u0308  李", "correct horse")
		h.must(err)
		if grant.User.ID != guest.id || grant.User.Guest || guest.standing().Wins != 1 {
			t.Errorf("%+v", grant.User)
		}
		_, wrongPassword := h.Login("Zoë 李", "wrong horse")
		_, wrongName := h.Login("nobody", "correct horse")
		h.refused("unauthorized", wrongPassword)
		if wrongName.Error() != wrongPassword.Error() {
			t.Errorf("%v, but %v", wrongName, wrongPassword)
		}
		for _, same := range []string{"zoë 李", "Ｚｏë 李", "Zo\u200bë 李"} {
			_, err = h.Guest(same)
			h.refused("name_taken", err)
			_, err = h.Rename(h.caller(h.guest().token), same)
			h.refused("name_taken", err)
		}
	})
}

func TestTokensExpireAndAreRevoked(t *testing.T) {
	lifetime := func(c *engine.Config) { c.Hall.TokenLifetime = 30 * time.Hour }
	inHall(t, lifetime, func(h *rig) {
		login := func(password string) *person {
			grant, err := h.Login("owner", password)
			h.must(err)
			return h.connect(&person{id: grant.User.ID, token: grant.Token})
		}
		signedOut := func(p *person) {
			t.Helper()
			_, err := h.Authenticate(p.token)
			h.refused("unauthorized", err)
			if p.closed == nil || *p.closed != online.SignedOut {
				t.Fatal("the connection outlived its token")
			}
		}
		kept, err := h.Register("owner", "first password", nil)
		h.must(err)
		thief := login("first password")
		h.refused("wrong_password", h.ChangePassword(h.caller(kept.Token), "guess", "second password"))
		h.must(h.ChangePassword(h.caller(kept.Token), "first password", "second password"))
		signedOut(thief)

		phone := login("second password")
		h.must(h.Logout(h.caller(phone.token), false))
		signedOut(phone)

		unused := h.guest()
		unused.Disconnect()
		for range 3 {
			h.pass(20 * time.Hour)
			h.caller(kept.Token) // use keeps it alive
		}
		_, err = h.Authenticate(unused.token)
		h.refused("unauthorized", err)
		_, err = h.Profile(unused.id)
		h.refused("not_found", err)

		laptop := login("second password")
		h.must(h.Logout(h.caller(kept.Token), true))
		signedOut(laptop)
	})
}

func TestBanPutsAUserOutAndKeepsThemOut(t *testing.T) {
	inHall(t, nil, func(h *rig) {
		troll, other := h.guest(), h.guest()
		h.gather(newRoom{}, troll, other)
		h.must(h.Ban(troll.id, true, wire.Moderation{}))
		if *troll.closed != online.Banned || troll.where() != (wire.Whereabouts{}) || len(other.last("room").Room.Seats) != 1 {
			t.Error("the banned user is still there")
		}
		_, err := h.Connect(troll.token, troll)
		h.refused("banned", err)
		h.must(h.Ban(troll.id, false, wire.Moderation{}))
		h.connect(troll)
	})
}

func TestFinishedGamesExpireOnlyUnderARetention(t *testing.T) {
	for retention, want := range map[time.Duration]int{0: 2, 24 * time.Hour: 1} {
		inHall(t, func(c *engine.Config) { c.Hall.Retention = retention }, func(h *rig) {
			a, b := h.guest(), h.guest()
			h.play(newRoom{}, "1", a, b)
			h.gather(newRoom{}, a, b)
			h.must(a.Start())
			h.pass(48 * time.Hour)
			h.restart()
			games, err := h.RecordedGames("", store.Page{})
			h.must(err)
			if len(games) != want || a.standing().Wins != 1 {
				t.Errorf("with a retention of %v: %+v", retention, games)
			}
			h.connect(a).answer("1")
		})
	}
}

func TestHostFunctionsWakesAndResults(t *testing.T) {
	type order struct{ Seat, Coins int }
	var results chan engine.Result
	embed := func(c *engine.Config) {
		c.Games = bundle.FS(fstest.MapFS{"pick/game.lua": {Data: []byte(`return { players = 2, play = function(room)
			local paid = room:call("pay", { seat = room.players[2], coins = 5 })
			local _, refused = room:call("pay", {})
			local _, misfit = room:call("pay", { coins = "many" })
			local _, unknown = room:call("steal")
			return { winners = { room.players[room:wait("verdict").seat] }, calls = { paid, refused, misfit:sub(1, 24), unknown } }
		end }`)}})
		c.Functions = map[string]engine.Function{"pay": engine.Func(func(_ context.Context, call engine.Call, o order) (string, error) {
			if o.Coins == 0 {
				return "", errors.New("nothing to pay")
			}
			return call.Users[o.Seat-1], nil
		})}
	}
	inHall(t, func(c *engine.Config) {
		embed(c)
		results = make(chan engine.Result, 2)
		c.OnResult = func(r engine.Result) { results <- r }
	}, func(h *rig) {
		a, b := h.guest(), h.guest()
		id := h.gather(newRoom{}, a, b)
		h.must(a.Start())
		h.pass(time.Second)
		h.restart()
		for _, name := range []string{"something else", "verdict"} {
			woke, err := h.Wake(h.t.Context(), id, name, map[string]int{"seat": 2})
			h.must(err)
			if woke != (name == "verdict") {
				t.Errorf("waking %s gave %v", name, woke)
			}
		}
		result := <-results
		want := `{"calls":["` + b.id + `","nothing to pay","the arguments do not fit","there is no host function named \"steal\""],"winners":[2]}`
		if result.RoomID != id || result.Users[result.Winners[0]-1] != b.id || string(result.Data) != want {
			t.Errorf("%+v %s", result, result.Data)
		}
		h.restart()
		h.connect(a).last("step")
		if len(results) != 0 {
			t.Error("the result was reported again")
		}
	})
}
