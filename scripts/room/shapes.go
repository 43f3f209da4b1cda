package room

import (
	"github.com/moonhall/moonhall/scripts/journal"
	"github.com/moonhall/moonhall/scripts/shape"
)

// ShapeFor returns the shape that an input's value must have now, or nil.
func (r *Room) ShapeFor(in journal.Input) shape.Shape {
	for _, a := range r.asks.open {
		if in.Kind.IsReply() && a.seat.Seat == in.Seat && a.number == in.ID {
			return a.shape
		}
	}
	if a := r.actions.named(in.Name); a != nil && in.Kind == journal.Act {
		v, _ := variantFor(a.variants, in.Seat)
		return v.shape
	}
	return nil
}
