package engine_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// In rounds, each player speaks twice, and then the first has won.
const rounds = `return { players = { min = 2, max = 4 }, daily = true, play = function(room)
	for round = 1, 2 do
		for _, p in ipairs(room.players) do p:ask({ name = "say", text = { max = 9 }, timeout = false }) end
	end
	return { winners = { room.players[1] } }
end }`

func inRounds(t *testing.T, test func(h *rig)) {
	inHall(t, withRules(rounds, func(*engine.Config) {}), test)
}

func (h *rig) backup() string {
	h.pass(0)
	path := filepath.Join(h.t.TempDir(), "backup.db")
	h.must(store.Backup(h.config.Data, path))
	return path
}

func (h *rig) restore(backup string) store.Restored {
	h.t.Helper()
	h.must(h.Close())
	h.pass(time.Millisecond) // the store that is kept is named by the time
	done, err := store.Restore(backup, h.config.Data)
	h.must(err)
	h.open()
	h.pass(0)
	return done
}

// table starts a game of rounds, and plays its first.
func (h *rig) table(people ...*person) (_ []*person, gameID string) {
	h.gather(newRoom{}, people...)
	h.must(people[0].Start())
	speak(people...)
	return people, people[0].last("room").Room.GameID
}

func speak(people ...*person) {
	for _, p := range people {
		p.answer(`"word"`)
	}
}

func (p *person) lastPlayed() store.Played {
	p.h.t.Helper()
	history, err := p.h.Store().History(p.id, true, store.Page{Limit: 1})
	p.h.must(err)
	if len(history) == 0 {
		p.h.t.Fatal("the history is empty")
	}
	return history[0]
}

func (p *person) told(kind string) bool {
	return slices.ContainsFunc(p.all("notice"), func(m message) bool { return m.Kind == kind && !strings.Contains(lang.Message("zh", m.Text), " the ") })
}

func TestARestoreUnratesTheGamesThatGoBackAndNoOthers(t *testing.T) {
	inRounds(t, func(h *rig) {
		moved, movedID := h.table(h.guest(), h.guest())
		still, _ := h.table(h.guest(), h.guest())
		backup := h.backup()
		speak(moved[0])
		still[1].Disconnect()
		if done := h.restore(backup); !slices.Equal(done.WentBack, []string{movedID}) {
			t.Errorf("%+v", done)
		}
		h.pass(time.Minute)
		h.restart() // the word waits for them
		watcher := h.guest()
		_, err := watcher.Watch(door{RoomID: moved[0].last("room").Room.ID})
		h.must(err)
		if !watcher.last("room").Room.WentBack {
			t.Error("a watcher cannot see that it went back")
		}
		for wentBack, people := range map[bool][]*person{true: moved, false: still} {
			people = []*person{h.connect(people[0]), h.connect(people[1])}
			speak(people...)
			for _, p := range people {
				played := p.lastPlayed()
				if p.told("went_back") != wentBack || p.last("room").Room.Rated == wentBack || played.Rated == wentBack || (played.RatingChange == 0) != wentBack {
					t.Errorf("went back: %v; told: %v; %+v", wentBack, p.told("went_back"), played)
				}
			}
			h.must(errors.Join(people[0].Rematch(), people[1].Rematch()))
			if room := people[0].last("room").Room; room.WentBack || !room.Rated {
				t.Errorf("the next game is marked too: %+v", room)
			}
		}
	})
}

func TestARestoreLetsNoLoserOff(t *testing.T) {
	inRounds(t, func(h *rig) {
		ended, endedID := h.table(h.guest(), h.guest())
		left, _ := h.table(h.guest(), h.guest(), h.guest())
		later, unfinished := []*person{h.guest(), h.guest()}, []*person{h.guest(), h.guest(), h.guest()}
		backup := h.backup()
		speak(ended...)
		newcomer := h.guest()
		h.table(newcomer, later[0], later[1])
		speak(newcomer, later[0], later[1])
		_, lostID := h.table(unfinished...)
		h.must(unfinished[2].Leave())
		h.must(left[0].Leave())
		h.pass(0)
		accounts := func() (all string) {
			for _, p := range slices.Concat(ended, later) {
				all += fmt.Sprintf("%+v %+v\n", p.lastPlayed(), p.standing())
			}
			return all
		}
		before := accounts()

		done := h.restore(backup)
		if done.Results != 2 || !slices.Equal(done.Lost, []string{lostID}) || accounts() != before {
			t.Errorf("%+v\n%s\nhave become\n%s", done, before, accounts())
		}
		if room := h.connect(ended[1]).last("room").Room; room.State != wire.Finished || winnersOf(t, room.Result)[0] != 1 {
			t.Errorf("%+v", room)
		}
		_, err := h.Replay(h.t.Context(), engine.Caller{}, endedID)
		h.must(err)
		if unfinished[2].lastPlayed().Outcome != store.Loss || unfinished[0].lastPlayed().Outcome != "" || !h.connect(unfinished[0]).told("lost") {
			t.Errorf("%+v", unfinished[2].lastPlayed())
		}
		staying := []*person{h.connect(left[1]), h.connect(left[2])}
		h.pass(time.Minute) // in which a bot speaks for the leaver
		speak(staying...)
		if played := left[0].lastPlayed(); played.Outcome != store.Loss || played.RatingChange >= 0 {
			t.Errorf("%+v", played)
		}
	})
}

func TestARestoreKeepsWhatWasDoneToUsers(t *testing.T) {
	inRounds(t, func(h *rig) {
		const old, changed = "the old password", "the new password"
		caller := func(token string) engine.Caller {
			found, err := h.Authenticate(token)
			h.must(err)
			return found
		}
		account, err := h.Register("Ann", old, nil)
		h.must(err)
		deleted, banned, pardoned, signedOut, demoted := h.guest(), h.guest(), h.guest(), h.guest(), h.guest()
		h.must(h.Ban(pardoned.id, true, wire.Moderation{}))
		h.must(h.Store().SetAdmin(demoted.id, true))
		_, err = banned.Create(newRoom{Game: "pick", TurnSeconds: 86400})
		h.must(err)
		cheats, cheatedID := h.table(h.guest(), h.guest())
		speak(cheats...)
		backup := h.backup()

		h.must(h.Store().VoidGame(cheatedID, wire.Moderation{}))
		h.must(h.Delete(caller(deleted.token), ""))
		h.must(h.Ban(banned.id, true, wire.Moderation{}))
		h.must(h.Ban(pardoned.id, false, wire.Moderation{}))
		h.must(h.Logout(caller(signedOut.token), true))
		h.must(h.Store().SetAdmin(demoted.id, false))
		h.must(h.ChangePassword(caller(account.Token), old, changed))

		done := h.restore(backup)
		if counts := [...]int{done.Deletions, done.Bans, done.Admins, done.Passwords, done.Voided}; counts != [...]int{1, 2, 1, 1, 1} || done.EndedTokens == 0 {
			t.Errorf("%+v", done)
		}
		for i, p := range []*person{deleted, banned, signedOut} {
			if _, err := h.Authenticate(p.token); err == nil {
				t.Errorf("token %d works", i)
			}
		}
		if _, err := h.Store().User(deleted.id); err == nil || caller(pardoned.token).Banned || caller(demoted.token).Admin || banned.where().Seats > 0 {
			t.Error("a deletion, a pardon, a demotion or a ban is undone")
		}
		if standings, err := h.Store().Standings(cheats[0].id); err != nil || len(standings) > 0 || !cheats[0].lastPlayed().Voided {
			t.Error("a voided result counts again: ", standings, err)
		}
		if _, err := h.Login("Ann", old); err == nil {
			t.Error("the old password works")
		}
		_, err = h.Login("Ann", changed)
		h.must(err)
	})
}

func TestARestoreKeepsThoseWhoSignedUpSince(t *testing.T) {
	inRounds(t, func(h *rig) {
		const password, heirs = "the first password", "the second password"
		first, err := h.Register("Ann", password, nil)
		h.must(err)
		loser := h.guest()
		backup := h.backup()
		caller, err := h.Authenticate(first.Token)
		h.must(err)
		h.must(h.Delete(caller, password))
		_, err = h.Register("Ann", heirs, nil)
		h.must(err)
		winner, other := h.guest(), h.guest()
		for _, opponent := range []*person{loser, other} {
			h.table(winner, opponent)
			speak(winner, opponent)
			h.must(errors.Join(winner.Leave(), opponent.Leave()))
		}
		h.pass(0)
		accounts := func() string {
			return fmt.Sprint(winner.standing(), loser.standing(), other.standing(), other.lastPlayed().ID)
		}
		before := accounts()

		if done := h.restore(backup); done.NewUsers != 3 || done.Results != 2 || accounts() != before {
			t.Errorf("%+v\n%s\nhas become\n%s", done, before, accounts())
		}
		_, err = h.Authenticate(winner.token)
		h.must(err)
		_, err = h.Login("Ann", heirs)
		h.must(err)
		if _, err := h.Register("Ann", password, nil); err == nil {
			t.Error("the name was free again")
		}
	})
}

func TestPlayersGetOneNoticeOfAVoidWithItsReason(t *testing.T) {
	inRounds(t, func(h *rig) {
		cheat, twice, once := h.guest(), h.guest(), h.guest()
		for _, opponent := range []*person{twice, twice, once} {
			h.table(cheat, opponent)
			speak(cheat, opponent)
			h.must(errors.Join(cheat.Leave(), opponent.Leave()))
		}
		_, err := h.VoidGamesOf(cheat.id, wire.Moderation{By: "Op", Reason: "引擎"})
		h.must(err)
		h.restart() // at which the server looks at its tasks
		h.pass(0)
		for want, p := range map[string]*person{"Op voided 2 of your games: 引擎": h.connect(twice), "Op voided your game of": h.connect(once)} {
			notices := slices.DeleteFunc(p.all("notice"), func(m message) bool { return m.Kind != "voided" })
			if len(notices) != 1 || !strings.Contains(notices[0].Text, want) || strings.Contains(lang.Message("zh", notices[0].Text), "voided") {
				t.Errorf("%+v", notices)
			}
		}
	})
}

func TestADailyPlayerIsToldThoughTheyComeAfterAWeek(t *testing.T) {
	inRounds(t, func(h *rig) {
		ann, bo := h.guest(), h.guest()
		id, err := ann.Create(newRoom{Game: "pick", SeatCount: 2, TurnSeconds: 14 * 86400})
		h.must(err)
		_, err = bo.Join(door{RoomID: id})
		h.must(err)
		backup := h.backup()
		speak(ann)
		h.restore(backup)
		h.pass(13 * 24 * time.Hour)
		if !h.connect(ann).told("went_back") {
			t.Error("the notice has expired")
		}
	})
}

func TestARestoreSucceedsOverADamagedStore(t *testing.T) {
	const pageBytes = 4096
	inRounds(t, func(h *rig) {
		people, id := h.table(h.guest(), h.guest())
		backup := h.backup()
		speak(people...)
		h.must(h.Ban(people[1].id, true, wire.Moderation{}))
		h.must(h.Close())
		whole, err := os.ReadFile(h.config.Data)
		h.must(err)
		// These hold the header, and the first tables: users, tokens, games, journal and players among them.
		for page := 0; page <= 24; page += 3 {
			damaged, path := slices.Clone(whole), filepath.Join(h.t.TempDir(), "damaged.db")
			clear(damaged[page*pageBytes:][:pageBytes])
			h.must(os.WriteFile(path, damaged, 0o600))
			done, err := store.Restore(backup, path)
			h.must(err)
			restored, err := store.Open(path)
			h.must(err)
			loser, err := restored.User(people[1].id)
			h.must(err)
			played, err := restored.Game(id)
			h.must(errors.Join(err, restored.Close()))
			saidSo := done.Unused != nil || len(done.DamagedTables) > 0
			if ended := played.State == game.Finished; !ended && played.Rated || !saidSo && (!ended || !loser.Banned) {
				t.Errorf("page %d: %+v gave %+v and %+v", page, done, played, loser)
			}
		}
	})
}

func TestNothingIsCarriedOverFromAStoreThatIsOlderThanTheBackup(t *testing.T) {
	inRounds(t, func(h *rig) {
		people := []*person{h.guest(), h.guest()}
		older := h.backup()
		h.table(people...)
		h.must(h.Store().SetAdmin(people[0].id, true))
		done, err := store.Restore(h.backup(), older)
		h.must(err)
		if done.Unused == nil {
			t.Errorf("%+v", done)
		}
		h.config.Data = older
		h.restart()
		if caller, err := h.Authenticate(people[0].token); err != nil || !caller.Admin || !h.connect(people[0]).told("went_back") {
			t.Error(caller, err)
		}
	})
}
