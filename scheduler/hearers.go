package scheduler

import "github.com/moonhall/moonhall/scripts/game"

// Hearers finds the viewers who hear what one of them says in a channel: seats, and
// game.Watcher for all the watchers. reply must not wait.
func (r *Room) Hearers(speaker int, channel string, reply func(hearers []int, err error)) {
	var hearers []int
	r.Inspect(func(g *game.Game, _ int64) {
		hears := g.Hearers(speaker, channel)
		if hears == nil {
			return
		}
		hearers = []int{}
		for viewer := game.Watcher; viewer <= len(r.people.seats); viewer++ {
			if hears(viewer) {
				hearers = append(hearers, viewer)
			}
		}
	}, func(err error) {
		if err == nil && hearers == nil {
			err = ErrNoChannel
		}
		reply(hearers, err)
	})
}
