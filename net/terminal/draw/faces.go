package draw

import (
	"cmp"
	"slices"
	"strings"
)

// worded is a thing as one of the layout's faces words it.
type worded struct{ name, details, color string }

// word gives the texts of a thing's face. It is empty if the layout has no face of that name.
func (s scope) word(face string, thing any) worded {
	drawing := s.Scope.Draw(s.whole, face, thing)
	if len(drawing.Parts) == 0 {
		return worded{}
	}
	essential, details := drawing.Texts()
	return worded{
		name:    Safe(cmp.Or(drawing.Label(), strings.Join(essential, " · "))),
		details: Safe(strings.Join(details, " ")),
		color:   s.With("it", thing).Text(drawing.Parts[0].Keys.String("color")),
	}
}

// footnote keeps a thing's details for the foot of the table, as a terminal has no hover.
func (s scope) footnote(name, details string) {
	note := name + ": " + details
	if details != "" && !slices.Contains(s.footnotes, note) {
		s.footnotes = append(s.footnotes, note)
	}
}

// nameOnFace is a thing's essential texts, with its details left for the foot of the table.
func (s scope) nameOnFace(face string, thing any) string {
	w := s.word(face, thing)
	s.footnote(cmp.Or(w.name, CardName(thing)), w.details)
	return w.name
}
