package cluster

import (
	"cmp"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/wire"
)

// Stats is engine.Engine's. Users and rooms are the whole cluster's, as of the
// last beat; the rest is this node's.
func (n *Node) Stats() (stats wire.Stats) {
	m := n.member.Load()
	m.do(func() {
		if m.hall != nil {
			stats = m.hall.heartbeat.Stats
		}
	})
	return engine.WithSteps(stats, m.owner.games, n.Healthy())
}

// Nodes is server.Hall's.
func (n *Node) Nodes(page store.Page) ([]wire.NodeStatus, error) { return nodes(n, page) }

var nodes = operation("nodes", func(h *holder, page store.Page) (list []wire.NodeStatus, _ error) {
	h.member.do(func() {
		for _, p := range h.member.peers {
			list = append(list, h.describe(p))
		}
	})
	slices.SortFunc(list, func(a, b wire.NodeStatus) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.ID, b.ID))
	})
	for i := range list {
		node := &list[i]
		node.Rooms = slices.DeleteFunc(node.Rooms, func(r wire.NodeRoom) bool { return page.After != "" && r.ID >= page.After })
		slices.SortFunc(node.Rooms, func(a, b wire.NodeRoom) int { return strings.Compare(b.ID, a.ID) })
		node.Rooms = node.Rooms[:min(len(node.Rooms), wire.PageSize(page.Limit))]
	}
	return list, nil
})

func (h *holder) describe(p *peer) wire.NodeStatus {
	node := wire.NodeStatus{
		ID: p.id, Name: p.heartbeat.Name, Hall: p.id == h.member.id, Serving: p.serves(), Connections: p.heartbeat.Connections,
		Rooms: []wire.NodeRoom{},
	}
	for g := range h.byOwner[p] {
		if !g.orders.Close {
			node.Rooms = append(node.Rooms, wire.NodeRoom{ID: g.RoomID, Game: g.Game, GameID: g.GameID})
		}
	}
	node.RoomCount = len(node.Rooms)
	return node
}
