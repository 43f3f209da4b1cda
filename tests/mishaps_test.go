package tests

import (
	"database/sql"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func copyFile(t *testing.T, from, to string) { halltest.Write(t, to, read(t, from)) }

func TestACopyPutOverACrashedStoreIsServedWhole(t *testing.T) {
	for _, way := range []string{"cp of a backup", "cp of a stopped store", "a tool comes first", "restore"} {
		t.Run(way, func(t *testing.T) {
			server, backup := halltest.Start(t, "serve", newTally(t).path), filepath.Join(t.TempDir(), "backup.db")
			players := server.Table(2, tallyRoom)
			count(players, 1, 3)
			if way == "cp of a stopped store" {
				server.Stop()
				copyFile(t, server.Data, backup)
				server.Restart()
				players = resume(server, players)
			} else {
				command(t, true, "Copied", "backup", backup, "--data", server.Data)
			}
			count(players, 4, 9)
			if way == "restore" {
				command(t, false, "stop it first", "restore", backup, "--data", server.Data)
			}
			server.Kill()

			if way == "restore" {
				command(t, false, "not a database", "restore", "mishaps_test.go", "--data", server.Data)
				_, kept, _ := strings.Cut(command(t, true, "Restored", "restore", backup, "--data", server.Data), "kept as ")
				awaitScore(resume(halltest.Start(t, "serve", "--data", strings.TrimSpace(kept)), players)[0], 45)
			} else {
				copyFile(t, backup, server.Data)
				if way == "a tool comes first" {
					command(t, true, "playing", "replay", "--data", server.Data)
				}
			}
			server.Restart()
			players = resume(server, players)
			if score := players[0].Public()["score"]; score != 6.0 {
				t.Fatal("the score is ", score)
			}
			if way != "cp of a stopped store" { // of which nothing says that it is a copy
				expectWentBack(t, server, players[1])
			}
			count(players, 4, 4)
			server.Kill() // its own log is applied
			server.Restart()
			awaitScore(server.Resume(players[0].User), 10)
		})
	}
}

// expectWentBack is for a player who has just connected.
func expectWentBack(t *testing.T, server *halltest.Process, player *halltest.Client) {
	t.Helper()
	player.Until("the notice", func() bool {
		return strings.Contains(player.Transcript(), "has gone back to an earlier point. It is unrated.")
	})
	if player.Room.Rated {
		t.Error("the game is still rated")
	}
	server.AwaitLog("is unrated\" id=" + player.Room.GameID)
}

func expectHealth(t *testing.T, server *halltest.Process, want string) {
	t.Helper()
	if health := server.HTTP("GET", "/healthz", "", nil); !strings.HasPrefix(health.Body, want) {
		t.Error("/healthz says ", health.Body)
	}
}

const saysDamaged = "serving, but the store is damaged"

func TestAStoreOfAnOlderReleaseIsBackedUpAndRestoredBeforeAnUpgrade(t *testing.T) {
	folder := t.TempDir()
	copyFile(t, "testdata/format-1/store.sqlite", folder+"/old.db")
	command(t, true, "Copied", "backup", folder+"/backup.db", "--data", folder+"/old.db")
	command(t, true, "Restored", "restore", folder+"/backup.db", "--data", folder+"/new.db")
	command(t, false, "older release", "replay", "--data", folder+"/new.db")
}

func TestAStoreThatIsMovedWithItsLogKeepsItsLastMoves(t *testing.T) {
	first, second := halltest.Start(t, "serve", newTally(t).path), halltest.Start(t, "serve")
	players := first.Table(2, tallyRoom)
	count(players, 1, 3)
	first.Kill()
	second.Kill()
	copyFile(t, first.Data, second.Data)
	copyFile(t, first.Data+"-wal", second.Data+"-wal")
	second.Restart()
	awaitScore(second.Resume(players[0].User), 6)
}

func TestAJournalThatAKillLeftBesideABackupIsRolledBack(t *testing.T) {
	server, folder := halltest.Start(t, "serve", newTally(t).path), t.TempDir()
	players := server.Table(2, tallyRoom)
	count(players, 1, 3)
	command(t, true, "Copied", "backup", folder+"/backup.db", "--data", server.Data)

	// With so small a cache, the change reaches the file before it commits.
	db, _ := sql.Open("sqlite", folder+"/backup.db")
	defer db.Close()
	db.SetMaxOpenConns(1)
	if _, err := db.Exec(`PRAGMA cache_size = 1; BEGIN; DELETE FROM tokens; INSERT INTO contents VALUES ('large', zeroblob(1000000))`); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"/served.db", "/visited.db"} {
		copyFile(t, folder+"/backup.db", folder+name)
		copyFile(t, folder+"/backup.db-journal", folder+name+"-journal")
	}
	command(t, true, "playing", "replay", "--data", folder+"/visited.db")
	awaitScore(halltest.Start(t, "serve", "--data", folder+"/served.db").Resume(players[0].User), 6)
}

func TestAZeroedPageSetsItsGamesAsideAndOthersPlayOn(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	whole, hit := server.Table(2, tallyRoom), server.Table(2, tallyRoom)
	count(whole, 1, 2)
	server.Stop()
	server.Restart() // which packs the journal by game
	editStore(t, server.Data, `WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 200) INSERT INTO packs SELECT 'filler', i, zeroblob(100) FROM n`)
	resume(server, hit)[0].Answer(777777)
	server.Stop()
	server.Restart()
	server.Stop()

	// This is the table's last page, to which every game would add.
	zeroLeaf(t, server.Data, "packs", 0)
	server.Restart()

	server.Connect(hit[0].User).AwaitState("failed")
	server.AwaitLog("a game was set aside")
	expectHealth(t, server, saysDamaged)
	server.Kill()
	server.Restart()
	expectHealth(t, server, saysDamaged)
	players := resume(server, whole)
	count(players, 3, 4)
	players[0].Answer(0)
	players[1].AwaitState("finished")
	command(t, true, "finished", "replay", whole[0].Room.GameID, "--data", server.Data)

	t.Log("a backup leaves the damage behind")
	backup := t.TempDir() + "/backup.db"
	command(t, true, "Copied", "backup", backup, "--data", server.Data)
	server.Stop()
	command(t, true, "Restored", "restore", backup, "--data", server.Data)
	server.Restart()
	expectHealth(t, server, "ok")
	command(t, true, "finished", "replay", whole[0].Room.GameID, "--data", server.Data)
	count(server.Table(2, tallyRoom), 1, 2)
}

func TestDamageThatNoGameHasMetIsReported(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	server.Stop()
	zeroLeaf(t, server.Data, "resets", 0)
	server.Restart()
	server.AwaitLog("the store is damaged")
	halltest.Eventually(t, "/healthz says so", func() bool { return strings.HasPrefix(server.HTTP("GET", "/healthz", "", nil).Body, saysDamaged) })
}

func TestRestoreSaysWhatItCarriesOverAndWhatItCannot(t *testing.T) {
	server, backup := halltest.Start(t, "serve", newTally(t).path), t.TempDir()+"/backup.db"
	players, leaver := server.Table(2, tallyRoom), server.Guest("leaver")
	count(players, 1, 2)
	command(t, true, "Copied", "backup", backup, "--data", server.Data)
	count(players, 3, 3)
	server.HTTP("POST", "/api/logout", leaver.Token, object{})
	server.Stop()
	zeroLeaf(t, server.Data, "chat", 0)
	said := command(t, true, "brings back accounts that were deleted", "restore", backup, "--data", server.Data)
	for _, want := range []string{" 1 ended tokens", "tables are damaged: chat", players[0].Room.GameID + " has gone back"} {
		if !strings.Contains(said, want) {
			t.Errorf("%q is not in:\n%s", want, said)
		}
	}
	halltest.Write(t, server.Data, "no store at all")
	command(t, true, "No such change was carried over from the store that it replaces, as it cannot be read", "restore", backup, "--data", server.Data)
	server.Restart()
	expectWentBack(t, server, server.Resume(players[0].User))
	if left, _ := filepath.Glob(server.Data + ".partial*"); len(left) > 0 {
		t.Error("restore has left ", left)
	}
}

func TestAZeroedPageOfTheJournalsIndexCostsNoGame(t *testing.T) {
	server := halltest.Start(t, "serve", newTally(t).path)
	players := server.Table(2, tallyRoom)
	count(players, 1, 3)
	server.Stop()
	server.Restart() // which packs the journal by game
	server.Stop()
	// The game's rows are on the first page of the index, and new ones go to another.
	editStore(t, server.Data, `WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 400) INSERT INTO packs SELECT 'zzzzzzzz', i, x'' FROM n`)
	zeroLeaf(t, server.Data, "sqlite_autoindex_packs_1", 1)
	server.Restart()
	players = resume(server, players)
	count(players, 4, 4)
	awaitScore(players[0], 10)
	server.AwaitLog("the store is damaged")
}

func TestAZeroedPageOfUnpackedMovesCostsOnlyTheGamesOnIt(t *testing.T) {
	for name, fromEnd := range map[string]int{"a page in the middle": 1, "the last page": 0} {
		t.Run(name, func(t *testing.T) {
			server := halltest.Start(t, "serve", newTally(t).path, "--no-rate-limits")
			whole := server.Table(2, tallyRoom)
			count(whole, 1, 2)
			var hit [5][]*halltest.Client // between them they fill several pages, and each has moves on all
			for i := range hit {
				hit[i] = server.Table(2, tallyRoom)
			}
			for n := 1; n < 50; n++ {
				for _, players := range hit {
					count(players, n, n)
				}
			}
			server.Stop()
			zeroLeaf(t, server.Data, "journal", fromEnd)
			command(t, true, "all that can still be read", "backup", t.TempDir()+"/backup.db", "--data", server.Data)
			server.Restart()
			expectHealth(t, server, saysDamaged)
			if back := server.Connect(hit[0][0].User); fromEnd > 0 {
				back.AwaitState("failed")
			} else {
				back.Until("the view", func() bool { return back.View != nil }) // which may have come before the ok
				if back.Room.State != "playing" {
					t.Error("a game that lacks only its latest moves is ", back.Room.State)
				} else {
					expectWentBack(t, server, back)
				}
			}
			whole = resume(server, whole)
			count(whole, 3, 4)
			if !whole[0].Room.Rated || strings.Contains(whole[0].Transcript(), "gone back") {
				t.Error("a game that lost nothing is said to have gone back")
			}
			server.Kill()
			server.Restart()
			expectHealth(t, server, saysDamaged)
			awaitScore(server.Resume(whole[0].User), 10)
		})
	}
}

func zeroLeaf(t *testing.T, path, table string, fromEnd int) {
	const pageBytes = 4096
	var page int
	db, _ := sql.Open("sqlite", path)
	err := db.QueryRow(`SELECT pageno FROM dbstat WHERE name = $1 AND pagetype = 'leaf' ORDER BY path DESC LIMIT 1 OFFSET $2`, table, fromEnd).Scan(&page)
	db.Close()
	if err != nil {
		t.Fatal(err)
	}
	content := []byte(read(t, path))
	clear(content[(page-1)*pageBytes:][:pageBytes])
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAnOperatorRevivesAGameThatWasSetAside(t *testing.T) {
	for _, when := range []string{"running", "stopped"} {
		t.Run(when, func(t *testing.T) {
			server := halltest.Start(t, "serve", newTally(t).path, "--checkpoint", "200ms")
			kept, closed := server.Table(2, tallyRoom), server.Table(2, tallyRoom)
			count(kept, 1, 3)
			count(closed, 1, 3)
			server.Stop()
			command(t, false, "it is playing", "admin", "revive", kept[0].Room.GameID, "--data", server.Data)
			editStore(t, server.Data, `UPDATE games SET attempts = 5`)
			server.Restart()
			looking := server.Connect(kept[0].User)
			looking.AwaitState("failed")
			for _, p := range append(closed, kept[1]) {
				c := server.Connect(p.User)
				c.AwaitState("failed")
				c.OK("leave", nil)
			}
			server.Stop()
			command(t, false, "no such game", "admin", "revive", "nothing", "--data", server.Data)
			// Far more time passes than the open ask had left.
			editStore(t, server.Data, `UPDATE journal SET clock = clock + 9000000`)
			if when == "running" {
				server.Restart()
				looking = server.Connect(kept[0].User)
				looking.AwaitState("failed")
			}

			var rooms []string
			for _, players := range [][]*halltest.Client{kept, closed} {
				said := command(t, true, "Revived", "admin", "revive", players[0].Room.GameID, "--data", server.Data)
				rooms = append(rooms, regexp.MustCompile(`room (\w+)`).FindStringSubmatch(said)[1])
			}
			if rooms[0] != kept[0].Room.ID {
				t.Error("a game has not kept its room")
			}
			if when == "running" {
				looking.AwaitState("playing")
				awaitScore(looking, 6)
			} else {
				server.Restart()
			}
			for i, players := range [][]*halltest.Client{kept, closed} {
				for seat, p := range players {
					players[seat] = server.Connect(p.User)
					players[seat].OK("join", object{"room_id": rooms[i]})
					players[seat].Until("the view", func() bool { return players[seat].View != nil })
				}
				count(players, 4, 4)
				players[0].Answer(0)
				players[1].AwaitState("finished")
				if history := server.HTTP("GET", "/api/users/"+players[0].ID+"/history", players[0].Token, nil).Body; !strings.Contains(history, `"outcome":"win"`) {
					t.Error(history)
				}
			}
		})
	}
}

func TestReviveReportsWhatTheServerMadeOfTheGame(t *testing.T) {
	games := halltest.Games(t, map[string]string{"tally/game.lua": tally, "tally/score.lua": scoring("(function() for i = 1, 200000 do end return score + n end)()")})
	server := halltest.Start(t, "serve", games, "--checkpoint", "200ms")
	players := server.Table(2, tallyRoom)
	count(players, 1, 2)
	server.Stop()
	revive := []string{"admin", "revive", players[0].Room.GameID, "--data", server.Data}

	strict := halltest.Start(t, "serve", games, "--checkpoint", "200ms", "--data", server.Data, "--step-instructions", "10000")
	looking := strict.Connect(players[0].User)
	looking.Until("the true cause", func() bool { return strings.Contains(looking.Transcript(), "the server could not load it") })
	strict.AwaitLog("is 100000); in a replay, that limit is 10 times --step-instructions")
	command(t, false, "aside again", revive...)
	strict.Stop()

	server.Restart()
	looking = server.Connect(players[0].User)
	looking.AwaitState("failed")
	command(t, true, "It goes on now", revive...)
	for _, p := range []*halltest.Client{looking, server.Connect(players[1].User)} {
		p.Until("the notice", func() bool { return strings.Contains(p.Transcript(), `"kind":"revived"`) })
		p.OK("ping", nil)
		if notices := strings.Count(p.Transcript(), `"kind":"revived"`); notices != 1 {
			t.Error("one revival has worked, and the notices are ", notices)
		}
	}

	looking.Answer(0)
	looking.AwaitState("finished")
	command(t, true, "Voided", "admin", "void", players[0].Room.GameID, "--reason", "a test game", "--data", server.Data)
	server.AwaitLog(`a result was voided" id=` + players[0].Room.GameID + ` by="the command line" reason="a test game"`)
	looking.Until("the notice", func() bool { return strings.Contains(looking.Transcript(), "An operator voided your game") })
	if looking.Room.Rated || looking.Room.Seats[0].RatingChange != nil {
		t.Errorf("the table still shows the points: %+v", looking.Room)
	}
}

func TestTheSystemdUnitNeverGivesUp(t *testing.T) {
	unit, service, _ := strings.Cut(read(t, "../deploy/moonhall.service"), "[Service]")
	if !strings.Contains(unit, "\nStartLimitIntervalSec=0\n") || !strings.Contains(service, "\nRestart=always\nRestartSec=") {
		t.Error("systemd would stop after five quick starts")
	}
}
