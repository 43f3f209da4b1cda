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
		Languages: languagesOf(words), Texts: map[string]string{}, TextsLanguage: lang.OwnOffer().Choose(wishes),
		Games: map[string]map[string]string{}, GameLanguages: map[string]string{}, Editions: map[string]string{},
	}
	t.Language, t.Stock = lang.NewOffer(t.Languages).Choose(wishes), lang.Stock(t.TextsLanguage)
	if own := lang.Own(t.TextsLanguage).Catalogs[0]; own != nil {
		t.Texts = own
	}
	for id, w := range words {
		if w.Edition != "" {
			t.Editions[id] = w.Edition
		}
		code := w.LanguageOffer.Choose(wishes)
		if !writtenInEnglish(w) {
			code = w.LanguageOffer.Nearest(t.Language)
		}
		if found := w.Languages[code]; found != nil {
			t.Games[id], t.GameLanguages[id] = found.Catalog, code
		}
	}
	return t
}

// writtenInEnglish is false of a game that is translated into it. Such a game may be written in the
// very language that the reader has, so it does not go on to their next wish.
func writtenInEnglish(w *bundle.Words) bool {
	return w.LanguageOffer.Nearest(lang.English) == "" && w.HelpOffer.Nearest(lang.English) == ""
}

// Help returns how to play a game, as Markdown, or "".
func (l *Library) Help(gameID, wishes string) string {
	words := l.allWords()
	w := words[gameID]
	if w == nil {
		return ""
	}
	if writtenInEnglish(w) {
		return w.HelpIn(w.HelpOffer.Choose(wishes))
	}
	return w.HelpIn(w.HelpOffer.Nearest(lang.NewOffer(languagesOf(words)).Choose(wishes)))
}
