package data

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

func parseJSON(name, text string) (value any, err error) {
	err = json.Unmarshal([]byte(text), &value)
	if mistake, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: this is not JSON: %w", name, 1+strings.Count(text[:max(0, mistake.Offset-1)], "\n"), err)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return value, nil
}
