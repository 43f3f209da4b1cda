package query

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// JSON stores a value in a text column, or given a pointer reads it back.
type JSON struct{ Of any }

func (j JSON) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.Of)
	return string(encoded), err
}

func (j JSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return nil // NULL
	}
	if err := json.Unmarshal([]byte(text), j.Of); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

// OrNull stores JSON that is already encoded.
func OrNull(encoded json.RawMessage) any {
	if encoded == nil {
		return nil
	}
	return string(encoded)
}
