package store

import (
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/moonhall/moonhall/internal/address"
	"github.com/moonhall/moonhall/scripts/game"
)

// Shared is a PostgreSQL store that the nodes of a cluster have open together.
// Games and the hall are written only through a Node.
type Shared struct {
	*Store
	// Cluster is a name that no other store has.
	Cluster string
	lease   time.Duration
}

// OpenShared opens or makes the store of a cluster whose nodes have leases of a length.
func OpenShared(url string, lease time.Duration) (*Shared, error) {
	if !address.IsURL(url) {
		return nil, errors.New("nodes cannot share a SQLite file; give --data a postgres:// URL")
	}
	shared := &Shared{lease: lease}
	var err error
	shared.Store, err = openPostgres(url, lease, func(s *Store, config *pgx.ConnConfig) error {
		if err := migratePostgres(config); err != nil {
			return err
		}
		s.postgres.hallEpoch = -1
		return s.reader.QueryRow(`SELECT cluster FROM hall`).Scan(&shared.Cluster)
	})
	return shared, err
}

// Node is the store as one member of a cluster has it. Its Commit is fenced by
// claims. A node that has been evicted gets ErrDeposed, and must join under a new id.
type Node struct {
	*Store
	lease time.Duration
}

func (s *Store) actingAs(node string, hallEpoch int64) *Store {
	return &Store{writer: s.writer, reader: s.reader, postgres: &postgres{urgent: s.postgres.urgent, node: node, hallEpoch: hallEpoch}}
}

// Join adds a node, whose clock starts at 0. Close only the Shared, never the Node.
func (s *Shared) Join(id, name string) (*Node, error) {
	err := s.transact(s.postgres.urgent, func(tx querier) error {
		free, err := one(tx, itself[bool], `SELECT pg_try_advisory_xact_lock_shared(`+aloneLock+`)`)
		if err != nil {
			return err
		} else if !free {
			return errors.New("a Moonhall server without --nats is using the store; stop that one first")
		}
		// The first node deposes a lone server that has lost its lock.
		return errors.Join(
			exec(tx, `UPDATE hall SET epoch = epoch + 1 WHERE NOT EXISTS (SELECT FROM nodes)`),
			exec(tx, `INSERT INTO nodes (id, name, lease_until) VALUES ($1, $2, clock_timestamp() + $3)`, id, name, s.lease))
	})
	return &Node{s.actingAs(id, -1), s.lease}, err
}

// Member is a node as the others find it.
type Member struct {
	ID, Name string
	// Lapsed says that its lease is over, by the database's clock.
	Lapsed    bool
	HoldsHall bool
}

// Renew extends the node's lease, and lists all the nodes, oldest first.
func (n *Node) Renew() ([]Member, error) {
	p := n.postgres
	members, err := collect(p.urgent, func(m *Member) []any { return []any{&m.ID, &m.Name, &m.Lapsed, &m.HoldsHall} },
		`WITH renewed AS (UPDATE nodes SET lease_until = clock_timestamp() + $2 WHERE id = $1 RETURNING id)
		SELECT nodes.id, name, lease_until < clock_timestamp() AND nodes.id <> $1, hall.node IS NOT DISTINCT FROM nodes.id
		FROM nodes, renewed, hall ORDER BY nodes.id`, p.node, n.lease)
	if err == nil && len(members) == 0 {
		err = ErrDeposed
	}
	return members, err
}

// EvictLapsed frees the games and the hall of the nodes whose leases are over, and
// returns their names.
func (n *Node) EvictLapsed() (names []string, err error) {
	err = n.transact(n.writer, func(tx querier) error {
		names, err = evict(tx, `id IN (SELECT id FROM nodes WHERE lease_until < clock_timestamp() FOR UPDATE SKIP LOCKED)`)
		return err
	})
	return names, err
}

// Leave frees the node's own games and hall at once.
func (n *Node) Leave() error {
	return n.transact(n.writer, func(tx querier) error {
		_, err := evict(tx, `id = $1`, n.postgres.node)
		return err
	})
}

func evict(tx querier, which string, args ...any) (names []string, err error) {
	type evicted struct {
		id, name string
		clock    int64
	}
	nodes, err := collect(tx, func(n *evicted) []any { return []any{&n.id, &n.name, &n.clock} },
		`DELETE FROM nodes WHERE `+which+` RETURNING id, name, clock`, args...)
	for _, n := range nodes {
		// A statement of its own, so that it sees a claim that the delete waited for.
		err = errors.Join(err, exec(tx, releaseGames, n.clock, n.id))
		names = append(names, n.name)
	}
	return names, err
}

// rebase moves a game from one clock to another, so its game time stays as it is.
func rebase(shift string) string {
	return fmt.Sprintf(`origin = origin + %[1]s, due = CASE WHEN due = %[2]d THEN due ELSE due + %[1]s END`, shift, game.Never)
}

var releaseGames = `UPDATE games SET node = NULL, ` + rebase(`(hall.clock - $1)`) + ` FROM hall WHERE games.node = $2`

// Release gives up games of this node, whose clock has a reading.
func (n *Node) Release(clockMillis int64, gameIDs []string) error {
	return exec(n.postgres.urgent, releaseGames+` AND games.id = ANY ($3)`, clockMillis, n.postgres.node, gameIDs)
}

// Claimed is a game after a claim.
type Claimed struct {
	ID string
	// Node has it: the claimer, unless another had it already.
	Node     string
	Epoch    int64
	Due      int64
	Attempts int
	Over     bool
}

// Claim takes those of the games that no other node has, and moves them onto this
// node's clock. It may be tried again after an error.
func (n *Node) Claim(clockMillis int64, gameIDs []string) (claimed []Claimed, err error) {
	p := n.postgres
	err = n.transact(p.urgent, func(tx querier) error {
		if err := change(tx, stampNode, clockMillis, p.node); errors.Is(err, ErrNotFound) {
			return ErrDeposed
		} else if err != nil {
			return err
		}
		err := exec(tx, `UPDATE games SET node = $2, epoch = games.epoch + 1, parked_at = NULL, `+
			rebase(`CASE WHEN games.node IS NULL THEN $1 - coalesce(parked_at, hall.clock) ELSE 0 END`)+`
			FROM hall WHERE id = ANY ($3) AND coalesce(games.node, $2) = $2`, clockMillis, p.node, gameIDs)
		if err != nil {
			return err
		}
		claimed, err = collect(tx, func(c *Claimed) []any { return []any{&c.ID, &c.Node, &c.Epoch, &c.Due, &c.Attempts, &c.Over} },
			`SELECT id, coalesce(node, ''), epoch, due, attempts, state <> 'playing' FROM games WHERE id = ANY ($1)`, gameIDs)
		return err
	})
	return claimed, err
}

// Owners maps each game that a node has to that node.
func (n *Node) Owners() (map[string]string, error) {
	games, err := collect(n.reader, func(c *Claimed) []any { return []any{&c.ID, &c.Node} }, `SELECT id, node FROM games WHERE node IS NOT NULL`)
	owners := make(map[string]string, len(games))
	for _, g := range games {
		owners[g.ID] = g.Node
	}
	return owners, err
}

// TakeHall returns the store through which this node may write the hall, and the
// hall's new epoch; or ErrNotFound if another node holds it.
func (n *Node) TakeHall() (*Store, int64, error) {
	p := n.postgres
	epoch, err := one(p.urgent, itself[int64], `UPDATE hall SET node = $1, epoch = epoch + 1 WHERE coalesce(node, $1) = $1 RETURNING epoch`, p.node)
	return n.actingAs(p.node, epoch), epoch, err
}
