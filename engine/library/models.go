package library

import (
	"bytes"
	"sync/atomic"

	"github.com/moonhall/moonhall/scripts/bot/policy"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/vm"
)

// model is a game's learnt bot. All versions of its rules share it, so that running games get a new one
// at once, and those on stored rules get one at all.
type model struct {
	current atomic.Pointer[policy.Model]
	// file is as the last scan found it.
	file []byte
}

func (l *Library) modelOf(gameID string) *model {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.models[gameID] == nil {
		l.models[gameID] = &model{}
	}
	return l.models[gameID]
}

// shareModel is for rules that no game uses yet.
func (l *Library) shareModel(rules *game.Rules) { rules.Model = &l.modelOf(rules.Bundle.ID).current }

func (l *Library) renewModel(b *bundle.Bundle) (changed bool, warnings []vm.Warning) {
	m := l.modelOf(b.ID)
	if bytes.Equal(m.file, b.Model) && (m.file == nil) == (b.Model == nil) {
		return false, nil
	}
	loaded, warnings := policy.Load(b.Model)
	m.file = b.Model
	m.current.Store(loaded)
	return true, warnings
}
