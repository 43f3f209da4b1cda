package bundle

import (
	"slices"

	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

// Phrasebook has the words of some games, by their ids.
type Phrasebook map[string]*Words

func (words Phrasebook) languages() []string {
	codes := slices.Clone(lang.Codes())
	for _, w := range words {
		codes = append(codes, w.Codes()...)
	}
	slices.Sort(codes)
	return slices.Compact(codes)
}

// Translations returns the texts in the language that best suits a list of wishes.
func (words Phrasebook) Translations(wishes string) wire.Translations {
	t := wire.Translations{
		Languages: words.languages(), Texts: map[string]string{}, TextsLanguage: lang.OwnOffer().Choose(wishes),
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
func writtenInEnglish(w *Words) bool {
	return w.LanguageOffer.Nearest(lang.English) == "" && w.HelpOffer.Nearest(lang.English) == ""
}

// Help returns how to play a game, as Markdown, or "".
func (words Phrasebook) Help(gameID, wishes string) string {
	w := words[gameID]
	if w == nil {
		return ""
	}
	if writtenInEnglish(w) {
		return w.HelpIn(w.HelpOffer.Choose(wishes))
	}
	return w.HelpIn(w.HelpOffer.Nearest(lang.NewOffer(words.languages()).Choose(wishes)))
}
