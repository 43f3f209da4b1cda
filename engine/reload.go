package engine

import (
	"errors"

	"github.com/moonhall/moonhall/scheduler"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// applyScan tells everyone of changed rules, and under Dev moves games onto them.
func (e *Engine) applyScan(found scanResult) {
	if e.config.OnRules != nil {
		defer found.each(e.config.OnRules)
	}
	if found.unreadable != nil {
		e.log.Error("cannot read the games", "error", found.unreadable)
	}
	for id, err := range found.broken {
		outcome := "the last good ones stay"
		if e.library.all()[id] == nil {
			outcome = "no new room can play it until they do"
		}
		e.log.Error("the rules do not load; "+outcome, "game", id, "error", game.Report(err))
	}
	for _, id := range found.removed {
		e.log.Info("a game's folder is gone; its rooms go on", "game", id)
	}
	loaded := map[string]*game.Rules{}
	for _, rules := range found.loaded {
		loaded[rules.Info.ID] = rules
		e.log.Info("loaded", "game", rules.Info.ID, "version", rules.Info.Version)
		for _, warning := range rules.Warnings {
			e.log.Warn(warning.String(), "game", rules.Info.ID)
		}
	}
	if len(loaded)+len(found.broken)+len(found.removed) == 0 {
		return
	}
	e.locked(func() {
		if len(loaded)+len(found.removed) > 0 {
			e.tell(GamesMessage{Type: "games", Games: e.Games()}, e.onlineMembers(nil)...)
		}
		for _, r := range e.rooms {
			switch rules, err := loaded[r.Game], found.broken[r.Game]; {
			case err != nil && e.config.Dev:
				e.notify(r, NoticeError, "The saved rules do not load, so the last good ones stay: "+err.Error())
			case rules == nil:
			case r.play == nil:
				e.adoptRules(r, rules)
				e.saveRoom(r)
			case e.config.Dev && r.state != game.Finished && (r.rules == nil || r.rules.Bundle.Hash != rules.Bundle.Hash || r.play.reloads > 0):
				e.reload(r, rules)
			}
		}
	})
}

// reload moves a running or failed game onto other rules. Its players are told
// no more than where an error is: the rest may be another seat's secret.
func (e *Engine) reload(r *room, rules *game.Rules) {
	p := r.play
	p.reloads++
	var note string
	change := func(stored scheduler.Stored, config game.Config) (scheduler.Rewritten, error) {
		reloaded, err := game.Reload(rules, stored.Record, config)
		note = reloaded.Note
		return scheduler.Rewritten{Rules: rules, Record: reloaded.Record, Cut: note != ""}, err
	}
	report := func(err error) {
		var mistake *vm.Error
		level, text := NoticeInfo, "The rules were reloaded."
		switch {
		case err != nil:
			e.log.Error("a game stays on its old rules, as the new ones cannot replay it", "game", r.Game, "id", p.id, "error", game.Report(err))
			level, text = NoticeError, "The saved rules cannot replay this game, so it stays on the last good ones."
			if errors.As(err, &mistake) {
				text += " The error is at " + mistake.Position.String() + "."
			}
		case note != "":
			e.log.Warn(note, "game", r.Game, "id", p.id)
			level, text = NoticeWarning, "The rules were reloaded. An earlier answer no longer fits them, so the game went back to that point."
		}
		e.locked(func() {
			if p.reloads--; r.play == p {
				e.notify(r, level, text)
			}
		})
	}
	e.then(func() { p.local().Rewrite(change, report) })
}

func (e *Engine) notify(r *room, level, text string) {
	e.tell(NoticeMessage{Type: "notice", Level: level, Text: text}, r.memberList()...)
}
