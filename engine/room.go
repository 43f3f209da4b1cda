package engine

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/moonhall/moonhall/engine/snapshot"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/game"
)

// room is a table in the hall. It outlasts its games.
type room struct {
	store.Room
	state game.State
	// rules is nil only if stored ones can no longer be loaded.
	rules *game.Rules
	// people holds a member for each of Seats, or nil for a bot or a leaver.
	people   []*member
	watchers map[*member]struct{}
	// kicked holds when each user who was kicked may come back.
	kicked map[string]time.Time

	play   *play // nil while waiting
	result json.RawMessage
	expiry *time.Timer
}

func (r *room) private() bool { return r.Code != "" || r.Password != "" }

func (r *room) over() bool { return r.state == game.Finished || r.state == game.Failed }

func (r *room) addWatcher(m *member) {
	if r.watchers == nil {
		r.watchers = map[*member]struct{}{}
	}
	r.watchers[m] = struct{}{}
}

func (r *room) seated() []*member {
	return slices.DeleteFunc(slices.Clone(r.people), func(m *member) bool { return m == nil })
}

func (r *room) watcherList() []*member {
	watchers := make([]*member, 0, len(r.watchers))
	for m := range r.watchers {
		watchers = append(watchers, m)
	}
	return watchers
}

func (r *room) memberList() []*member { return append(r.seated(), r.watcherList()...) }

// removeSeats closes the gaps, so that a waiting room's seats are always 1 to n.
func (r *room) removeSeats(remove func(index int) bool) {
	for i := len(r.Seats) - 1; i >= 0; i-- {
		if remove(i) {
			r.Seats, r.people = slices.Delete(r.Seats, i, i+1), slices.Delete(r.people, i, i+1)
		}
	}
	r.numberSeats()
}

func (r *room) numberSeats() {
	for i, m := range r.people {
		if m != nil {
			m.seat = i + 1
		}
	}
}

func (r *room) seatsOf(m *member) []int {
	if m.seat == game.Watcher {
		return []int{}
	}
	seats := []int{m.seat}
	if r.play != nil {
		for i, controller := range r.play.controllers {
			if controller == m.seat && i+1 != m.seat {
				seats = append(seats, i+1)
			}
		}
	}
	return seats
}

func (r *room) summary() RoomSummary {
	summary := RoomSummary{
		ID: r.ID, Game: r.Game, Name: r.Name, State: r.state, SeatCount: r.SeatCount, Options: r.Options,
		Locked: r.Password != "", Watchers: len(r.watchers), Seats: make([]SeatSummary, len(r.Seats)),
	}
	if r.rules != nil {
		summary.Version = r.rules.Info.Version
	}
	for i, seat := range r.Seats {
		m := r.people[i]
		summary.Seats[i] = SeatSummary{
			Seat: i + 1, Name: seat.Name, UserID: seat.UserID, Bot: m == nil, Ready: seat.Ready || m == nil,
			Online: m == nil && !seat.Left || m != nil && m.session != nil, Guest: m != nil && m.Guest,
		}
		if m != nil && m.ID == r.Host {
			summary.Host = i + 1
		}
	}
	return summary
}

func (r *room) details() RoomDetails {
	details := RoomDetails{
		RoomSummary: r.summary(), Title: r.Game, Code: r.Code, GameID: r.GameID, Result: r.result,
		Rated: r.play != nil && r.play.rated,
	}
	if r.rules != nil {
		details.Title, details.Layout = r.rules.Info.Title, r.rules.Info.Layout
	}
	if r.play != nil {
		details.Folder = snapshot.Folder(r.Game, r.play.snapshot)
	}
	return details
}

// publish tells a room's members, and the room list, how it is now.
func (e *Engine) publish(r *room) {
	shared := encode(RoomMessage{Type: "room", Room: r.details()})
	for _, m := range r.seated() {
		e.tell(extend(shared, "you", encode(r.seatsOf(m))), m)
	}
	if len(r.watchers) > 0 {
		e.tell(extend(shared, "you", []byte("[]")), r.watcherList()...)
	}
	e.relist(r)
}

// saveRoom stores a room that has changed, and publishes it.
func (e *Engine) saveRoom(r *room) {
	e.save(store.SaveRoom(r.Room))
	e.publish(r)
}

// adoptRules gives a room the rules that its next game will have.
func (e *Engine) adoptRules(r *room, rules *game.Rules) {
	if r.Rules != rules.Bundle.Hash {
		e.save(store.SaveRules(rules.Bundle))
		r.Options = rules.CarryOptions(r.Options)
		r.SeatCount = max(len(r.Seats), rules.Info.Players.Min, min(r.SeatCount, rules.Info.Players.Max))
	}
	r.rules, r.Rules = rules, rules.Bundle.Hash
}

func (e *Engine) addRoom(r *room, state game.State) {
	e.rooms[r.ID] = r
	if r.Code != "" {
		e.codes[r.Code] = r
	}
	e.listing.add(r)
	e.setState(r, state)
}

// setState also keeps the count of each user's unfinished rooms, and the timers
// that depend on the state. A closed room has the state "".
func (e *Engine) setState(r *room, state game.State) {
	count := func(change int) {
		if r.state == Waiting || r.state == game.Playing {
			if e.created[r.Creator] += change; e.created[r.Creator] == 0 {
				delete(e.created, r.Creator)
			}
		}
	}
	count(-1)
	r.state = state
	count(+1)
	stopTimer(&r.expiry)
	if r.over() {
		e.after(&r.expiry, e.config.Hall.FinishedAfter, func() { e.closeRoom(r, "expired") })
	}
	for _, m := range r.seated() {
		e.resetIdle(m)
	}
}

// closeRoom sends everyone to the hall. A game that still runs is abandoned.
func (e *Engine) closeRoom(r *room, reason string) {
	for _, m := range r.memberList() {
		e.toHall(m, reason)
	}
	r.people = make([]*member, len(r.Seats))
	e.dropPlay(r)
	e.setState(r, "")
	delete(e.rooms, r.ID)
	delete(e.codes, r.Code)
	e.listing.remove(r)
	e.relist(r)
	e.save(store.DeleteRoom(r.ID))
}

func (e *Engine) toHall(m *member, reason string) {
	roomID := m.room.ID
	e.place(m, nil, game.Watcher)
	e.connectToGame(m)
	e.tell(LeftMessage{Type: "left", RoomID: roomID, Reason: reason}, m)
}

// leave takes a member out of their room, if they are in one.
func (e *Engine) leave(m *member, reason string) {
	r, seat := m.room, m.seat
	if r == nil {
		return
	}
	e.toHall(m, reason)
	if seat == game.Watcher {
		e.relist(r)
		return
	}
	r.people[seat-1], r.Seats[seat-1].Left = nil, true
	if r.state == Waiting {
		r.removeSeats(func(index int) bool { return index == seat-1 })
	}
	// Under Dev, a failed game goes on once its rules are mended.
	if p := r.play; r.state == game.Playing || r.state == game.Failed && e.config.Dev {
		if len(r.seated()) > 0 { // the last to go walks out on nobody
			e.save(store.Quit(p.id, seat))
		}
		e.then(func() { p.running.Leave(seat) })
	}
	remaining := r.seated()
	if len(remaining) == 0 {
		e.closeRoom(r, "closed")
		return
	}
	if r.Host == m.ID {
		online := slices.IndexFunc(remaining, func(m *member) bool { return m.session != nil })
		r.Host = remaining[max(0, online)].ID
	}
	if !e.rematchIfAgreed(r) {
		e.saveRoom(r)
	}
}
