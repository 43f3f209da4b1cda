-- Keep this file in step with ../../sqlite/migrations/00003_fair_play.sql.

-- +goose Up

-- An admin has taken the game's result out of its players' standings.
ALTER TABLE games ADD COLUMN voided BOOLEAN NOT NULL DEFAULT FALSE;

-- What a tool or a start has left for the server that holds the hall.
CREATE TABLE tasks (
  id      TEXT PRIMARY KEY,
  kind    TEXT NOT NULL,
  subject TEXT NOT NULL -- the id of a game or a user
);

-- A seat may have an offer or a rematch to answer, beside its turn.
ALTER TABLE turns
  ADD COLUMN topic TEXT COLLATE "C" NOT NULL DEFAULT 'turn', -- turn, offer or rematch
  ADD COLUMN offer TEXT NOT NULL DEFAULT '', -- its text
  DROP CONSTRAINT turns_pkey,
  ADD PRIMARY KEY (game_id, seat, topic);

-- Lines that everyone in the room could read share one limit, whoever came and went.
ALTER TABLE chat ADD COLUMN for_all BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE chat SET for_all = TRUE WHERE onlookers AND readers <> '' AND room_id IN (SELECT id FROM rooms WHERE document ->> 'game_id' IS NULL);

-- A notice whose text names a user is deleted with that user.
ALTER TABLE inbox ADD COLUMN named_user TEXT COLLATE "C" NOT NULL DEFAULT '';
CREATE INDEX inbox_by_named_user ON inbox (named_user) WHERE named_user <> '';

-- The name under which a person took a bot's seat in a running game. The header has the others.
ALTER TABLE players ADD COLUMN late_name TEXT NOT NULL DEFAULT '';

-- What the person told the designer after the game.
ALTER TABLE players ADD COLUMN comment TEXT NOT NULL DEFAULT '';

-- The room that was made for each key of a booking, and how its wait ended.
CREATE TABLE bookings (
  id      TEXT COLLATE "C" PRIMARY KEY,
  part_of TEXT COLLATE "C" NOT NULL,
  room_id TEXT COLLATE "C" NOT NULL,
  game_id TEXT COLLATE "C", -- NULL while it waits; '' if it was called off
  absent  TEXT, -- JSON: user ids
  problem TEXT NOT NULL DEFAULT ''
);
CREATE INDEX bookings_by_group ON bookings (part_of);

-- A user wants another as a friend, or has blocked them. Two are friends once both want it.
CREATE TABLE relations (
  user_id  TEXT COLLATE "C" NOT NULL,
  other_id TEXT COLLATE "C" NOT NULL,
  blocks   BOOLEAN NOT NULL,
  PRIMARY KEY (user_id, other_id)
);
CREATE INDEX relations_by_other ON relations (other_id, blocks, user_id);

-- A guest can be challenged by name.
CREATE INDEX guests_by_name ON users (lower(name), id) WHERE name_key IS NULL;
