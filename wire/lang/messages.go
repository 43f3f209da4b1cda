package lang

import (
	"cmp"
	"slices"

	"github.com/moonhall/moonhall/wire"
)

// These translate what a server sends, as encoding/json reads it into an any, in place.
// net/web/sdk/translations.js does the same, and one set of cases holds both to it.

type object = map[string]any

var (
	wordKeys = []string{"prompt", "confirm", "label"}
	dataKeys = []string{"value", "data", "default"}
	// go generate ./scripts/layout writes the next line.
	layoutKeys = []string{"button", "corner", "detail", "fold", "hint", "label", "text", "title"}
)

// ForGame returns the translator of one game. It is a client.Server's Translate.
func ForGame(all wire.Translations, game string) wire.Translator {
	return Translator{cmp.Or(all.GameLanguages[game], all.Language), []Catalog{all.Games[game], all.Stock}}
}

// Step translates a step, or a refusal of the rules.
func (t Translator) Step(step object) {
	t.marked(step, func() {
		t.Words(step["asks"])
		t.Words(step["actions"])
		t.member(step, "message")
		t.member(step["result"], "reason")
		lines, _ := step["log"].([]any)
		for i, line := range lines {
			if text, ok := line.(string); ok {
				lines[i] = t.Plain(text)
			}
		}
	})
}

// Room translates a room, a game's description, or anything else with a game's title, layout or result.
func (t Translator) Room(room object) {
	t.marked(room, func() {
		t.member(room, "title")
		t.member(room, "description")
		t.member(room, "problem")
		t.member(room, "offer")
		t.member(room["result"], "reason")
		if options, described := room["options"].([]any); described {
			t.Words([]any{options, room["seat_options"]})
		}
		t.layout(room["layout"])
	})
}

// marked translates the strings that texts points at. It finds them as they were
// before the rest, which are known by where they stand.
func (t Translator) marked(message object, rest func()) {
	texts, _ := message["texts"].([]any)
	delete(message, "texts")
	var writes []func()
	for _, item := range texts {
		text, _ := item.(object)
		path, _ := text["at"].([]any)
		if sent, write := locate(message, path); write != nil {
			if text["template"] == nil {
				text["template"] = sent
			}
			writes = append(writes, func() { write(t.show(text)) })
		}
	}
	rest()
	for _, write := range writes {
		write()
	}
}

func locate(value any, path []any) (_ any, write func(string)) {
	for _, step := range path {
		key, _ := step.(string)
		index, isIndex := step.(float64)
		if members, ok := value.(object); ok {
			value, write = members[key], func(text string) { members[key] = text }
		} else if items, _ := value.([]any); isIndex && index >= 0 && index < float64(len(items)) {
			value, write = items[int(index)], func(text string) { items[int(index)] = text }
		} else {
			return nil, nil
		}
	}
	return value, write
}

func (t Translator) member(holder any, key string) {
	members, _ := holder.(object)
	if text, ok := members[key].(string); ok {
		members[key] = t.Plain(text)
	}
}

// Words translates the prompts and labels of shapes, but not a player's name.
func (t Translator) Words(shapes any) {
	switch value := shapes.(type) {
	case []any:
		for _, item := range value {
			t.Words(item)
		}
	case object:
		for key, item := range value {
			if slices.Contains(wordKeys, key) && (key != "label" || value["seat"] == nil) {
				t.member(value, key)
			} else if !slices.Contains(dataKeys, key) {
				t.Words(item)
			}
		}
	}
}

// layout translates each text of a layout that is there to be read.
func (t Translator) layout(part any) {
	switch value := part.(type) {
	case []any:
		for _, item := range value {
			t.layout(item)
		}
	case object:
		for key, item := range value {
			if text, ok := item.(string); ok && slices.Contains(layoutKeys, key) {
				value[key] = t.Plain(text)
			} else if key != "value" {
				t.layout(item)
			}
		}
	}
}
