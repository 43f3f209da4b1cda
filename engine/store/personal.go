package store

import (
	"encoding/json"
	"iter"
	"slices"

	"github.com/moonhall/moonhall/engine/store/query"
)

// personalRowsAtOnce is about how many rows of a Section are in memory.
const personalRowsAtOnce = 100

// Personal is the part of a store that tells a user what it keeps about them.
type Personal struct{ store *Store }

// Personal returns that part.
func (s *Store) Personal() Personal { return Personal{s} }

// Row has a value for each column, ready to be encoded as JSON.
type Row = map[string]any

// Section is one kind of thing that is kept about a user.
type Section struct {
	Name string
	// Single says that it has at most one row.
	Single bool
	// tables names those that it accounts for.
	tables []string
	// from is SQL that ends in a WHERE clause, in which $1 is the user's id.
	columns, from string
	// key is SQL for a text that is never empty. Rows come in its order, and a few may share one.
	key string
	// flags and documents name the columns that hold booleans and JSON.
	flags, documents []string
	// finish may change a row, or return nil to leave it out.
	finish func(userID string, row Row) (Row, error)
}

// Rows reads a section a page at a time, and holds no connection in between, as its reader may be slow.
func (p Personal) Rows(section Section, userID string) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for after := ""; ; {
			rows, last, err := p.page(section, userID, after)
			if err != nil {
				yield(nil, p.store.noteDamage(err))
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
			}
			if last == "" {
				return
			}
			after = last
		}
	}
}

// page reads the rows with keys above after and up to last, which is "" if there are none.
func (p Personal) page(section Section, userID, after string) (page []Row, last string, err error) {
	rest := ` FROM ` + section.from + ` AND ` + section.key + ` > $2`
	keys, err := query.Collect(p.store.reader, query.Itself[string], `SELECT `+section.key+rest+` ORDER BY 1 LIMIT $3`, userID, after, personalRowsAtOnce)
	if err != nil || len(keys) == 0 {
		return nil, "", err
	}
	last = keys[len(keys)-1]
	rows, err := query.Named(p.store.reader, `SELECT `+section.columns+rest+` AND `+section.key+` <= $3 ORDER BY `+section.key, userID, after, last)
	for _, row := range rows {
		section.giveTypes(row)
		if section.finish != nil {
			row, err = section.finish(userID, row)
		}
		if err != nil {
			return nil, "", err
		}
		if row != nil {
			page = append(page, row)
		}
	}
	return page, last, err
}

// giveTypes makes up for SQLite's having no booleans, and for JSON's being kept as text.
func (s Section) giveTypes(row Row) {
	for name, value := range row {
		switch value := value.(type) {
		case int64:
			if slices.Contains(s.flags, name) {
				row[name] = value != 0
			}
		case string:
			if slices.Contains(s.documents, name) && json.Valid([]byte(value)) {
				row[name] = json.RawMessage(value)
			}
		}
	}
}
