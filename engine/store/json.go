package store

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
)

// asJSON stores a value in a text column, or given a pointer reads it back.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	encoded, err := json.Marshal(j.value)
	return string(encoded), err
}

func (j asJSON) Scan(column any) error {
	text, ok := column.(string)
	if !ok {
		return nil // NULL
	}
	if err := json.Unmarshal([]byte(text), j.value); err != nil {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return nil
}

// orNull stores JSON that is already encoded.
func orNull(encoded json.RawMessage) any {
	if encoded == nil {
		return nil
	}
	return string(encoded)
}
