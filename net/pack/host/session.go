package host

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scheduler/mailbox"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

var (
	errNeedsServer = &game.Refusal{Code: wire.CodeForbidden, Message: "that needs a server"}
	errFailed      = &game.Refusal{Code: "internal", Message: "the game cannot do that"}
)

// Session is one run of the hall and the scheduler, for one connection. Between two, no time passes in the game.
// Its methods may be called from any goroutine.
type Session struct {
	host     *Host
	language string
	send     func(message []byte)
	tasks    *mailbox.Mailbox[func()]
	stop     chan struct{}
	stopped  chan struct{}

	// The rest belongs to the goroutine that runs the tasks.
	hall   *hall.Hall
	online *online.Manager
	games  *scheduler.Scheduler
	rooms  map[string]*scheduler.Room
	place  online.Place
	viewer *scheduler.Viewer
}

// Connect begins a session, once the last is closed. send gets each message for the page, and must not wait.
func (h *Host) Connect(wishes string, send func(message []byte)) *Session {
	s := &Session{
		host: h, language: lang.OwnOffer().Choose(wishes), send: send, rooms: map[string]*scheduler.Room{},
		tasks: mailbox.New[func()](), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	s.tasks.Post(s.recover)
	go s.run()
	return s
}

// recover starts as a server does after a crash. The hall gets no Tick, so it never clears a room away.
func (s *Session) recover() {
	saved := s.host.save
	recovered, clockMillis := saved.recovered()
	timing := scheduler.DefaultTiming()
	timing.CommitWindow = 0
	s.games = scheduler.New(scheduler.Config{
		Journal: saved, Logger: s.host.log, Limits: game.DefaultLimits(), Timing: timing, Threads: 1, ClockMillis: clockMillis,
		Call: func(context.Context, string, game.Call) (json.RawMessage, error) { return nil, errNeedsServer },
	})
	config := hall.Config{Settings: hall.DefaultSettings(), NewID: func() string { return strings.ToLower(rand.Text()) }}
	_, _ = rand.Read(config.Seed[:]) // never fails
	s.hall = hall.New(config)
	games, _ := json.Marshal([]game.Info{saved.current.info()}) // plain data
	s.online = online.New(func() json.RawMessage { return games })
	s.online.Add(&online.Connection{UserID: userID, Line: line{s}})

	rules := map[string]*game.Rules{saved.current.bundle.ID: saved.current.rules}
	s.apply(recovered)
	s.apply(hall.RulesChanged{Current: rules, Loaded: rules})
	s.apply(hall.Connected{User: wire.User{Identity: recovered.Users[0]}})
}

func (s *Session) run() {
	defer close(s.stopped)
	for last := false; !last; {
		last = s.tasks.Wait(nil, s.stop) == mailbox.Stop
		for _, task := range s.tasks.Take() {
			task()
		}
	}
	s.online.Shutdown()
	s.games.Close()
}

// Close returns once all that the page has been told is saved.
func (s *Session) Close() {
	close(s.stop)
	<-s.stopped
}

// apply gives the hall an event, saves what comes of it, and only then tells.
func (s *Session) apply(event hall.Event) hall.Outcome {
	outcome := s.hall.Apply(time.Now(), event)
	if len(outcome.Writes) > 0 {
		s.host.save.saveHall(outcome.Writes)
	}
	for _, notice := range outcome.Notices {
		switch n := notice.(type) {
		case hall.Order:
			s.execute(n)
		case hall.List, hall.Unlist: // nobody browses
		default:
			s.online.Route(notice)()
		}
	}
	for _, check := range outcome.SeatChecks {
		s.apply(check.Run())
	}
	if errors.Is(outcome.Err, hall.ErrUnchecked) {
		return s.apply(event)
	}
	return outcome
}

func (s *Session) execute(order hall.Order) {
	switch o := order.(type) {
	case hall.OpenGame:
		s.rooms[o.Table.GameID] = s.games.Open(o.Header, o.Table.Users, listener{s, o.Table.GameID})
	case hall.BeginGame:
		s.rooms[o.Table.GameID].Begin(o.Rules, o.Header)
	case hall.AdoptGame:
		o.Stored.Users = o.Table.Users
		s.rooms[o.Table.GameID] = s.games.Adopt(o.Stored, listener{s, o.Table.GameID})
	case hall.LeaveGame:
		s.rooms[o.GameID].Leave(o.Seat, o.Removed)
	case hall.CloseGame:
		s.rooms[o.GameID].Close(o.Abandon)
		delete(s.rooms, o.GameID)
	}
}

// Receive takes a message of the page.
func (s *Session) Receive(message []byte) {
	s.tasks.Post(func() {
		request, err := protocol.Decode(message)
		reply := func(err error) { s.reply(request.ID, nil, err) }
		if err != nil {
			reply(err)
			return
		}
		switch request.Body.(type) {
		case wire.HelloRequest, wire.PingRequest, wire.DismissRequest:
			reply(nil)
		case wire.AnswerRequest, wire.ActRequest, wire.UndoRequest, wire.PassToRequest:
			s.play(request.Body, reply)
		case wire.ChatRequest, wire.QueueRequest, wire.RoomsRequest, wire.AwayRequest:
			reply(errNeedsServer)
		default:
			outcome := s.apply(hall.Request{UserID: userID, Body: request.Body})
			var fields any
			if outcome.RoomID != "" {
				fields = wire.Entered{RoomID: outcome.RoomID}
			}
			s.reply(request.ID, fields, outcome.Err)
		}
	})
}

func (s *Session) play(request wire.Request, reply func(error)) {
	if s.viewer == nil {
		reply(errNoGame)
		return
	}
	switch r := request.(type) {
	case wire.AnswerRequest:
		s.viewer.Answer(r.Ask, r.Value, r.Pass, reply)
	case wire.ActRequest:
		s.viewer.Act(r.Name, r.Value, reply)
	case wire.UndoRequest:
		s.viewer.Undo(reply)
	case wire.PassToRequest:
		s.viewer.PassTo(r.Seat, reply)
	}
}

// Rename gives the player a name, which done is told has been saved or refused.
func (s *Session) Rename(name string, done func(error)) {
	s.tasks.Post(func() {
		user, err := s.host.save.rename(name)
		if err != nil {
			done(s.refusalFor(err))
			return
		}
		s.apply(hall.Renamed{User: user.Identity})
		done(nil)
	})
}

func (s *Session) reply(id json.RawMessage, fields any, err error) {
	if err != nil {
		s.send(protocol.Error(id, s.refusalFor(err)))
	} else if id != nil {
		s.send(protocol.OK(id, fields))
	}
}

func (s *Session) refusalFor(err error) *game.Refusal {
	refusal, ok := errors.AsType[*game.Refusal](err)
	if !ok {
		s.host.log.Error("a request failed", "error", err)
		refusal = errFailed
	}
	return protocol.RefusalIn(s.language, refusal)
}

// line is the session as the online manager sees it.
type line struct{ *Session }

func (l line) Send(message []byte) { l.send(protocol.MessageIn(l.language, message)) }

func (line) Close(online.CloseReason) {}

func (l line) Look(place online.Place, message []byte) {
	if l.viewer != nil && place != l.place {
		l.viewer.Detach()
		l.viewer = nil
	}
	l.place = place
	if message != nil {
		l.Send(message)
	}
	if l.viewer == nil && place.GameID != "" {
		l.viewer = l.rooms[place.GameID].Attach(place.Seat, l)
	}
}

// listener passes a game's changes to the hall, behind its frames and ahead of any request that answers them.
type listener struct {
	session *Session
	gameID  string
}

func (l listener) GameChanged(status scheduler.Status, show func()) {
	shown := make(chan struct{})
	defer close(shown)
	l.session.tasks.Post(func() {
		<-shown
		l.session.apply(hall.GameChanged{GameID: l.gameID, Status: status})
	})
	show()
}

func (l listener) GamePrinted(line string) { l.session.host.log.Info("print", "text", line) }
