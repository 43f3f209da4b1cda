package postgres

import "database/sql"

var OpenAlone = openAlone

func (db *DB) Urgent() *sql.DB { return db.urgent }
