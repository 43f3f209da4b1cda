package postgres

import (
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/moonhall/moonhall/engine/store/backend"
	"github.com/moonhall/moonhall/engine/store/query"
)

// Shared is a store that the nodes of a cluster have open together. Games and the
// hall are written only through a Node.
type Shared struct {
	*DB
	// Cluster is a name that no other store has.
	Cluster string
	lease   time.Duration
}

// OpenShared opens or makes the store of a cluster whose nodes have leases of a length.
func OpenShared(url string, lease time.Duration, games backend.Games) (*Shared, error) {
	shared := &Shared{lease: lease}
	var err error
	shared.DB, err = open(url, lease, func(db *DB, config *pgx.ConnConfig) error {
		if err := migrate(config); err != nil {
			return err
		}
		db.games, db.hallEpoch = games, -1
		return db.reader.QueryRow(`SELECT cluster FROM hall`).Scan(&shared.Cluster)
	})
	return shared, err
}

// Node is one member of a cluster. Once it has been evicted it gets ErrDeposed, and
// must join under a new id.
type Node struct {
	db    *DB
	lease time.Duration
}

// Backend is the store as the node has it: its Commit is fenced by claims.
func (n *Node) Backend() backend.Backend { return n.db }

func (db *DB) actingAs(node string, hallEpoch int64) *DB {
	return &DB{writer: db.writer, reader: db.reader, urgent: db.urgent, games: db.games, node: node, hallEpoch: hallEpoch}
}

// Join adds a node, whose clock starts at 0.
func (s *Shared) Join(id, name string) (*Node, error) {
	err := query.Transact(s.urgent, func(tx query.Querier) error {
		free, err := query.One(tx, query.Itself[bool], `SELECT pg_try_advisory_xact_lock_shared(`+aloneLock+`)`)
		if err != nil {
			return err
		} else if !free {
			return errors.New("a Moonhall server without --nats is using the store; stop that one first")
		}
		// The first node deposes a lone server that has lost its lock.
		return errors.Join(
			query.Exec(tx, `UPDATE hall SET epoch = epoch + 1 WHERE NOT EXISTS (SELECT FROM nodes)`),
			query.Exec(tx, `INSERT INTO nodes (id, name, lease_until) VALUES ($1, $2, clock_timestamp() + $3)`, id, name, s.lease))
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
	db := n.db
	members, err := query.Collect(db.urgent, func(m *Member) []any { return []any{&m.ID, &m.Name, &m.Lapsed, &m.HoldsHall} },
		`WITH renewed AS (UPDATE nodes SET lease_until = clock_timestamp() + $2 WHERE id = $1 RETURNING id)
		SELECT nodes.id, name, lease_until < clock_timestamp() AND nodes.id <> $1, hall.node IS NOT DISTINCT FROM nodes.id
		FROM nodes, renewed, hall ORDER BY nodes.id`, db.node, n.lease)
	if err == nil && len(members) == 0 {
		err = ErrDeposed
	}
	return members, err
}

// EvictLapsed frees the games and the hall of the nodes whose leases are over, and
// returns their names.
func (n *Node) EvictLapsed() (names []string, err error) {
	err = query.Transact(n.db.writer, func(tx query.Querier) error {
		names, err = evict(tx, `id IN (SELECT id FROM nodes WHERE lease_until < clock_timestamp() FOR UPDATE SKIP LOCKED)`)
		return err
	})
	return names, err
}

// Leave frees the node's own games and hall at once.
func (n *Node) Leave() error {
	return query.Transact(n.db.writer, func(tx query.Querier) error {
		_, err := evict(tx, `id = $1`, n.db.node)
		return err
	})
}

func evict(tx query.Querier, which string, args ...any) (names []string, err error) {
	type evicted struct {
		id, name string
		clock    int64
	}
	nodes, err := query.Collect(tx, func(n *evicted) []any { return []any{&n.id, &n.name, &n.clock} },
		`DELETE FROM nodes WHERE `+which+` RETURNING id, name, clock`, args...)
	for _, n := range nodes {
		// A statement of its own, so that it sees a claim that the delete waited for.
		err = errors.Join(err, query.Exec(tx, releaseGames, n.clock, n.id))
		names = append(names, n.name)
	}
	return names, err
}

var releaseGames = `UPDATE games SET node = NULL, ` + backend.Rebase(`(hall.clock - $1)`) + ` FROM hall WHERE games.node = $2`

// Release gives up games of this node, whose clock has a reading.
func (n *Node) Release(clockMillis int64, gameIDs []string) error {
	return query.Exec(n.db.urgent, releaseGames+` AND games.id = ANY ($3)`, clockMillis, n.db.node, gameIDs)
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
	db := n.db
	err = query.Transact(db.urgent, func(tx query.Querier) error {
		if err := n.claim(tx, clockMillis, gameIDs); err != nil {
			return err
		}
		claimed, err = query.Collect(tx, func(c *Claimed) []any { return []any{&c.ID, &c.Node, &c.Epoch, &c.Due, &c.Attempts, &c.Over} },
			`SELECT id, coalesce(node, ''), epoch, due, attempts, state <> 'playing' FROM games WHERE id = ANY ($1)`, gameIDs)
		return err
	})
	return claimed, err
}

func (n *Node) claim(tx query.Querier, clockMillis int64, gameIDs []string) error {
	if err := query.Change(tx, stampNode, clockMillis, n.db.node); errors.Is(err, query.ErrNotFound) {
		return ErrDeposed
	} else if err != nil {
		return err
	}
	return query.Exec(tx, `UPDATE games SET node = $2, epoch = games.epoch + 1, parked_at = NULL, `+
		backend.Rebase(`CASE WHEN games.node IS NULL THEN $1 - coalesce(parked_at, hall.clock) ELSE 0 END`)+`
		FROM hall WHERE id = ANY ($3) AND coalesce(games.node, $2) = $2`, clockMillis, n.db.node, gameIDs)
}

// ClaimSleeping is Claim for up to limit running games that no node has, whose rooms sleep and whose runtime
// is no newer than the one given. It says how many it found.
func (n *Node) ClaimSleeping(clockMillis int64, runtime, limit int) (found int, err error) {
	ids, err := query.Collect(n.db.reader, query.Itself[string], `SELECT games.id FROM games JOIN rooms ON rooms.id = room_id
		WHERE node IS NULL AND ended_at IS NULL AND wake_at IS NOT NULL AND `+backend.RuntimeOf+` <= $1 LIMIT $2`, runtime, limit)
	if err != nil || len(ids) == 0 {
		return 0, err
	}
	return len(ids), query.Transact(n.db.writer, func(tx query.Querier) error { return n.claim(tx, clockMillis, ids) })
}

// Owners maps each game that a node has to that node, but for those whose rooms sleep.
func (n *Node) Owners() (map[string]string, error) {
	games, err := query.Collect(n.db.reader, func(c *Claimed) []any { return []any{&c.ID, &c.Node} },
		`SELECT games.id, node FROM games JOIN rooms ON rooms.id = room_id WHERE node IS NOT NULL AND wake_at IS NULL`)
	owners := make(map[string]string, len(games))
	for _, g := range games {
		owners[g.ID] = g.Node
	}
	return owners, err
}

// TakeHall returns the store through which this node may write the hall, and the
// hall's new epoch; or query.ErrNotFound if another node holds it.
func (n *Node) TakeHall() (backend.Backend, int64, error) {
	db := n.db
	epoch, err := query.One(db.urgent, query.Itself[int64], `UPDATE hall SET node = $1, epoch = epoch + 1 WHERE coalesce(node, $1) = $1 RETURNING epoch`, db.node)
	return n.db.actingAs(db.node, epoch), epoch, err
}
