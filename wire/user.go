package wire

// Identity is what anyone may know of a user.
type Identity struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
}

// User is a guest or an account, as they and operators see it.
type User struct {
	Identity
	Admin  bool `json:"admin,omitempty"`
	Banned bool `json:"banned,omitempty"`
	// BannedBy and BanReason go with Banned.
	BannedBy  string `json:"banned_by,omitempty"`
	BanReason string `json:"ban_reason,omitempty"`
	CreatedAt int64  `json:"created_at"`
	// Password is a hash that never leaves the server, or "" for a guest.
	Password string `json:"-"`
}

// Ban says who banned the user, and why.
func (u *User) Ban() Moderation { return Moderation{By: u.BannedBy, Reason: u.BanReason} }

// Grant is a user with the token that stands for them.
type Grant struct {
	Token string `json:"token"`
	User  User   `json:"user"`
}

// Whereabouts is where a user is.
type Whereabouts struct {
	Online bool   `json:"online"`
	RoomID string `json:"room_id,omitempty"`
	Seat   int    `json:"seat,omitempty"`
	Queue  string `json:"queue,omitempty"`
	// Seats counts all that they hold.
	Seats int `json:"seats,omitempty"`
}
