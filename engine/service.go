package engine

import (
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/service"
)

// Service returns what a back end may do.
func (e *Engine) Service() *service.Service {
	return e.NewService(service.Hall{Book: e.BookOne, Wake: e.Wake})
}

// NewService makes a Service that reaches the hall in some way.
func (f *Front) NewService(way service.Hall) *service.Service {
	return service.New(f.store, f.library, f, way)
}

// BookOne is Book for one booking, whose refusal it returns.
func (h *HeldHall) BookOne(booking hall.Booking) error {
	booked, err := h.Book([]hall.Booking{booking})
	if err != nil {
		return err
	}
	return booked[0].Err
}
