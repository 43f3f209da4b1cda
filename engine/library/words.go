package library

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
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

func languagesOf(words map[string]*bundle.Words) []string {
	codes := slices.Clone(lang.Codes())
	for _, w := range words {
		codes = append(codes, w.Codes()...)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// Reworded signals that some game's translations or help have changed.
func (l *Library) Reworded() <-chan struct{} { return l.reworded }

// Translations returns the texts in the language that best suits a list of wishes.
func (l *Library) Translations(wishes string) wire.Translations {
	return TranslationsOf(l.allWords(), wishes)
}

// TranslationsOf is Translations for the words of some games, by their ids.
func TranslationsOf(words map[string]*bundle.Words, wishes string) wire.Translations {
	t := wire.Translations{
		Languages: languagesOf(words), Texts: map[string]string{}, Games: map[string]map[string]string{}, Editions: map[string]string{},
	}
	t.Language = lang.Choose(wishes, t.Languages)
	t.Stock = lang.Stock(t.Language)
	if own := lang.Own(t.Language).Catalogs[0]; own != nil {
		t.Texts = own
	}
	for id, w := range words {
		if w.Edition != "" {
			t.Editions[id] = w.Edition
		}
		if catalog := w.Catalog(t.Language); catalog != nil {
			t.Games[id] = catalog
		}
	}
	return t
}

// Help returns how to play a game, as Markdown, or "".
func (l *Library) Help(gameID, wishes string) string {
	words := l.allWords()
	if words[gameID] == nil {
		return ""
	}
	return words[gameID].HelpIn(lang.Choose(wishes, languagesOf(words)))
}
