package cluster

import (
	"encoding/json"

	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/scheduler"
)

// remoteConnection is a connection on an edge, as the holder has it, and its online.Line.
// Moves do not come this way: the edge attaches to the game's owner.
type remoteConnection struct {
	holder *holder
	edge   *peer
	id     uint64
	known  online.Connection
	// place belongs to the loop.
	place online.Place
}

// Send is online.Line's.
func (r *remoteConnection) Send(payload []byte) {
	r.edge.post(&message{Kind: kindTell, ID: r.id, Body: payload})
}

// Close is online.Line's. Sockets outlast the hall's holder.
func (r *remoteConnection) Close(reason online.CloseReason) {
	if reason != online.Shutdown {
		r.edge.post(&message{Kind: kindCloseSocket, ID: r.id, Reason: reason})
	}
}

// Look is online.Line's.
func (r *remoteConnection) Look(place online.Place, payload []byte) {
	h := r.holder
	h.member.post(func() {
		if g := h.games[r.place.GameID]; g != nil {
			delete(g.viewers, r)
		}
		if g := h.games[place.GameID]; g != nil {
			if g.viewers == nil {
				g.viewers = map[*remoteConnection]struct{}{}
			}
			g.viewers[r] = struct{}{}
			if g.unplaced {
				defer r.Send(scheduler.NewerRuntimeNotice) // after the message about the room
			}
		}
		r.place = place
		r.sendPlace(payload)
	})
}

// sendPlace tells the edge what the connection looks at, and where that game runs.
func (r *remoteConnection) sendPlace(payload []byte) {
	msg := &message{Kind: kindView, ID: r.id, Room: r.place.RoomID, Game: r.place.GameID, Seat: r.place.Seat, Name: r.place.Mask, Body: payload}
	if g := r.holder.games[msg.Game]; g != nil && g.running {
		msg.Node, msg.Epoch = g.owner.id, g.epoch
	}
	r.edge.send(msg)
}

// A connection's order has the hall's epoch in its high bits, and a count in the low admissionBits.
const admissionBits = 36

func (h *holder) admit(from *peer, msg *message) {
	r := &remoteConnection{holder: h, edge: from, id: msg.ID}
	r.known = online.Connection{UserID: msg.Caller.ID, TokenHash: msg.Token, Line: r}
	if msg.Kind == kindAdmit {
		h.admitted++
		r.known.Order = h.epoch<<admissionBits + h.admitted
	} else {
		r.known.Order = msg.Memo.Order
	}
	if h.remotes[from] == nil {
		h.remotes[from] = map[uint64]*remoteConnection{}
	}
	h.remotes[from][r.id] = r
	h.hall.Admit(msg.Caller.User, &r.known, msg.Memo)
	if msg.Kind == kindAdmit {
		go func() { from.reply(msg, h.withMemo(r, h.failure(h.hall.Settle(&r.known)))) }()
		return
	}
	h.hall.SettleLater(msg.Caller.User, &r.known, func() {
		if !h.closing() {
			from.post(&message{Kind: kindCloseSocket, ID: r.id, Reason: online.Shutdown})
		}
	})
}

func (h *holder) dismiss(r *remoteConnection) {
	delete(h.remotes[r.edge], r.id)
	h.hall.Dismiss(&r.known)
}

func (h *holder) serve(r *remoteConnection, msg *message) *message {
	request, err := protocol.Decode(msg.Body)
	if err != nil { // it comes from a newer release
		return h.failure(err)
	}
	fields, err := h.hall.Request(&r.known, request.Body)
	reply := h.failure(err)
	if fields != nil && err == nil {
		reply.Body, _ = json.Marshal(fields) // replies are plain data
	}
	return h.withMemo(r, reply)
}

func (h *holder) withMemo(r *remoteConnection, reply *message) *message {
	// A hall that has closed remembers nothing.
	if memo := h.hall.MemoOf(&r.known); reply.Error == nil && !h.closing() {
		reply.Memo = &memo
	}
	return reply
}
