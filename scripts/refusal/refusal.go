// Package refusal words why a game did not take what a player sent.
package refusal

import (
	"encoding/json"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/text"
)

// The codes of a Refusal.
const (
	CodeStale         = "stale"
	CodeInvalid       = "invalid"
	CodeUnknownAction = "unknown_action"
	CodeRateLimited   = "rate_limited"
)

// Refusal tells the sender of an input why it was not taken.
type Refusal struct {
	Code    string
	Message string
	// FromRules says that the message is the game's own, which only its language files translate.
	FromRules bool `json:",omitempty"`
	// Recipe is that of a moonhall.text, from which a client translates it.
	Recipe string `json:",omitempty"`
}

func (r *Refusal) Error() string { return r.Message }

// TextsAt is the member texts of a message that has the refusal's message under a key, or nil.
func (r *Refusal) TextsAt(key string) json.RawMessage {
	if r.Recipe == "" {
		return nil
	}
	return json.RawMessage(`[{"at":["` + key + `"],` + r.Recipe + `}]`)
}

const maxReasonBytes = 4096

// ByRules words a reason that the rules gave, which may be none.
func ByRules(texts *text.Reader, reason lua.LValue, otherwise string) *Refusal {
	words, given := texts.Words(reason)
	switch {
	case !given || reason.Type() == lua.LTNumber:
		return &Refusal{Code: CodeInvalid, Message: otherwise}
	case len(words.String()) > maxReasonBytes:
		return &Refusal{Code: CodeInvalid, Message: words.String()[:maxReasonBytes], FromRules: true}
	}
	return &Refusal{Code: CodeInvalid, Message: words.String(), FromRules: true, Recipe: words.Recipe()}
}
