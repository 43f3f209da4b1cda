package workbench

import "github.com/moonhall/moonhall/scripts/playtest"

// Widget is one of the layout's, which the page has found a flaw in.
type Widget struct {
	Type string `json:"type"`
	// Place is nil if it is not known.
	Place *Place `json:"place"`
}

// Widget finds a widget of an open game by its path, such as "widgets.2.each.1".
func (b *Bench) Widget(gameID, path string) Widget {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	s := b.sessions[gameID]
	if s == nil || s.table == nil {
		return Widget{}
	}
	found := playtest.WidgetAt(s.rules(), path)
	if found.File == "" {
		return Widget{Type: found.Type}
	}
	return Widget{found.Type, new(placeIn(s.rules(), found.Position))}
}
