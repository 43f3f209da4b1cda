package cluster

import (
	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/names"
	"github.com/moonhall/moonhall/scripts/game"
)

// maxInFlight is how many of a view's requests may be unanswered.
const maxInFlight = 64

var errTooManyInFlight = &engine.Refusal{Code: game.CodeRateLimited, Message: "too many of your messages are still unanswered"}

// view is a connection's place at a game, which follows the game from owner to owner.
type view struct {
	edge       *edge
	connection *connection
	game       string
	seat       int
	mask       *names.Mask
	ending     *status // nil while the game goes on

	id    uint64
	owner *peer // nil while the game is between owners
	epoch int64

	inFlight int
	waiting  []waitingRequest
}

type waitingRequest struct {
	message *message
	done    func(*message)
}

// look handles a kindView message from the hall.
func (c *connection) look(msg *message) {
	if v := c.view; v != nil && (v.game != msg.Game || v.seat != msg.Seat || v.mask.Encode() != msg.Name) {
		v.close()
	}
	if msg.Body != nil {
		c.conn.Send(msg.Body)
	}
	c.memo.RoomID = msg.Room
	if msg.Game == "" {
		return
	}
	if c.view == nil {
		c.view = &view{edge: c.member.edge, connection: c, game: msg.Game, seat: msg.Seat, mask: names.DecodeMask(msg.Name)}
	}
	if v := c.view; msg.Node != "" && (v.owner == nil || msg.Epoch > v.epoch) {
		v.epoch, v.ending = msg.Epoch, nil // it may have been revived; if not, the new owner says so
		v.attach(c.member.peer(msg.Node))
	}
}

// attach asks an owner for the whole view, and for the steps from then on.
func (v *view) attach(owner *peer) {
	id := v.edge.member.nextID()
	owner.send(&message{Kind: kindAttach, ID: id, Game: v.game, Seat: v.seat})
	v.detach() // second, so that the rules see nobody go offline
	v.id, v.owner, v.edge.views[id] = id, owner, v
	delete(v.edge.stalled, v)
	for _, r := range v.waiting {
		v.send(r)
	}
	v.waiting = nil
}

func (v *view) detach() {
	if v.owner != nil {
		v.owner.send(&message{Kind: kindDetach, ID: v.id, Cut: v.edge.member.serving() != nil})
		delete(v.edge.views, v.id)
		v.owner = nil
	}
}

func (v *view) close() {
	v.detach()
	v.connection.view = nil
	v.refuseWaiting(game.ErrStale)
	delete(v.edge.stalled, v)
}

func (v *view) request(msg *message, reply func(error)) {
	if v.inFlight >= maxInFlight {
		reply(errTooManyInFlight)
		return
	}
	v.inFlight++
	r := waitingRequest{msg, func(answer *message) {
		v.inFlight--
		// The client learns from the next whole view whether its request was done.
		if isUnavailable(answer.err()) && v.connection.view == v {
			v.edge.stalled[v] = struct{}{}
		}
		reply(answer.err())
	}}
	switch err := v.edge.member.connected(); {
	case err != nil:
		r.done(failure(err))
	case v.owner == nil:
		v.waiting, v.edge.stalled[v] = append(v.waiting, r), struct{}{}
	default:
		v.send(r)
	}
}

func (v *view) send(r waitingRequest) {
	r.message.ID = v.id
	v.owner.call(r.message, r.done)
}

func (v *view) refuseWaiting(err error) {
	for _, r := range v.waiting {
		r.done(failure(err))
	}
	v.waiting = nil
}
