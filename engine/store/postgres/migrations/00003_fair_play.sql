-- Keep this file in step with ../../sqlite/migrations/00003_fair_play.sql.

-- +goose Up

-- An admin has taken the game's result out of its players' standings.
ALTER TABLE games ADD COLUMN voided BOOLEAN NOT NULL DEFAULT FALSE;
