package game

import (
	"errors"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/moonhall/moonhall/scripts/vm"
)

// runToRest runs the branches that can go on, and then brings the asks and
// actions that stay current up to date. An ask that closes by that wakes another.
func (g *Game) runToRest() error {
	for {
		if err := g.runBranches(); err != nil || g.state != Playing {
			return err
		}
		if err := g.refreshAsks(); err != nil {
			return err
		}
		if len(g.runnable) > 0 {
			continue
		}
		if err := g.refreshActions(); err != nil || len(g.runnable) == 0 {
			return err
		}
	}
}

// errorAt gives a line to a mistake that is found outside any call of the rules.
func (g *Game) errorAt(at vm.Position, err error) error {
	if _, placed := errors.AsType[*vm.Error](err); placed || err == nil || errors.Is(err, vm.ErrAborted) {
		return err
	}
	return g.sandbox.ErrorAt(at, "%v", err)
}

func (g *Game) refreshAsks() error {
	if !slices.ContainsFunc(g.asks, func(a *ask) bool { return a.group.source != nil }) {
		return nil
	}
	for _, a := range slices.Clone(g.asks) {
		if a.group.source == nil || !slices.Contains(g.asks, a) {
			continue
		}
		spec, err := g.makeAskSpec(a.group.source, a.seat, a.at, a.group)
		switch {
		case err != nil:
			return g.errorAt(a.at, err)
		case spec == nil || !spec.worthAsking():
			g.recordReply(a, lua.LNil, howPassed)
			g.resumeIfDone(a.group)
		default:
			g.reviseAsk(a, spec)
		}
	}
	return nil
}

// reviseAsk keeps an ask's clock. If it looks different it gets a new id, since an
// answer that is on its way may name a choice by a position that has moved.
func (g *Game) reviseAsk(a *ask, spec *askSpec) {
	spec.timeoutMillis = a.timeoutMillis
	before, after := a.digestTo(newDigest()), spec.digestTo(newDigest())
	if a.askSpec = spec; before != after {
		g.renewID(a)
		g.step.digest = g.step.digest.text("revise").number(a.seat.number).word(uint64(after))
	}
}

func (g *Game) refreshActions() error {
	if !slices.ContainsFunc(g.actions, func(a *action) bool { return a.source != nil }) {
		return nil
	}
	for _, a := range slices.Clone(g.actions) {
		source := a.source
		if source == nil {
			continue
		}
		offers, err := g.readOffers(a, source)
		if err != nil {
			return g.errorAt(a.at, err)
		}
		if a.source == source { // else the function has replaced its own action
			g.replaceOffers(a, offers)
		}
	}
	return nil
}

func (g *Game) readOffers(a *action, source lua.LValue) (offers []offer, err error) {
	if source.Type() == lua.LTTable {
		o, err := g.readOffer(a, source)
		return []offer{o}, err
	}
	for _, s := range g.seats {
		spec, _, err := g.callback("a function that makes an action", source, s.table)
		if err != nil {
			return nil, err
		}
		if !lua.LVAsBool(spec) {
			continue
		}
		a.texts = choiceTexts{} // the function makes its labels anew
		o, err := g.readOffer(a, spec)
		if err != nil {
			return nil, err
		}
		o.players &= only(s.number)
		offers = append(offers, o)
	}
	return offers, nil
}

// changeableCopy copies the top of a spec, which the rules may use again for another,
// and shares the lists below it. It gives nil for one that has none.
func changeableCopy(spec *lua.LTable, keys []string) lua.LValue {
	copied, changeable := vm.NewTable(0, 4), false
	for key, value := range vm.Fields(withInherited(spec, keys)) {
		vm.Set(copied, key, value)
		changeable = changeable || value.Type() == lua.LTTable
	}
	if !changeable {
		return nil
	}
	return copied
}

// choiceTexts remembers which label or image went with which choice of an action.
// A list of them that was made once then still fits when the choices have changed.
type choiceTexts struct {
	last, now map[[2]lua.LValue]pairing
}

type pairing struct{ choices, texts []lua.LValue }

// turn begins another reading of the spec.
func (c *choiceTexts) turn() { c.last, c.now = c.now, map[[2]lua.LValue]pairing{} }

// rereading says that the spec in hand has been read before.
func (c *choiceTexts) rereading() bool { return c != nil && c.last != nil }

// align returns a text for each choice, which is empty for a newcomer. lists holds
// the two tables that choices and texts come from.
func (c *choiceTexts) align(lists [2]lua.LValue, choices, texts []lua.LValue) []lua.LValue {
	if c == nil {
		return texts
	}
	known, found := c.last[lists]
	if !found || !slices.Equal(known.texts, texts) {
		c.now[lists] = pairing{slices.Clone(choices), slices.Clone(texts)}
		return texts
	}
	if c.now[lists] = known; slices.Equal(known.choices, choices) {
		return texts
	}
	byChoice := map[lua.LValue]lua.LValue{}
	for i, choice := range known.choices {
		byChoice[choice] = known.texts[i]
	}
	aligned := make([]lua.LValue, len(choices))
	for i, choice := range choices {
		if aligned[i] = byChoice[choice]; aligned[i] == nil {
			aligned[i] = lua.LString("")
		}
	}
	return aligned
}
