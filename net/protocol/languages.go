package protocol

import (
	"bytes"
	"encoding/json"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// RefusalIn translates a refusal. One from the rules is translated by the client, which knows the game.
func RefusalIn(language string, refusal *game.Refusal) *game.Refusal {
	if refusal.FromRules {
		return refusal
	}
	return &game.Refusal{Code: refusal.Code, Message: lang.Message(language, refusal.Message)}
}

// MessageIn translates notices, and errors that answer no request. An operator's announcement stays as it is.
func MessageIn(language string, message []byte) []byte {
	switch {
	case bytes.HasPrefix(message, []byte(`{"type":"notice"`)):
		var notice wire.Notice
		if json.Unmarshal(message, &notice) == nil && notice.Kind != "announcement" {
			notice.Text = lang.Message(language, notice.Text)
			return wire.Encode(notice)
		}
	case bytes.HasPrefix(message, []byte(`{"type":"error"`)):
		var failure wire.ErrorMessage
		if json.Unmarshal(message, &failure) == nil {
			failure.Message = lang.Message(language, failure.Message)
			return wire.Encode(failure)
		}
	}
	return message
}
