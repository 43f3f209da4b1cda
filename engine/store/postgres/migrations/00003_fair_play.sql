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
