-- The tables of the SQLite store, less its journal, and those of a cluster.
-- Times named *_at are Unix milliseconds. Ids page in byte order.

-- +goose Up
CREATE TABLE users (
  id         TEXT COLLATE "C" PRIMARY KEY,
  name       TEXT NOT NULL,
  name_key   TEXT COLLATE "C" CONSTRAINT one_account_for_a_name UNIQUE, -- NULL for a guest
  password   TEXT NOT NULL DEFAULT '',
  admin      BOOLEAN NOT NULL DEFAULT FALSE,
  banned     BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
  hash       TEXT COLLATE "C" PRIMARY KEY,
  user_id    TEXT COLLATE "C" NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE rooms (
  id       TEXT COLLATE "C" PRIMARY KEY,
  document TEXT NOT NULL
);

-- Reads an id from a room's document. PostgreSQL's own ->> fails on JSON with
-- \u0000 anywhere in it, which a room's options may have.
CREATE FUNCTION document_id(document TEXT, name TEXT) RETURNS TEXT IMMUTABLE
  RETURN replace(document, '\u', '\n')::json ->> name;
CREATE OPERATOR ->> (LEFTARG = TEXT, RIGHTARG = TEXT, FUNCTION = document_id);

-- The key is the rule that a user is in one room at most.
CREATE TABLE places (
  user_id TEXT COLLATE "C" PRIMARY KEY,
  room_id TEXT COLLATE "C" NOT NULL
);

CREATE TABLE rules (
  hash  TEXT COLLATE "C" PRIMARY KEY,
  game  TEXT NOT NULL,
  files TEXT NOT NULL -- JSON: path to base64
);

-- A node may write while it has a row here. Others delete it once its lease is over.
CREATE TABLE nodes (
  id          TEXT COLLATE "C" PRIMARY KEY,
  name        TEXT NOT NULL,
  lease_until TIMESTAMPTZ NOT NULL,
  clock       BIGINT NOT NULL DEFAULT 0 -- the last reading of its scheduler's clock
);

-- One row: who may write rooms and places.
CREATE TABLE hall (
  cluster TEXT PRIMARY KEY, -- keeps this store's traffic apart on a shared bus
  node    TEXT COLLATE "C" REFERENCES nodes ON DELETE SET NULL,
  epoch   BIGINT NOT NULL DEFAULT 0,
  clock   BIGINT NOT NULL DEFAULT 0 -- of games with no node; only a server that runs alone moves it
);
INSERT INTO hall (cluster) VALUES (gen_random_uuid());

-- Each commit updates a row in place, so pages keep room for that.
CREATE TABLE games (
  id             TEXT COLLATE "C" PRIMARY KEY,
  room_id        TEXT COLLATE "C" NOT NULL,
  game           TEXT NOT NULL,
  rules          TEXT COLLATE "C" NOT NULL,
  header         TEXT NOT NULL,
  rated          BOOLEAN NOT NULL,
  private        BOOLEAN NOT NULL,
  state          TEXT NOT NULL DEFAULT 'playing',
  result         TEXT,
  problem        TEXT NOT NULL DEFAULT '',
  started_at     BIGINT NOT NULL,
  ended_at       BIGINT,
  attempts       INTEGER NOT NULL DEFAULT 0,
  steps          INTEGER NOT NULL DEFAULT 0,
  packed_through INTEGER NOT NULL DEFAULT 0, -- from this position on, packs has a row for each commit
  node           TEXT COLLATE "C",
  epoch          BIGINT NOT NULL DEFAULT 0,
  -- These two are readings of the node's clock, or with no node of the hall's.
  origin         BIGINT NOT NULL DEFAULT 0,
  due            BIGINT NOT NULL DEFAULT 0
) WITH (fillfactor = 70);
CREATE INDEX games_by_end ON games (ended_at);
CREATE INDEX games_by_node ON games (node) WHERE node IS NOT NULL;

CREATE TABLE packs (
  game_id  TEXT COLLATE "C" NOT NULL,
  position INTEGER NOT NULL,
  entries  BYTEA NOT NULL,
  PRIMARY KEY (game_id, position)
);

-- The people in a game; bots have no row.
CREATE TABLE players (
  game_id       TEXT COLLATE "C" NOT NULL,
  seat          INTEGER NOT NULL,
  user_id       TEXT COLLATE "C" NOT NULL,
  quit          BOOLEAN NOT NULL DEFAULT FALSE,
  outcome       TEXT NOT NULL DEFAULT '',
  rating_change DOUBLE PRECISION NOT NULL DEFAULT 0,
  PRIMARY KEY (game_id, seat)
);
CREATE INDEX players_by_user ON players (user_id, game_id);

CREATE TABLE standings (
  user_id     TEXT COLLATE "C" NOT NULL,
  game        TEXT NOT NULL,
  rating      DOUBLE PRECISION NOT NULL,
  rated_games INTEGER NOT NULL,
  wins        INTEGER NOT NULL,
  losses      INTEGER NOT NULL,
  draws       INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
);
CREATE INDEX standings_by_rating ON standings (game, rating DESC) WHERE rated_games > 0;
