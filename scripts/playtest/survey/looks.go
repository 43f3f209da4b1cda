package survey

import "github.com/moonhall/moonhall/scripts/game"

// flaw is something that the page cannot draw as it was meant, and a word to find it by in the source.
type flaw struct{ message, word string }

func (s *Survey) noteLook(key string, value any) {
	if word, _ := value.(string); word != "" {
		if err := game.CheckLook(key, word); err != nil {
			s.flaws[flaw{err.Error(), word}] = true
		}
	}
}

func (s *Survey) noteItem(item any) {
	fields, _ := item.(map[string]any)
	s.noteFile(fields["image"], "")
	for _, key := range []string{"shape", "icon", "d", "color"} {
		s.noteLook(key, fields[key])
	}
	s.noteLook("color", fields["edge"])
	// Any other key may be the designer's own.
	if fields["colour"] != nil && fields["color"] == nil {
		s.flaws[flaw{`an item of a board has the key "colour"; did you mean "color"?`, "colour"}] = true
	}
}
