-- Keep this file in step with ../../postgres/migrations/00003_fair_play.sql.

-- +goose Up

-- An admin has taken the game's result out of its players' standings.
ALTER TABLE games ADD COLUMN voided BOOLEAN NOT NULL DEFAULT FALSE;

-- What a tool or a start has left for the server that holds the hall.
CREATE TABLE tasks (
  id      TEXT PRIMARY KEY,
  kind    TEXT NOT NULL,
  subject TEXT NOT NULL, -- the id of a game or a user
  repeats BIGINT NOT NULL DEFAULT 0 -- how often it was asked for again
);

-- The games that have entries in journal, so that damage there tells which may have lost some.
CREATE TABLE tails (
  game_id TEXT PRIMARY KEY,
  steps   INTEGER -- how many entries the game had when its server stopped; NULL after a crash
) WITHOUT ROWID;
INSERT INTO tails (game_id) SELECT id FROM games WHERE ended_at IS NULL;

-- A seat may have an offer or a rematch to answer, beside its turn.
ALTER TABLE turns RENAME TO old_turns;
CREATE TABLE turns (
  game_id     TEXT NOT NULL,
  seat        INTEGER NOT NULL,
  topic       TEXT NOT NULL DEFAULT 'turn', -- turn, offer or rematch
  user_id     TEXT NOT NULL,
  turn_id     BIGINT NOT NULL,
  asked       BOOLEAN NOT NULL,
  offer       TEXT NOT NULL DEFAULT '', -- its text
  deadline    BIGINT, -- game time
  reminder_ms BIGINT NOT NULL, -- how long before the deadline; 0 for no reminder
  alert       TEXT NOT NULL, -- turn, reminder, end, offer, rematch, or '' once all are sent
  alert_at    BIGINT, -- NULL if nobody would get it
  tries       INTEGER NOT NULL DEFAULT 0,
  reached     TEXT, -- JSON: those who got it in earlier tries
  PRIMARY KEY (game_id, seat, topic)
);
INSERT INTO turns (game_id, seat, user_id, turn_id, asked, deadline, reminder_ms, alert, alert_at, tries, reached)
  SELECT game_id, seat, user_id, turn_id, asked, deadline, reminder_ms, alert, alert_at, tries, reached FROM old_turns;
DROP TABLE old_turns;
CREATE INDEX turns_by_user ON turns (user_id);
CREATE INDEX turns_by_alert ON turns (alert_at) WHERE alert_at IS NOT NULL AND (asked OR alert = 'end');

-- Lines that everyone in the room could read share one limit, whoever came and went.
ALTER TABLE chat ADD COLUMN for_all BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE chat SET for_all = TRUE WHERE onlookers AND readers <> '' AND room_id IN (SELECT id FROM rooms WHERE document ->> 'game_id' IS NULL);

-- A notice whose text names a user is deleted with that user.
ALTER TABLE inbox ADD COLUMN named_user TEXT NOT NULL DEFAULT '';
CREATE INDEX inbox_by_named_user ON inbox (named_user) WHERE named_user <> '';

-- The name under which a person took a bot's seat in a running game. The header has the others.
ALTER TABLE players ADD COLUMN late_name TEXT NOT NULL DEFAULT '';

-- What the person told the designer after the game.
ALTER TABLE players ADD COLUMN comment TEXT NOT NULL DEFAULT '';

-- The room that was made for each key of a booking, and how its wait ended.
CREATE TABLE bookings (
  id      TEXT PRIMARY KEY,
  part_of TEXT NOT NULL,
  room_id TEXT NOT NULL,
  game_id TEXT, -- NULL while it waits; '' if it was called off
  absent  TEXT, -- JSON: user ids
  problem TEXT NOT NULL DEFAULT '',
  folder  TEXT NOT NULL DEFAULT '', -- that of its game
  seats   TEXT, -- JSON: the user ids that it was made for
  ending  TEXT -- the state of a match's game that has been swept away
);
CREATE INDEX bookings_by_group ON bookings (part_of);
CREATE INDEX bookings_by_game ON bookings (game_id);

-- A user wants another as a friend, or has blocked them. Two are friends once both want it.
CREATE TABLE relations (
  user_id  TEXT NOT NULL,
  other_id TEXT NOT NULL,
  blocks   BOOLEAN NOT NULL,
  PRIMARY KEY (user_id, other_id)
);
CREATE INDEX relations_by_other ON relations (other_id, blocks, user_id);

-- The Discord or Slack webhook to which a user's alerts are posted.
CREATE TABLE chat_webhooks (
  user_id    TEXT PRIMARY KEY,
  url        TEXT NOT NULL,
  language   TEXT NOT NULL,
  page       TEXT NOT NULL, -- for links to rooms
  created_at BIGINT NOT NULL
);

-- A user's daily games stand still while they ask that user. Times are in Unix milliseconds.
CREATE TABLE vacations (
  user_id  TEXT NOT NULL,
  began_at BIGINT NOT NULL,
  ends_at  BIGINT NOT NULL,
  PRIMARY KEY (user_id, began_at)
);

-- The time up to which a daily game's origin allows for vacations. It is 0 in a live game.
ALTER TABLE turns ADD COLUMN as_of BIGINT NOT NULL DEFAULT 0;
UPDATE turns SET as_of = 1 WHERE game_id IN (SELECT id FROM games WHERE ended_at IS NULL AND CAST(header ->> 'turn_seconds' AS INTEGER) > 0);
-- While a secret ask is open, any player's vacation stops the game.
ALTER TABLE turns ADD COLUMN secret BOOLEAN NOT NULL DEFAULT FALSE;

-- A guest can be challenged by name.
CREATE INDEX guests_by_name ON users (lower(name), id) WHERE name_key IS NULL;

-- held_for is the banned user from whose address this one came as a new guest, if that is why they are muted.
ALTER TABLE users ADD COLUMN moderator BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE users ADD COLUMN muted_until BIGINT NOT NULL DEFAULT 0;
ALTER TABLE users ADD COLUMN held_for TEXT NOT NULL DEFAULT '';
CREATE INDEX users_by_hold ON users (held_for) WHERE held_for <> '';

-- A keyed digest of each user's last address.
CREATE TABLE addresses (
  user_id    TEXT PRIMARY KEY,
  address    TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);

-- The same of users who were banned lately.
CREATE TABLE holds (
  user_id    TEXT PRIMARY KEY,
  address    TEXT NOT NULL,
  expires_at BIGINT NOT NULL
);
CREATE INDEX holds_by_address ON holds (address);

CREATE TABLE reports (
  id          TEXT PRIMARY KEY,
  reporter_id TEXT NOT NULL,
  user_id     TEXT NOT NULL,
  reason      TEXT NOT NULL,
  at          BIGINT NOT NULL,
  closed_at   BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX reports_by_reporter ON reports (reporter_id);
CREATE INDEX reports_by_user ON reports (user_id);

CREATE TABLE report_lines (
  report_id TEXT NOT NULL,
  id        TEXT NOT NULL,
  user_id   TEXT NOT NULL,
  secret_in TEXT NOT NULL, -- its room, unless all there could read it
  line      TEXT NOT NULL,
  removed   BOOLEAN NOT NULL DEFAULT FALSE,
  PRIMARY KEY (report_id, id)
);
CREATE INDEX report_lines_by_user ON report_lines (user_id);

-- What moderators and admins have done to users.
CREATE TABLE staff_acts (
  id       TEXT PRIMARY KEY,
  kind     TEXT NOT NULL,
  staff_id TEXT NOT NULL, -- '' for the command line
  user_id  TEXT NOT NULL,
  reason   TEXT NOT NULL,
  detail   TEXT NOT NULL,
  line_id  TEXT NOT NULL,
  at       BIGINT NOT NULL
);
CREATE INDEX staff_acts_by_user ON staff_acts (user_id);

CREATE TABLE tournaments (
  id        TEXT PRIMARY KEY,
  name      TEXT NOT NULL,
  organiser TEXT NOT NULL,
  game      TEXT NOT NULL,
  state     TEXT NOT NULL,
  entrants  INTEGER NOT NULL,
  document  TEXT NOT NULL, -- JSON: the rest of its head
  revision  BIGINT NOT NULL DEFAULT 0,
  ended_at  BIGINT
);
CREATE INDEX tournaments_by_state ON tournaments (state, id);
CREATE INDEX tournaments_by_organiser ON tournaments (organiser);

CREATE TABLE entrants (
  tournament_id TEXT NOT NULL,
  user_id       TEXT NOT NULL,
  rating        REAL NOT NULL,
  joined_at     BIGINT NOT NULL,
  out_because   TEXT NOT NULL,
  PRIMARY KEY (tournament_id, user_id)
);
CREATE INDEX entrants_by_user ON entrants (user_id);
CREATE INDEX entrants_by_entry ON entrants (tournament_id, joined_at);

CREATE TABLE tournament_tables (
  tournament_id TEXT NOT NULL,
  round         INTEGER NOT NULL,
  number        INTEGER NOT NULL,
  document      TEXT NOT NULL, -- JSON
  awaits        TEXT, -- the key of the booking whose result it needs
  PRIMARY KEY (tournament_id, round, number)
);
CREATE INDEX undecided_tables ON tournament_tables (tournament_id, awaits) WHERE awaits IS NOT NULL;

-- An account that a program plays.
ALTER TABLE users ADD COLUMN bot BOOLEAN NOT NULL DEFAULT FALSE;

-- Who a user is to a back end, or to a provider of sign-ins.
CREATE TABLE identities (
  issuer      TEXT NOT NULL,
  subject     TEXT NOT NULL,
  user_id     TEXT NOT NULL,
  wanted_name TEXT NOT NULL, -- the last that the issuer gave
  PRIMARY KEY (issuer, subject)
);
CREATE UNIQUE INDEX identities_by_user ON identities (user_id, issuer);

-- A token that was given for an identity, and that nobody has shown yet.
ALTER TABLE tokens ADD COLUMN unused BOOLEAN NOT NULL DEFAULT FALSE;

CREATE TABLE service_keys (
  name       TEXT PRIMARY KEY,
  hash       TEXT NOT NULL UNIQUE,
  created_at BIGINT NOT NULL
);

CREATE INDEX bookings_by_room ON bookings (room_id);

-- Where an ended game stands in the feed of results; 0 until the feed has come to it.
ALTER TABLE games ADD COLUMN feed_position BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_in_feed ON games (feed_position, ended_at) WHERE ended_at IS NOT NULL;

-- What the operator's webhook has yet to hear. Each row is written with what it tells of.
CREATE TABLE events (
  id       TEXT PRIMARY KEY,
  type     TEXT NOT NULL,
  game_id  TEXT NOT NULL,
  at       BIGINT NOT NULL,
  turn     TEXT, -- JSON
  about    TEXT NOT NULL DEFAULT '', -- a booking's key or a user's id, if it tells of no game
  tries    INTEGER NOT NULL DEFAULT 0,
  retry_at BIGINT NOT NULL DEFAULT 0 -- 0 until a try has failed
);
CREATE INDEX events_in_order ON events (retry_at, id);
CREATE INDEX events_by_game ON events (game_id);

-- A user's p.saved in each game.
CREATE TABLE saves (
  user_id  TEXT NOT NULL,
  game     TEXT NOT NULL,
  document TEXT NOT NULL,
  PRIMARY KEY (user_id, game)
);

-- The game's header holds a copy of the user's p.saved.
ALTER TABLE players ADD COLUMN copied_save BOOLEAN NOT NULL DEFAULT FALSE;

-- A daily room at which nobody looks sleeps: it is not in the hall's memory. wake_at is NULL unless it does.
ALTER TABLE rooms ADD COLUMN wake_at BIGINT;
-- These find a room as it was when it last went to sleep. words is what an operator can search for.
ALTER TABLE rooms ADD COLUMN code TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN listed BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE rooms ADD COLUMN slept_game TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN slept_state TEXT NOT NULL DEFAULT '';
ALTER TABLE rooms ADD COLUMN words TEXT NOT NULL DEFAULT '';
CREATE INDEX awake_rooms ON rooms (id) WHERE wake_at IS NULL;
CREATE INDEX sleeping_rooms_by_time ON rooms (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX sleeping_rooms_by_rules ON rooms (rules_hash, wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX sleeping_rooms_by_code ON rooms (code, wake_at) WHERE code <> '' AND wake_at IS NOT NULL;
CREATE INDEX listed_rooms ON rooms (id) WHERE listed;
CREATE INDEX listed_rooms_by_game ON rooms (slept_game, id) WHERE listed;
CREATE INDEX places_by_room ON places (room_id) WHERE room_id <> '';

CREATE TABLE sleeping_seats (
  user_id TEXT NOT NULL,
  room_id TEXT NOT NULL,
  seat    INTEGER NOT NULL,
  needed  BOOLEAN NOT NULL, -- its game still runs
  PRIMARY KEY (user_id, room_id)
) WITHOUT ROWID;

-- A start checks the running games by these, and reads none of their rows.
CREATE INDEX running_games ON games (ended_at, coalesce(CAST(header ->> 'runtime' AS INTEGER), 0), room_id, id) WHERE ended_at IS NULL;
CREATE INDEX parked_games ON games (parked_at) WHERE parked_at IS NOT NULL;

-- Sign-ins through a provider that are over, until they have expired too.
CREATE TABLE used_sign_ins (
  state      TEXT PRIMARY KEY,
  expires_at BIGINT NOT NULL
);
CREATE INDEX used_sign_ins_by_expiry ON used_sign_ins (expires_at);
