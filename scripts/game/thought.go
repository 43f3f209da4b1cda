package game

import (
	"github.com/moonhall/moonhall/scripts/bot"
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

// distrustCopy follows a bot's answer that the game refused. If nothing has happened
// since the bot looked, what bots changed has led the copy astray.
func (g *Game) distrustCopy(in Input) {
	if g.copy != nil && in.Decision.JournalBytes == len(g.entries) {
		g.CountBotRefusal(in)
		g.closeCopy()
	}
}

// KeepCopy lets the bots' copy outlast the game's end, for CheckReplay. Close frees it.
func (g *Game) KeepCopy() { g.keepsCopy = true }

// CheckReplay replays the game so far, but for the part that the bots' copy already has.
func (g *Game) CheckReplay() error { return g.ownCopy().Check(g.entries, g.State(), g.config.Yield) }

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
