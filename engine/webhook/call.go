package webhook

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/scripts/game"
)

// firstCallRetry doubles with each try, until the call's time is up.
const firstCallRetry = 250 * time.Millisecond

// The log has faultsAtOnce failed calls, and then one for each faultPause.
const faultsAtOnce, faultPause = 20, 5 * time.Second

// table is the part of a call's or a turn's data that says which game it comes from.
type table struct {
	RoomID string   `json:"room_id"`
	GameID string   `json:"game_id"`
	Game   string   `json:"game"`
	Users  []string `json:"users"`
}

type callData struct {
	table
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// TakesCalls says whether there is a URL for them.
func (s *Sender) TakesCalls() bool { return s.settings.CallURL != "" }

// Call posts a room:call until it is answered or ctx ends. It reads up to one byte more than limit.
// Its errors go to the rules, and so tell nothing of the operator's network.
func (s *Sender) Call(ctx context.Context, from hall.Table, call game.Call, limit int) (json.RawMessage, error) {
	m := message{id: idOf(call), Type: "call", Timestamp: time.Now(), Data: callData{table(from), call.Name, call.Args}}
	for wait := firstCallRetry; ; wait *= 2 {
		a, err := s.post(ctx, s.settings.CallURL, m, limit+1)
		if err == nil && a.status < http.StatusInternalServerError && a.status != http.StatusTooManyRequests {
			result, fault, err := resultOf(a, limit)
			if fault != nil {
				s.LogFault(from, call, fault)
			}
			return result, err
		}
		select {
		case <-time.After(max(wait, a.retryAfter)):
		case <-ctx.Done():
			if errors.Is(ctx.Err(), context.DeadlineExceeded) {
				s.LogFault(from, call, fmt.Errorf("it timed out: %w", whyNot(a, err)))
			}
			return nil, fmt.Errorf("%s timed out", call.Name)
		}
	}
}

// idOf has no dot, as the standard signs an id with a dot after it.
func idOf(call game.Call) string { return "call_" + strings.ReplaceAll(call.Key, ".", "_") }

// LogFault tells the operator of a call that their back end has failed.
func (s *Sender) LogFault(from hall.Table, call game.Call, cause error) {
	if s.faults.Allow() {
		s.log.Warn("--call-url gave no usable result", "function", call.Name, "webhook-id", idOf(call), "game_id", from.GameID, "error", cause)
	}
}

// resultOf also says what fault of the back end its error comes from, unless that has only said no.
func resultOf(a answer, limit int) (result json.RawMessage, fault, err error) {
	body := bytes.TrimSpace(bytes.TrimPrefix(a.body, []byte("\uFEFF")))
	var refusal struct{ Error string }
	switch {
	case !a.accepted() && json.Unmarshal(body, &refusal) == nil && refusal.Error != "":
		// Frameworks word a bad signature or a wrong path in the same way.
		if a.status == http.StatusUnauthorized || a.status == http.StatusNotFound || a.status == http.StatusMethodNotAllowed {
			fault = whyNot(a, nil)
		}
		return nil, fault, errors.New(refusal.Error)
	case !a.accepted():
		fault = whyNot(a, nil)
	case len(a.body) > limit: // the caller words this
		result = a.body
	case len(body) == 0:
		result = json.RawMessage("null")
	case !json.Valid(body):
		fault = errors.New("the back end's answer is not JSON")
	default:
		result = body
	}
	return result, fault, fault
}

func whyNot(a answer, err error) error {
	if err != nil {
		return err
	}
	return fmt.Errorf("the back end answered with status %d", a.status)
}
