package survey

import (
	"encoding/json"
	"slices"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/layout"
	"github.com/moonhall/moonhall/wire/lang"
)

// views holds all that a game shows, and parses again only what has changed.
type views struct {
	public, options, result parsed
	private                 []parsed
}

type parsed struct {
	text  string
	value any
}

func (p *parsed) read(text []byte) (changed bool) {
	if p.text == string(text) {
		return false
	}
	p.text, p.value = string(text), nil
	_ = json.Unmarshal(text, &p.value) // no text is nil
	return true
}

// read returns a view with every seat's secrets, or nil if nothing has changed.
func (v *views) read(g *game.Game) *layout.View {
	seats := len(g.Header().Seats)
	v.private = slices.Grow(v.private[:min(seats, len(v.private))], seats)[:seats]
	changes := []bool{v.public.read(g.Public()), v.options.read(g.Header().Options), v.result.read(g.Result())}
	private := make([]any, seats)
	for i := range v.private {
		changes = append(changes, v.private[i].read(g.Private(i+1)))
		private[i] = v.private[i].value
	}
	if !slices.Contains(changes, true) {
		return nil
	}
	return &layout.View{Public: v.public.value, Options: v.options.value, Result: v.result.value, Private: private, Language: lang.English}
}
