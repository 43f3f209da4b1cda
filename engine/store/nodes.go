package store

import (
	"errors"
	"time"

	"github.com/moonhall/moonhall/engine/address"
	"github.com/moonhall/moonhall/engine/store/postgres"
)

// ErrDeposed refuses the writes of a server whose place another has taken.
var ErrDeposed = postgres.ErrDeposed

type (
	// Member is a node as the others find it.
	Member = postgres.Member
	// Claimed is a game after a claim.
	Claimed = postgres.Claimed
)

// Shared is a store that the nodes of a cluster have open together. Games and the
// hall are written only through a Node.
type Shared struct {
	*Store
	// Cluster is a name that no other store has.
	Cluster string
	nodes   *postgres.Shared
}

// OpenShared opens or makes the store of a cluster whose nodes have leases of a length.
func OpenShared(url string, lease time.Duration) (*Shared, error) {
	if !address.IsURL(url) {
		return nil, errors.New("nodes cannot share a SQLite file; give --data a postgres:// URL")
	}
	f := &flags{}
	nodes, err := postgres.OpenShared(url, lease, f.games())
	if err != nil {
		return nil, err
	}
	return &Shared{newStore(nodes.DB, f), nodes.Cluster, nodes}, nil
}

// Node is the store as one member of a cluster has it.
type Node struct {
	*Store
	*postgres.Node
}

// Join adds a node. Close only the Shared, never the Node.
func (s *Shared) Join(id, name string) (*Node, error) {
	node, err := s.nodes.Join(id, name)
	return &Node{newStore(node.Backend(), s.flags), node}, err
}

// TakeHall returns the store through which this node may write the hall, and the
// hall's new epoch; or ErrNotFound if another node holds it.
func (n *Node) TakeHall() (*Store, int64, error) {
	db, epoch, err := n.Node.TakeHall()
	return newStore(db, n.flags), epoch, err
}
