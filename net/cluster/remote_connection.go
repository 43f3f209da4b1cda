package cluster

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/scheduler"
)

// remote is a connection on an edge, as the holder has it, and its online.Line.
// Moves do not come this way: the edge attaches to the game's owner.
type remote struct {
	holder *holder
	edge   *peer
	id     uint64
	known  online.Connection
	// place belongs to the loop.
	place online.Place
}

// Send is online.Line's.
func (r *remote) Send(told []byte) { r.edge.post(&message{Kind: kindTell, ID: r.id, Body: told}) }

// Close is online.Line's. Sockets outlast the hall's holder.
func (r *remote) Close(reason online.CloseReason) {
	if reason != online.Shutdown {
		r.edge.post(&message{Kind: kindHangUp, ID: r.id, Reason: reason})
	}
}

// Look is online.Line's.
func (r *remote) Look(place online.Place, told []byte) {
	h := r.holder
	h.member.post(func() {
		if g := h.games[r.place.GameID]; g != nil {
			delete(g.viewers, r)
		}
		if g := h.games[place.GameID]; g != nil {
			if g.viewers == nil {
				g.viewers = map[*remote]struct{}{}
			}
			if g.viewers[r] = struct{}{}; g.stranded {
				defer r.Send(scheduler.NewerRuntimeNotice) // behind the room that it is about
			}
		}
		r.place = place
		r.point(told)
	})
}

// point tells the edge what the connection looks at, and where that game runs.
func (r *remote) point(told []byte) {
	msg := &message{Kind: kindView, ID: r.id, Room: r.place.RoomID, Game: r.place.GameID, Seat: r.place.Seat, Name: r.place.Mask, Body: told}
	if g := r.holder.games[msg.Game]; g != nil && g.running {
		msg.Node, msg.Epoch = g.owner.id, g.epoch
	}
	r.edge.send(msg)
}

// admissionBits leaves a hall's epoch above the count of its connections.
const admissionBits = 36

func (h *holder) admit(from *peer, msg *message) {
	r := &remote{holder: h, edge: from, id: msg.ID}
	r.known = online.Connection{UserID: msg.Caller.ID, TokenHash: msg.Token, Line: r}
	if msg.Kind == kindAdmit {
		h.admitted++
		r.known.Order = h.epoch<<admissionBits + h.admitted
	} else {
		r.known.Order = msg.Memo.Order
	}
	if h.remotes[from] == nil {
		h.remotes[from] = map[uint64]*remote{}
	}
	h.remotes[from][r.id] = r
	h.hall.Admit(msg.Caller.User, &r.known, msg.Memo)
	if msg.Kind == kindAdmit {
		go func() { from.reply(msg, h.withMemo(r, h.failure(h.hall.Settle(&r.known)))) }()
		return
	}
	h.hall.Resettle(msg.Caller.User, &r.known, func() {
		if !h.closing() {
			from.post(&message{Kind: kindHangUp, ID: r.id, Reason: online.Shutdown})
		}
	})
}

func (h *holder) dismiss(r *remote) {
	delete(h.remotes[r.edge], r.id)
	h.hall.Dismiss(&r.known)
}

func (h *holder) serve(r *remote, msg *message) *message {
	fields, err := h.hall.Request(&r.known, *msg.Request)
	reply := h.failure(err)
	if fields != nil && err == nil {
		reply.Body, _ = json.Marshal(fields) // replies are plain data
	}
	return h.withMemo(r, reply)
}

func (h *holder) withMemo(r *remote, reply *message) *message {
	// A hall that has closed remembers nothing.
	if memo := h.hall.MemoOf(&r.known); reply.Error == nil && !h.closing() {
		reply.Memo = &memo
	}
	return reply
}
