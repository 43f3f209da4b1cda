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
