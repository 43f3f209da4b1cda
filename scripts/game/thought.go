package game

import (
	"github.com/moonhall/moonhall/scripts/bot"
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/vm"
)

// BeginThought returns the thought that an input needs, or nil if Step will be quick
// without. Run it, and then call EndThought. Step does all this for a caller who has not.
func (g *Game) BeginThought(in Input) *Thought {
	needed, skilled := g.NeedsThought(in)
	if !needed {
		return nil
	}
	g.SetThinking(new(in))
	g.thought = g.ownCopy().Think(g.Room, g.entries, in, skilled)
	return g.thought
}

// EndThought returns the input that a thought has led to by a time, and whether it is still wanted.
func (g *Game) EndThought(t *Thought, now int64) (in Input, wanted bool) {
	in, wanted = t.Input(g.Room, now)
	wanted = wanted && t == g.thought
	g.thought = nil
	g.SetThinking(nil)
	return in, wanted
}

// thinkInPlace adds a bot's answer to an input that needs one. If the bot changes anything or fails,
// the input stays as it is, and all thoughts from then on go to the copy.
func (g *Game) thinkInPlace(in Input) Input {
	needed, skilled := g.NeedsThought(in)
	if !needed {
		return in
	}
	answer, decision, changes := g.TryAnswer(in, skilled)
	if changes == vm.Unchanged && decision.Problem == nil {
		decision.JournalBytes = len(g.entries)
		in.Value, in.Decision = answer, &decision
		return in
	}
	g.config.ThinksInPlace = false
	if changes == vm.Kept || decision.Problem != nil {
		marked, _ := journal.Mark(g.parsedEntries(), 0)
		g.goOnFrom(marked) // if it does not replay, neither does the copy, which says so
	}
	return in
}

// distrustCopy follows a bot's answer that the game refused. If nothing has happened
// since the bot looked, what bots changed has led the copy astray.
func (g *Game) distrustCopy(in Input) {
	if (g.copy != nil || g.config.ThinksInPlace) && in.Decision.JournalBytes == len(g.entries) {
		g.CountBotRefusal(in)
		g.closeCopy()
	}
}

func (g *Game) ownCopy() *bot.Copy {
	if g.copy == nil {
		g.copy = bot.NewCopy(g.Rules(), g.Header(), g.config)
	}
	return g.copy
}

func (g *Game) closeCopy() {
	if g.copy != nil {
		g.copy.Close()
		g.copy = nil
	}
}
