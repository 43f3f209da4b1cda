package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/shape"
)

// Answers counts the bots' replies by what was first asked for each, since the rates are only as good as that.
type Answers struct {
	Functions int `json:"functions"`
	Model     int `json:"model"`
	Random    int `json:"random"`
	// OtherRules says that the model was learnt on another version of the rules.
	OtherRules bool `json:"other_rules,omitempty"`

	// untrained says that a model would take over some of the random replies.
	untrained bool
}

func (a *Answers) note(g *game.Game, in game.Input, functionsOff bool) {
	// A turn for an ask that is not open only closes a reply that could be revised.
	if in.Kind != game.BotTurn || !slices.ContainsFunc(g.Asks(), func(ask game.OpenAsk) bool { return ask.Seat == in.Seat && ask.ID == in.ID }) {
		return
	}
	_, skilled := g.NeedsThought(in)
	switch ask, _ := g.Question(in); {
	case !skilled:
		a.Random++
	case ask.HasBot && (!functionsOff || ask.Shape.Size().Answers == shape.Endless):
		a.Functions++
	default:
		a.Model++
	}
}

func (a *Answers) add(other Answers) {
	a.Functions, a.Model, a.Random = a.Functions+other.Functions, a.Model+other.Model, a.Random+other.Random
}

// Summary says who answered, and what would make the rates worth more. It is "" if nobody did.
func (a *Answers) Summary() string {
	if a == nil {
		return ""
	}
	var shares []string
	for i, replies := range []int{a.Functions, a.Model, a.Random} {
		if replies > 0 {
			source := []string{"bot functions", "bot.model", "chance"}[i]
			shares = append(shares, fmt.Sprintf("%s (%s)", source, percent(float64(replies)/float64(a.Functions+a.Model+a.Random))))
		}
	}
	if shares == nil {
		return ""
	}
	text := "Answered by " + strings.Join(shares, ", ") + "."
	switch {
	case a.untrained && a.Random > 0:
		text += " moonhall train learns a bot that tells you more."
	case a.OtherRules && a.Model > 0:
		text += " The model is from other rules; train again to see what it makes of these."
	}
	return text
}
