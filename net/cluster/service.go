package cluster

import (
	"context"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/hall"
	"github.com/moonhall/moonhall/engine/service"
)

var book = command("book", (*engine.HeldHall).BookOne)

// Service is engine.Engine's.
func (n *Node) Service() *service.Service {
	return n.Front.NewService(service.Hall{
		Book: func(booking hall.Booking) error { return book(n, booking) },
		Wake: func(_ context.Context, roomID, name string, data any) (bool, error) {
			return n.Wake(roomID, name, data)
		},
	})
}
