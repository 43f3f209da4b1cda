package wire

// Identity is what anyone may know of a user.
type Identity struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Guest bool   `json:"guest"`
	// Bot says that a program plays this account.
	Bot bool `json:"bot,omitempty"`
}

// User is a guest or an account, as they and operators see it.
type User struct {
	Identity
	Admin     bool `json:"admin,omitempty"`
	Moderator bool `json:"moderator,omitempty"`
	Banned    bool `json:"banned,omitempty"`
	// BannedBy and BanReason go with Banned.
	BannedBy  string `json:"banned_by,omitempty"`
	BanReason string `json:"ban_reason,omitempty"`
	// MutedUntil is when their last mute ends, in Unix milliseconds.
	MutedUntil int64 `json:"muted_until,omitempty"`
	// Held says that they were muted as a new guest from a banned user's address.
	Held      bool  `json:"held,omitempty"`
	CreatedAt int64 `json:"created_at"`
	// Password is a hash that never leaves the server, or "" for a user who has none.
	Password string `json:"-"`
}

// IsStaff says whether the user is an admin or a moderator.
func (u *User) IsStaff() bool { return u.Admin || u.Moderator }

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
