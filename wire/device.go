package wire

// AddLocalRequest seats another person at the host's own device.
type AddLocalRequest struct {
	Name string `json:"name"`
}

// PassToRequest shows a shared device another of its seats.
type PassToRequest struct {
	Seat int `json:"seat"`
}

// Device says whose turn it is to hold a device that several people share. Its
// steps, answers and actions are those of one seat at a time.
type Device struct {
	// Seats are all of the device's, the user's own first.
	Seats []int `json:"seats"`
	// You is like a room's, for the seat that is shown. It is empty while the device has a watcher's view.
	You []int `json:"you"`
	// Waiting lists its other seats that are asked, in the order of their turns.
	Waiting []int `json:"waiting"`
	// PassTo is the first of those, once the seat that is shown has nothing to answer.
	PassTo int `json:"pass_to,omitzero"`
	// Secret says that the seats must not see each other's views. Otherwise the server turns to that seat by itself.
	Secret bool `json:"secret,omitzero"`
	// Held says that no time runs until the device has been passed.
	Held bool `json:"held,omitzero"`
}

// MessageType is Message's.
func (Device) MessageType() string { return "device" }
