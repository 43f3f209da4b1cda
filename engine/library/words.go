package library

import (
	"io/fs"
	"maps"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
)

// readWords keeps those of a game that has gone, since its rooms go on.
func (l *Library) readWords(ids []string) map[string]*bundle.Words {
	words := map[string]*bundle.Words{}
	maps.Copy(words, l.allWords())
	for _, id := range ids {
		_ = l.config.Source.Use(id, func(folder fs.FS) error { // loading the rules reports the same error
			words[id] = bundle.LoadWords(folder, words[id])
			return nil
		})
	}
	return words
}

// rewordedIn lists the games whose words differ from those in use.
func (l *Library) rewordedIn(words map[string]*bundle.Words) map[string]*bundle.Words {
	before, changed := l.allWords(), map[string]*bundle.Words{}
	for id, w := range words {
		if before[id] == nil || before[id].Edition != w.Edition {
			changed[id] = w
		}
	}
	return changed
}

func (l *Library) allWords() map[string]*bundle.Words {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.words
}

// Reworded signals that some game's translations or help have changed.
func (l *Library) Reworded() <-chan struct{} { return l.reworded }

// Translations returns the texts in the language that best suits a list of wishes.
func (l *Library) Translations(wishes string) wire.Translations {
	return bundle.Phrasebook(l.allWords()).Translations(wishes)
}

// Help returns how to play a game, as Markdown, or "".
func (l *Library) Help(gameID, wishes string) string {
	return bundle.Phrasebook(l.allWords()).Help(gameID, wishes)
}
