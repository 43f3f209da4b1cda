package cluster

import (
	"maps"
	"slices"

	"github.com/moonhall/moonhall/engine/online"
)

// edge is the part of a node that has the sockets. A connection or a view gets a new
// id whenever it is announced, so whatever is still on its way to the old one is
// dropped, and the client never gets a frame from beyond a gap.
type edge struct {
	member      *member
	connections map[uint64]*connection
	views       map[uint64]*view
	// stalled holds the views that have requests waiting, or need a whole view.
	stalled map[*view]struct{}
}

func newEdge(m *member) *edge {
	return &edge{member: m, connections: map[uint64]*connection{}, views: map[uint64]*view{}, stalled: map[*view]struct{}{}}
}

func (e *edge) receive(msg *message) {
	// Connections and views draw their ids from one counter.
	c, v := e.connections[msg.ID], e.views[msg.ID]
	switch {
	case v != nil && msg.Kind == kindFrame:
		v.connection.conn.Send(v.mask.Frame(msg.Body))
	case v != nil && msg.Kind == kindEnded:
		v.ending = msg.Status
	case c == nil:
	case msg.Kind == kindTell:
		c.conn.Send(msg.Body)
	case msg.Kind == kindView:
		c.look(msg)
	case msg.Kind == kindCloseSocket:
		c.end()
		c.conn.Close(msg.Reason)
	}
}

// announceConnections gives the hall all of this node's connections.
func (e *edge) announceConnections() {
	m := e.member
	before := m.lastID
	for _, c := range slices.Collect(maps.Values(e.connections)) {
		if c.memo.Order != 0 { // the others are still saying hello, and try again
			memo, readmit := c.memo, c.register(kindReadmit)
			readmit.Memo = &memo
			m.hall.send(readmit)
		}
	}
	m.hall.send(&message{Kind: kindSweepConnections, ID: before})
}

// announceViews attaches again to all the games of one owner.
func (e *edge) announceViews(owner *peer) {
	before := e.member.lastID
	for _, v := range slices.Collect(maps.Values(e.views)) {
		if v.owner == owner {
			v.attach(owner)
		}
	}
	owner.send(&message{Kind: kindSweepViews, ID: before})
}

// forget leaves a node's views waiting for the hall to say where their games went.
func (e *edge) forget(owner *peer) {
	for _, v := range e.views {
		if v.owner == owner {
			v.detach()
		}
	}
}

func (e *edge) onBeat() {
	serving := e.member.serving()
	for v := range e.stalled {
		switch {
		case serving != nil:
			v.refuseWaiting(serving)
		case v.owner != nil && v.owner.serves():
			v.attach(v.owner)
		}
	}
}

func (e *edge) dropConnections() {
	for _, c := range e.connections {
		c.end()
		c.conn.Close(online.Shutdown)
	}
}

// tellReworded is needed since clients fetch texts from their own node, which may get
// a new translation only after the hall has announced it.
func (e *edge) tellReworded(games []byte) {
	if e.member.holder != nil {
		return
	}
	for _, c := range e.connections {
		if c.memo.Order != 0 {
			c.conn.Send(games)
		}
	}
}
