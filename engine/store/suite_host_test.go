package store_test

import (
	"context"
	"database/sql"
	"errors"

	"github.com/pressly/goose/v3"

	"github.com/moonhall/moonhall/engine/store"
)

func aHostsMigrationsAreLeftAlone(f *fixture) {
	goose.AddNamedMigrationContext("20260101000000_shop.go", func(context.Context, *sql.Tx) error { return errors.New("it ran") }, nil)
	defer goose.ResetGlobalMigrations()
	f.reopen()
	// The first release did run it.
	f.ok(f.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (20260101000000, TRUE)`))
	f.reopen()
	f.same(got(f.CountRows("goose_db_version")), 1+store.FormatVersion)
}
