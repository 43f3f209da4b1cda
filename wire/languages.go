package wire

// Translations is all that a client needs to speak one language.
type Translations struct {
	// Language is the code that the server chose, and Languages all that it could.
	Language  string   `json:"language"`
	Languages []string `json:"languages"`
	// Texts are Moonhall's own, Stock those that it puts into any game, and Games those of each game.
	Stock map[string]string            `json:"stock"`
	Texts map[string]string            `json:"texts"`
	Games map[string]map[string]string `json:"games"`
	// TextsLanguage and GameLanguages are those that Texts and each of Games are in. Each is chosen by itself.
	TextsLanguage string            `json:"texts_language"`
	GameLanguages map[string]string `json:"game_languages"`
	// Editions has the Edition of each game that these texts are from.
	Editions map[string]string `json:"editions"`
}

// Translator puts what a server sends of one game into a language, in place.
type Translator interface {
	// Step is for a step or an error, and Room for anything with a title, a layout or a result.
	Step(Object)
	Room(Object)
}

// Help is how to play a game.
type Help struct {
	Markdown string `json:"markdown"`
	// Nodes is the same as HTML: each a string, or [tag, attributes, children...].
	Nodes []any `json:"nodes"`
}
