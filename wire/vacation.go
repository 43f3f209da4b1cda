package wire

// Vacation is where a user stands with the vacation that stops their daily games.
type Vacation struct {
	Active bool `json:"active"`
	// Until is when an active one ends by itself, in Unix milliseconds.
	Until int64 `json:"until,omitempty"`
	// LeftMS is what they have left of this calendar year's.
	LeftMS int64 `json:"left_ms"`
}
