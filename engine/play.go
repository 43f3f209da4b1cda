package engine

import (
	"cmp"
	"crypto/rand"
	"slices"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
)

// play is one game in a room.
type play struct {
	engine  *Engine
	room    *room
	id      string
	running Running
	// snapshot names the assets/ and client/ that it began with, or is "".
	snapshot string
	rated    bool
	over     bool
	// controllers lists, for each seat in order, the seat whose holder plays it.
	controllers []int
	// reloads counts those under way.
	reloads int
}

// beginGame begins a game in a waiting room, on the newest rules.
func (e *Engine) beginGame(r *room) error {
	rules, snapshot := e.library.newest(r.Game)
	if rules = cmp.Or(rules, r.rules); rules == nil {
		return refuse(CodeNotFound, "the game %q is no longer here", r.Game)
	}
	if err := rules.Info.Players.Check(len(r.Seats)); err != nil {
		return refuse(CodeConflict, "%v", err)
	}
	e.adoptRules(r, rules)
	header := game.Header{ID: store.NewID(), Rules: r.Rules, Runtime: game.Runtime, Options: r.Options}
	rand.Read(header.Seed[:])
	var users []string
	for i, seat := range r.Seats {
		header.Seats = append(header.Seats, game.Seat{Name: seat.Name, Bot: seat.UserID == ""})
		users, r.Seats[i].Ready = append(users, seat.UserID), false
	}
	p := e.addPlay(r, header.ID, len(users) > 1 && !slices.Contains(users, "") && !r.private() && !e.config.Dev)
	p.snapshot, p.running = snapshot, e.runner.Open(p.placed(), header)
	e.setState(r, game.Playing)
	e.save(store.BeginGame(store.NewGame{
		Header: header, Rules: rules.Bundle, RoomID: r.ID, Rated: p.rated, Private: r.private(), Users: users, Snapshot: snapshot,
	}))
	e.saveRoom(r)
	for _, m := range r.memberList() {
		e.connectToGame(m)
	}
	e.then(func() { p.running.Begin(rules, header) })
	return nil
}

func (e *Engine) addPlay(r *room, gameID string, rated bool) *play {
	p := &play{engine: e, room: r, id: gameID, rated: rated, over: r.over()}
	r.play, r.GameID, e.plays[gameID] = p, gameID, p
	return p
}

// dropPlay parts a room from its game, which is abandoned if it still runs.
func (e *Engine) dropPlay(r *room) {
	p, abandon := r.play, r.state == game.Playing
	if p == nil {
		return
	}
	delete(e.plays, p.id)
	r.play, r.GameID, r.result = nil, "", nil
	e.then(func() { p.running.Close(abandon) })
}

// GameChanged is scheduler.Listener's.
func (p *play) GameChanged(status scheduler.Status, show func()) {
	shown := false
	p.engine.locked(func() {
		show()
		shown = true
		p.setStatus(status)
	})
	if !shown {
		show()
	}
}

func (p *play) setStatus(status scheduler.Status) {
	e, r := p.engine, p.room
	if status.Rules == nil && p.over {
		return // a game that is over stays as it ended, even if it no longer replays
	}
	wasOver := p.over
	if p.over = status.State != game.Playing; p.over && !wasOver {
		e.results.Nudge()
	}
	if r.play != p {
		return
	}
	rules := cmp.Or(status.Rules, r.rules)
	if status.State == r.state && rules != nil && r.rules != nil && rules.Bundle.Hash == r.rules.Bundle.Hash {
		p.setControllers(status.Controllers)
		return
	}
	r.rules, r.result, p.controllers = rules, status.Result, status.Controllers
	p.rated = p.rated && status.State != game.Failed && !e.config.Dev
	e.setState(r, status.State)
	e.publish(r)
	if status.State == game.Failed {
		e.tell(ErrorMessage{
			Type: "error", Code: "game_failed",
			Message: "The game has stopped because of an error in its rules. It does not count for anyone.",
		}, r.memberList()...)
	}
}

// setControllers tells only those whose seats change: who controls whom may be a
// secret, and even an unchanged room would give its moment away.
func (p *play) setControllers(controllers []int) {
	r := p.room
	seated := r.seated()
	before := make([][]int, len(seated))
	for i, m := range seated {
		before[i] = r.seatsOf(m)
	}
	p.controllers = controllers
	for i, m := range seated {
		if seats := r.seatsOf(m); !slices.Equal(seats, before[i]) {
			p.engine.tell(RoomMessage{Type: "room", Room: r.details(), You: seats}, m)
		}
	}
}

// GamePrinted is scheduler.Listener's. Rules may print secrets, so a public
// server logs them only when asked for detail.
func (p *play) GamePrinted(line string) {
	log := p.engine.log.Debug
	if p.engine.config.Dev {
		log = p.engine.log.Info
	}
	log("print", "id", p.id, "text", line)
}
