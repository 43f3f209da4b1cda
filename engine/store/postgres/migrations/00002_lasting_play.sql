-- Keep this file in step with ../../sqlite/migrations/00002_lasting_play.sql.

-- +goose Up

-- Nodes of the first release cannot work beside later ones.
LOCK TABLE nodes;
-- +goose StatementBegin
DO $$ BEGIN
  IF EXISTS (SELECT FROM nodes WHERE lease_until > clock_timestamp()) THEN
    RAISE 'nodes of the first release are still running (%); stop them all before this upgrade',
      (SELECT string_agg(name, ', ' ORDER BY name) FROM nodes WHERE lease_until > clock_timestamp());
  END IF;
END $$;
-- +goose StatementEnd

-- Sweeps find their rows by these.
CREATE INDEX tokens_by_expiry ON tokens (expires_at);
CREATE INDEX games_by_rules ON games (rules);
ALTER TABLE rooms ADD COLUMN rules_hash TEXT COLLATE "C" NOT NULL DEFAULT '';
UPDATE rooms SET rules_hash = coalesce(document ->> 'rules', '');
CREATE INDEX rooms_by_rules ON rooms (rules_hash);

-- Endings that OnResult has not yet heard of. Each is written with its ending.
CREATE TABLE unreported (
  id      TEXT COLLATE "C" PRIMARY KEY,
  game_id TEXT COLLATE "C" NOT NULL,
  state   TEXT NOT NULL,
  winners TEXT NOT NULL, -- JSON: seats
  result  TEXT
);
CREATE INDEX unreported_by_game ON unreported (game_id);

-- A snapshot is a game's assets/ and client/ at one moment, named by its content.
CREATE TABLE snapshots (
  id      TEXT COLLATE "C" PRIMARY KEY,
  seen_at BIGINT NOT NULL -- when a server last had it in its games' folder
);

-- A file is kept in pieces, so that writing a large one never holds up a move.
CREATE TABLE pieces (
  snapshot TEXT COLLATE "C" NOT NULL,
  path     TEXT COLLATE "C" NOT NULL,
  number   INTEGER NOT NULL,
  size     INTEGER NOT NULL,
  hash     TEXT COLLATE "C" NOT NULL,
  PRIMARY KEY (snapshot, path, number)
);
CREATE INDEX pieces_by_hash ON pieces (hash);

CREATE TABLE contents (
  hash    TEXT COLLATE "C" PRIMARY KEY,
  content BYTEA
);

ALTER TABLE games ADD COLUMN snapshot TEXT COLLATE "C" NOT NULL DEFAULT ''; -- '' follows the game's folder
CREATE INDEX games_by_snapshot ON games (snapshot) WHERE snapshot <> '';

-- The clock's reading at which a server found that it could not run the game.
ALTER TABLE games ADD COLUMN parked_at BIGINT;

-- Provisional ratings are listed last.
DROP INDEX standings_by_rating;
CREATE INDEX standings_by_rating ON standings (game, (rated_games < 5), rating DESC) WHERE rated_games > 0;

-- The last turn of each seat, and the next alert that its person is due.
CREATE TABLE turns (
  game_id     TEXT COLLATE "C" NOT NULL,
  seat        INTEGER NOT NULL,
  user_id     TEXT COLLATE "C" NOT NULL,
  turn_id     BIGINT NOT NULL,
  asked       BOOLEAN NOT NULL,
  deadline    BIGINT, -- game time
  reminder_ms BIGINT NOT NULL, -- how long before the deadline; 0 for no reminder
  alert      TEXT NOT NULL, -- turn, reminder, end, or '' once all are sent
  alert_at   BIGINT, -- NULL if nobody would get it
  tries       INTEGER NOT NULL DEFAULT 0,
  reached     TEXT, -- JSON: those who got it in earlier tries
  PRIMARY KEY (game_id, seat)
);
CREATE INDEX turns_by_user ON turns (user_id);
CREATE INDEX turns_by_alert ON turns (alert_at) WHERE alert_at IS NOT NULL AND (asked OR alert = 'end');

-- What a server makes for itself and must keep, such as keys and certificates.
CREATE TABLE settings (
  name  TEXT COLLATE "C" PRIMARY KEY,
  value TEXT NOT NULL
);

-- The one password-reset link that an account may have.
CREATE TABLE resets (
  user_id    TEXT COLLATE "C" PRIMARY KEY,
  hash       TEXT COLLATE "C" NOT NULL UNIQUE,
  expires_at BIGINT NOT NULL
);

-- A browser's Web Push subscription lasts as long as the token that made it.
CREATE TABLE subscriptions (
  token_hash TEXT COLLATE "C" PRIMARY KEY REFERENCES tokens ON DELETE CASCADE,
  user_id    TEXT COLLATE "C" NOT NULL,
  endpoint   TEXT COLLATE "C" NOT NULL UNIQUE,
  p256dh     TEXT NOT NULL,
  auth       TEXT NOT NULL,
  site       TEXT NOT NULL, -- how the push service can find this server's operator
  created_at BIGINT NOT NULL
);
CREATE INDEX subscriptions_by_user ON subscriptions (user_id);

-- A place is now only where a user's connections open; their seats are in the rooms'
-- documents. Its room_id is '' for the hall. Chat for onlookers is theirs above since.
ALTER TABLE places ADD COLUMN since TEXT COLLATE "C" NOT NULL DEFAULT '';

CREATE TABLE tickets (
  user_id      TEXT COLLATE "C" NOT NULL,
  game         TEXT NOT NULL,
  players      INTEGER NOT NULL,
  turn_seconds INTEGER NOT NULL,
  rating       DOUBLE PRECISION NOT NULL,
  queued_at    BIGINT NOT NULL,
  PRIMARY KEY (user_id, game, players, turn_seconds)
);

CREATE TABLE chat (
  room_id   TEXT COLLATE "C" NOT NULL, -- '' for the hall
  id        TEXT COLLATE "C" NOT NULL,
  user_id   TEXT COLLATE "C" NOT NULL,
  readers   TEXT NOT NULL, -- the ids of those who had a seat and could read it
  onlookers BOOLEAN NOT NULL,
  line      TEXT NOT NULL,
  PRIMARY KEY (room_id, id)
);
CREATE INDEX chat_by_user ON chat (user_id);

-- Notice messages that come with each welcome.
CREATE TABLE inbox (
  user_id    TEXT COLLATE "C" NOT NULL, -- '' for everyone
  id         TEXT COLLATE "C" NOT NULL,
  message    TEXT NOT NULL, -- '' once this user has dismissed it
  expires_at BIGINT NOT NULL,
  PRIMARY KEY (user_id, id)
);
CREATE INDEX inbox_by_expiry ON inbox (expires_at);

ALTER TABLE users ADD COLUMN banned_by TEXT NOT NULL DEFAULT '';
ALTER TABLE users ADD COLUMN ban_reason TEXT NOT NULL DEFAULT '';

-- A deleted user keeps an empty row, as games refer to it.
ALTER TABLE users ADD COLUMN deleted BOOLEAN NOT NULL DEFAULT FALSE;
