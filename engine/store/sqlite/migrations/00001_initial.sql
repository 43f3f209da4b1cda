-- Times named *_at are Unix milliseconds. origin, due and clock are readings of
-- the scheduler's clock, which stops while the server is down.

-- +goose Up
CREATE TABLE users (
  id         TEXT PRIMARY KEY,
  name       TEXT NOT NULL,
  name_key   TEXT UNIQUE, -- the folded name of an account; NULL for a guest
  password   TEXT NOT NULL DEFAULT '',
  admin      BOOLEAN NOT NULL DEFAULT FALSE,
  banned     BOOLEAN NOT NULL DEFAULT FALSE,
  created_at BIGINT NOT NULL
);

CREATE TABLE tokens (
  hash       TEXT PRIMARY KEY,
  user_id    TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_user ON tokens (user_id);

CREATE TABLE rooms (
  id       TEXT PRIMARY KEY,
  document TEXT NOT NULL
);

-- The key is the rule that a user is in one room at most.
CREATE TABLE places (
  user_id TEXT PRIMARY KEY,
  room_id TEXT NOT NULL
);

CREATE TABLE rules (
  hash  TEXT PRIMARY KEY,
  game  TEXT NOT NULL,
  files TEXT NOT NULL -- JSON: path to base64
);

CREATE TABLE games (
  id             TEXT PRIMARY KEY,
  room_id        TEXT NOT NULL,
  game           TEXT NOT NULL,
  rules          TEXT NOT NULL,
  header         TEXT NOT NULL,
  rated          BOOLEAN NOT NULL,
  private        BOOLEAN NOT NULL,
  state          TEXT NOT NULL DEFAULT 'playing',
  result         TEXT,
  problem        TEXT NOT NULL DEFAULT '',
  started_at     BIGINT NOT NULL,
  ended_at       BIGINT,
  attempts       INTEGER NOT NULL DEFAULT 0,
  -- These four are as of the game's last pack.
  steps          INTEGER NOT NULL DEFAULT 0,
  origin         BIGINT NOT NULL DEFAULT 0,
  due            BIGINT NOT NULL DEFAULT 0,
  packed_through BIGINT NOT NULL DEFAULT 0 -- the last row of journal that holds nothing new of it
);
CREATE INDEX games_by_end ON games (ended_at);

-- One row for each commit, with the new entries of every game in it.
CREATE TABLE journal (
  id      INTEGER PRIMARY KEY,
  clock   BIGINT NOT NULL,
  records BLOB NOT NULL
);

-- Entries move here from journal, by game, when it sleeps, ends or grows long.
CREATE TABLE packs (
  game_id  TEXT NOT NULL,
  position INTEGER NOT NULL,
  entries  BLOB NOT NULL,
  PRIMARY KEY (game_id, position)
);

-- The people in a game; bots have no row.
CREATE TABLE players (
  game_id       TEXT NOT NULL,
  seat          INTEGER NOT NULL,
  user_id       TEXT NOT NULL,
  quit          BOOLEAN NOT NULL DEFAULT FALSE,
  outcome       TEXT NOT NULL DEFAULT '',
  rating_change DOUBLE PRECISION NOT NULL DEFAULT 0,
  PRIMARY KEY (game_id, seat)
);
CREATE INDEX players_by_user ON players (user_id, game_id);

CREATE TABLE standings (
  user_id     TEXT NOT NULL,
  game        TEXT NOT NULL,
  rating      DOUBLE PRECISION NOT NULL,
  rated_games INTEGER NOT NULL,
  wins        INTEGER NOT NULL,
  losses      INTEGER NOT NULL,
  draws       INTEGER NOT NULL,
  PRIMARY KEY (user_id, game)
);
CREATE INDEX standings_by_rating ON standings (game, rating DESC) WHERE rated_games > 0;
