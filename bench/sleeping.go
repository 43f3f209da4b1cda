package main

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"flag"
	"fmt"
	"path/filepath"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/wire"
)

var sleepingGames = flag.Int("sleeping", 100_000, "how many games the part sleep stores, in steps of 10,000")

// measureSleep starts a server on a store of games with day-long turns, each between two users of its own.
func measureSleep(c contender, record recorder) {
	if c.binary != *binary { // another release may not open this one's store
		return
	}
	var emptyKiB float64
	withScratch(func(scratch string) {
		port := freePort()
		server := (&process{argv: c.command(port, scratch), port: port}).start()
		defer server.kill()
		time.Sleep(time.Second)
		emptyKiB = server.residentKiB()
	})
	withScratch(func(scratch string) {
		games := *sleepingGames
		storeGames(filepath.Join(scratch, "bench.db"), games, 2*games, func(n int) [2]int { return [2]int{2 * n, 2*n + 1} })
		port, began := freePort(), time.Now()
		server := (&process{argv: c.command(port, scratch), port: port}).start()
		defer server.kill()
		record(fmt.Sprintf("s to start with %d sleeping games", games), time.Since(began).Seconds())
		record("s of CPU until then", server.cpu().Seconds())

		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		time.Sleep(time.Second)
		record("KiB for a sleeping game", (server.residentKiB()-emptyKiB)/float64(games))
		var wakes []float64
		for n := 0; n < 2*games; n += games / 100 {
			s := &seat{token: fmt.Sprint(n)}
			check(moonhall{}.hello(ctx, server.addr(), s))
			began := time.Now()
			view := must(s.await(ctx, func(message []byte) bool { return moonhall{}.shows(s, message) }))
			wakes = append(wakes, view.at.Sub(began).Seconds()*1000)
			s.conn.Close()
		}
		record("ms from hello to the view of a sleeping 60-move game", median(wakes))
		record(fmt.Sprintf("MiB with %d sleeping games, after 200 have woken", games), server.residentKiB()/1024)
	})
}

const daySeconds = 24 * 60 * 60

// dailyGame plays 60 moves of gomoku with a day for each, and no winner yet.
func dailyGame() (*bundle.Bundle, game.Record, []scheduler.Turn) {
	b := must(bundle.From(bundle.FS(examples.Games), "gomoku"))
	table := must(playtest.NewTable(must(game.Load(b, game.DefaultLimits())), playtest.Scenario{TurnSeconds: daySeconds}, game.DefaultLimits(), nil))
	defer table.Close()
	moves := script
	moves[gameMoves-1] = [2]int{15, 15}
	for i, cell := range moves {
		mustPlay(table, playtest.Move{Seat: 1 + i%2, Value: fmt.Appendf(nil, `{"x":%d,"y":%d}`, cell[0], cell[1])})
	}
	turn, asked := table.Game.TurnOf(1)
	if len(table.Record.Entries) != 1+gameMoves || !asked || turn.Deadline != daySeconds*1000 {
		check(fmt.Errorf("the example has changed: its game is not waiting a day after %d moves", gameMoves))
	}
	return b, table.Record, []scheduler.Turn{{Turn: turn, RemainingMillis: turn.Deadline}}
}

// storeGames writes sleeping daily games directly, since playing them would take long. User n's
// token is n, their place is their last room, and user 0 is an admin.
func storeGames(path string, games, users int, playersOf func(game int) [2]int) {
	rules, record, turns := dailyGame()
	var entries []byte
	for _, entry := range record.Entries {
		entries = entry.Append(entries)
	}
	data := must(store.Open(path))
	defer data.Close()
	userIDs := storeUsers(path, users)
	const batch = 10_000
	for first := 0; first < games; first += batch {
		var changes []hall.Write
		var writes []scheduler.Write
		for n := first; n < first+batch; n++ {
			header := record.Header
			header.ID = store.NewID()
			room := hall.SavedRoom{
				ID: store.NewID(), Game: rules.ID, Rules: rules.Hash, Options: header.Options, SeatCount: 2, GameID: header.ID, TurnSeconds: daySeconds,
			}
			listed := &wire.Room{ID: room.ID, Game: room.Game, GameID: room.GameID, State: wire.Playing}
			var ids []string
			for seat, user := range playersOf(n) {
				ids = append(ids, userIDs[user])
				room.Seats = append(room.Seats, hall.Seat{UserID: userIDs[user], Name: header.Seats[seat].Name})
				listed.Seats = append(listed.Seats, wire.Seat{Seat: seat + 1, UserID: userIDs[user], Name: header.Seats[seat].Name})
				changes = append(changes, hall.SetPlace{UserID: userIDs[user], RoomID: room.ID})
			}
			room.Creator, room.Host = ids[0], ids[0]
			changes = append(changes, hall.SaveRoom{Room: room}, hall.NewGame{Header: header, Rules: rules, RoomID: room.ID, Users: ids},
				hall.SleepRoom{Room: listed, WakeAt: time.Now().Add(23 * time.Hour).UnixMilli()})
			writes = append(writes, scheduler.Write{
				Game: header.ID, Kind: scheduler.Sleep, Count: len(record.Entries), Entries: entries, Due: daySeconds * 1000, Turns: &turns,
			})
		}
		check(data.SaveHall(changes))
		check(data.Commit(0, writes))
	}
}

func storeUsers(path string, count int) (ids []string) {
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	tx := must(db.Begin())
	for n := range count {
		id, token := store.NewID(), sha256.Sum256(fmt.Append(nil, n))
		must(tx.Exec(`INSERT INTO users (id, name, admin, created_at) VALUES ($1, 'player', $2, 0)`, id, n == 0))
		must(tx.Exec(`INSERT INTO tokens (hash, user_id, expires_at) VALUES ($1, $2, $3)`, hex.EncodeToString(token[:]), id, time.Now().AddDate(1, 0, 0).UnixMilli()))
		ids = append(ids, id)
	}
	check(tx.Commit())
	return ids
}
