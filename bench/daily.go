package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/moonhall/moonhall/wire"
)

// measureDaily starts servers on stores of daily games, in which each user has 20 seats.
func measureDaily(c contender, record recorder) {
	if c.binary != *binary { // another release may not open this one's store
		return
	}
	tenth := measureDailyGames(c, 20_000, func(string, float64) {})
	whole := measureDailyGames(c, 200_000, record)
	record("MiB with 20,000 daily games", tenth)
	record("MiB with 200,000 daily games", whole)
	record("times the memory for ten times the daily games", whole/tenth)
}

func measureDailyGames(c contender, games int, record recorder) (mebibytes float64) {
	withScratch(func(scratch string) {
		users := games / 10
		storeGames(filepath.Join(scratch, "bench.db"), games, users, func(n int) [2]int { return [2]int{n % users, (n + 1 + n/users) % users} })
		port := freePort()
		server := (&process{argv: c.command(port, scratch), port: port}).start()
		defer server.kill()
		get := func(path string, user int, reply any) {
			request := must(http.NewRequest("GET", "http://"+server.addr()+path, nil))
			request.Header.Set("Authorization", fmt.Sprint("Bearer ", user))
			response, err := http.DefaultClient.Do(request)
			check(err)
			defer response.Body.Close()
			check(json.NewDecoder(response.Body).Decode(reply))
		}

		for range 60 { // the start checks the whole file in the background
			before := server.cpu()
			time.Sleep(time.Second)
			if server.cpu()-before < 20*time.Millisecond {
				break
			}
		}
		const idle = 20 * time.Second
		before := server.cpu()
		time.Sleep(idle)
		record("% of a core, idle with 200,000 daily games", 100*float64(server.cpu()-before)/float64(idle))
		mebibytes = server.residentKiB() / 1024

		var millis []float64
		for user := 0; user < users; user += users / 1000 {
			var mine wire.MyGames
			began := time.Now()
			get("/api/me/games", user, &mine)
			millis = append(millis, time.Since(began).Seconds()*1000)
			if len(mine.Games) != 20 || !mine.Games[9].YourTurn || mine.Games[10].YourTurn {
				check(fmt.Errorf("user %d should be asked in 10 of 20 games: %+v", user, mine))
			}
		}
		slices.Sort(millis)
		record("ms for your games, median", median(millis))
		record("ms for your games, p99", millis[len(millis)*99/100])
		millis = nil
		for range 200 {
			var page wire.RoomPage
			began := time.Now()
			get("/api/rooms", 0, &page)
			millis = append(millis, time.Since(began).Seconds()*1000)
			if page.Next == "" {
				check(fmt.Errorf("the room list is %+v", page))
			}
		}
		record("ms for a page of the room list, median", median(millis))
		var stats wire.Stats
		get("/api/admin/stats", 0, &stats)
		if stats.Games != games {
			check(fmt.Errorf("the server has %+v", stats))
		}
		record("games woken by 1,000 requests for your games", float64(stats.AwakeGames))
	})
	return mebibytes
}
