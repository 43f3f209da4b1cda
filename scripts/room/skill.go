package room

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/shape"
)

// skill is what a bot tries before random answers. Either may be nil.
type skill struct {
	function lua.LValue
	adviser  policy.Adviser
}

func (b *bots) skillFor(a *ask) (known skill) {
	holder := b.asks.holder(a).Seat
	level := cmp.Or(b.header.Seats[holder-1].Level, DefaultLevel)
	// No model can write or draw, so the functions that do stay on.
	if level != RandomLevel && !b.config.NoBotFunctions.Has(holder) || a.shape.Size().Answers == shape.Endless {
		known.function = a.bot
	}
	if model := b.rules.Model.Load(); model != nil && level != RandomLevel {
		known.adviser = model.AtLevel(level)
	}
	return known
}

// consult shows an adviser what the ask's holder is shown, and nothing else.
func (b *bots) consult(a *ask, advise policy.Adviser) (value lua.LValue, answer any, err error) {
	holder := b.asks.holder(a)
	answer, found := advise(&policy.Situation{
		Seat: holder.Seat, Players: len(b.seats), ForAnother: holder != a.seat, Asked: holder.askCount, Public: b.public.Table, Private: holder.private.Table,
		Name: a.name, Prompt: a.prompt.String(), Data: a.data, Shape: a.shape, Optional: a.optional, Random: b.chance.Random(),
		Accepts: func(answer any) bool {
			var objection error
			value, objection, err = b.try(a, answer)
			return objection == nil
		},
	})
	if !found {
		return b.search(a)
	}
	return cmp.Or(value, lua.LNil), answer, err
}
