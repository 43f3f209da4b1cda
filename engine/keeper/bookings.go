package keeper

import (
	"errors"
	"slices"

	"github.com/moonhall/moonhall/engine/hall"
)

// bookingsAtOnce share a commit, for which the hall's other requests and the games' moves may have to wait.
const bookingsAtOnce = 50

var errNoKey = errors.New("a booking needs a key")

// Booked is what came of a booking.
type Booked struct {
	RoomID string
	// Err is a refusal, after which the key is still free.
	Err error
}

// Book makes the room of each booking, unless its key has had one, and returns once they are stored.
// After an error some may have been made, and the same call can be made again.
func (k *Keeper) Book(bookings []hall.Booking) ([]Booked, error) {
	var all []Booked
	for some := range slices.Chunk(bookings, bookingsAtOnce) {
		booked, err := k.bookSome(some)
		if err != nil {
			return nil, err
		}
		all = append(all, booked...)
	}
	return all, nil
}

func (k *Keeper) bookSome(bookings []hall.Booking) ([]Booked, error) {
	if err := k.Healthy(); err != nil {
		return nil, err
	}
	k.bookingMutex.Lock()
	defer k.bookingMutex.Unlock()
	var keys, userIDs []string
	var events []hall.Event
	for _, b := range bookings {
		keys, userIDs = append(keys, b.Key), append(userIDs, b.UserIDs...)
		events = append(events, hall.Book{Booking: b})
	}
	rooms, err := k.config.Store.BookedRooms(keys)
	if err != nil {
		return nil, err
	}
	users, err := k.config.Store.AbleToPlay(userIDs)
	if err != nil {
		return nil, err
	}
	booked := make([]Booked, len(bookings))
	return booked, k.do(func() (_ hall.Outcome) {
		for i, b := range bookings {
			if b.Key == "" {
				booked[i].Err = errNoKey
			} else if rooms[b.Key] == "" {
				outcome := k.apply(hall.Book{Booking: b, Users: users})
				rooms[b.Key], booked[i].Err = outcome.RoomID, outcome.Err
			}
			booked[i].RoomID = rooms[b.Key]
		}
		return
	}, events...).Err
}

func callsOff(write hall.Write) bool {
	settled, ok := write.(hall.SettleBooking)
	return ok && settled.GameID == ""
}
