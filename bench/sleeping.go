package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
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
)

const sleepingGames = 100_000

// measureSleep starts a server on a store of games with day-long turns.
func measureSleep(c contender, record recorder) {
	withScratch(func(scratch string) {
		storeSleepingGames(filepath.Join(scratch, "bench.db"))
		port, began := freePort(), time.Now()
		server := (&process{argv: c.command(port, scratch), port: port}).start()
		defer server.kill()
		record("s to start with 100,000 sleeping games", time.Since(began).Seconds())

		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		defer cancel()
		time.Sleep(time.Second)
		var wakes []float64
		for n := 0; n < 2*sleepingGames; n += sleepingGames / 100 {
			s := &seat{token: fmt.Sprint(n)}
			check(moonhall{}.hello(ctx, server.addr(), s))
			began := time.Now()
			view := must(s.await(ctx, func(message []byte) bool { return moonhall{}.shows(s, message) }))
			wakes = append(wakes, view.at.Sub(began).Seconds()*1000)
			s.conn.Close()
		}
		record("ms from hello to the view of a sleeping 60-move game", median(wakes))
		record("MiB with 100,000 sleeping games", server.residentKiB()/1024)
	})
}

// dayLongGame plays 60 moves of gomoku with a day for each, and no winner yet.
func dayLongGame() (*bundle.Bundle, game.Record) {
	b := must(bundle.From(bundle.FS(examples.Games), "gomoku"))
	b.Files[game.MainFile] = bytes.Replace(b.Files[game.MainFile], []byte(`name = "move",`), []byte(`name = "move", timeout = 86400,`), 1)
	b = bundle.New(b.ID, b.Files)
	table := must(playtest.NewTable(must(game.Load(b, game.DefaultLimits())), playtest.Scenario{}, game.DefaultLimits(), nil))
	defer table.Close()
	moves := script
	moves[gameMoves-1] = [2]int{15, 15}
	for i, cell := range moves {
		mustPlay(table, playtest.Move{Seat: 1 + i%2, Value: fmt.Appendf(nil, `{"x":%d,"y":%d}`, cell[0], cell[1])})
	}
	if len(table.Record.Entries) != 1+gameMoves || table.Game.Next().At != 86400_000 {
		check(fmt.Errorf("the example has changed: its game is not waiting a day after %d moves", gameMoves))
	}
	return b, table.Record
}

// storeSleepingGames writes them directly, since playing them would take long.
// User n's token is n.
func storeSleepingGames(path string) {
	rules, record := dayLongGame()
	var entries []byte
	for _, entry := range record.Entries {
		entries = entry.Append(entries)
	}
	data := must(store.Open(path))
	defer data.Close()
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	const batch = 10_000
	for first := 0; first < sleepingGames; first += batch {
		var changes []hall.Write
		var writes []scheduler.Write
		users := must(db.Begin())
		for n := first; n < first+batch; n++ {
			header := record.Header
			header.ID = store.NewID()
			room := store.Room{ID: store.NewID(), Game: rules.ID, Rules: rules.Hash, Options: header.Options, SeatCount: 2, GameID: header.ID}
			ids := []string{store.NewID(), store.NewID()}
			for i, id := range ids {
				token := sha256.Sum256(fmt.Append(nil, 2*n+i))
				must(users.Exec(`INSERT INTO users (id, name, created_at) VALUES ($1, 'player', 0)`, id))
				must(users.Exec(`INSERT INTO tokens VALUES ($1, $2, $3)`, hex.EncodeToString(token[:]), id, time.Now().AddDate(1, 0, 0).UnixMilli()))
				room.Seats, changes = append(room.Seats, store.Seat{UserID: id, Name: "player"}), append(changes, hall.SetPlace{UserID: id, RoomID: room.ID})
			}
			room.Creator, room.Host = ids[0], ids[0]
			changes = append(changes, hall.SaveRoom{Room: room}, hall.NewGame{Header: header, Rules: rules, RoomID: room.ID, Users: ids})
			writes = append(writes, scheduler.Write{Game: header.ID, Kind: scheduler.Sleep, Count: len(record.Entries), Entries: entries, Due: 86400_000})
		}
		check(users.Commit())
		check(data.SaveHall(changes))
		check(data.Commit(0, writes))
	}
}
