package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/moonhall/moonhall/net/client"
	"github.com/moonhall/moonhall/wire"
)

// tournamentCost is in milliseconds of CPU: the server's, and that of stats on the games afterwards.
type tournamentCost struct{ entering, playing, stats float64 }

// measureTournaments plays each format to its end, at a usual number of games and at about ten times that.
func measureTournaments(c contender, record recorder) {
	small, large := playTournament(c, "swiss", 100), playTournament(c, "swiss", 1000)
	recordGrowth(record, "ms of CPU for entering a tournament", "players", 100, small.entering, large.entering)
	recordGrowth(record, "ms of CPU for a Swiss of four rounds", "players", 100, small.playing, large.playing)
	recordGrowth(record, "ms of CPU for stats", "games", 200, small.stats, large.stats)
	measureGrowth(record, "ms of CPU for a knockout", "players", 100, func(players int) float64 { return playTournament(c, "knockout", players).playing })
	measureGrowth(record, "ms of CPU for a round robin", "games, roughly", 45, func(games int) float64 {
		return playTournament(c, "round_robin", int(math.Sqrt(float64(2*games)))+1).playing
	})
}

// playTournament has each player read the tournament after each game, as its page would.
func playTournament(c contender, format string, players int) (cost tournamentCost) {
	c.serving(func(server *process, api client.Server) {
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
		defer cancel()
		millisOfServer := func(work func()) float64 {
			before := server.cpu()
			work()
			return (server.cpu() - before).Seconds() * 1000
		}
		organiser, fields := must(api.Register(ctx, "Olga", "a long password")).Token, client.Fields{"game": "count", "name": "Open", "format": format}
		if format == "swiss" {
			fields["rounds"] = 4
		}
		var shown wire.Tournament
		check(api.Call(ctx, "POST", "/api/tournaments", organiser, fields, &shown))
		path := "/api/tournaments/" + shown.ID
		entrants := make([]player, players)
		for i := range entrants {
			entrants[i] = newPlayer(ctx, api)
			defer entrants[i].Close()
		}
		cost.entering = millisOfServer(func() {
			for _, p := range entrants {
				check(api.Call(ctx, "POST", path+"/join", p.token, nil, new(struct{})))
			}
		})

		var playing sync.WaitGroup
		var results atomic.Int64
		for _, p := range entrants {
			playing.Go(func() {
				for p.playGameAfter(ctx, p.gameID()) == nil && api.Call(ctx, "GET", path, p.token, nil, new(struct{})) == nil {
					results.Add(1)
				}
			})
		}
		cost.playing = millisOfServer(func() {
			check(api.Call(ctx, "POST", path+"/start", organiser, nil, &shown))
			for ; shown.State == wire.Running; time.Sleep(500 * time.Millisecond) {
				check(api.Call(ctx, "GET", path, organiser, nil, &shown))
			}
		})
		cancel()
		playing.Wait()
		if shown.State != wire.Finished || results.Load() < int64(players) || slices.ContainsFunc(shown.Standings, func(s wire.TournamentStanding) bool { return s.Out == "absent" }) {
			check(fmt.Errorf("the tournament was not played out: %+v", shown))
		}
		cost.stats = c.cpuMillis(".", "stats", "bench/games/count", "--data", server.argv[slices.Index(server.argv, "--data")+1])
	}, "bench/games", "--round-break", "1ms")
	return cost
}
