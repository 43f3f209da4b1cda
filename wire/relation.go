package wire

// How another user stands to the user. Nobody is shown that they are blocked.
const (
	RelationNone   = "none"
	RelationFriend = "friend"
	// RelationSent and RelationReceived are friend requests: the user's, and the other's.
	RelationSent     = "sent"
	RelationReceived = "received"
	RelationBlocked  = "blocked"
)

// The kinds of notice about friends. A request lasts until it is answered or taken back.
const (
	NoticeFriendRequest = "friend_request"
	NoticeFriend        = "friend"
)

// Relation says how another user now stands to the user.
type Relation struct {
	UserID   string `json:"user_id"`
	Relation string `json:"relation" jsonschema:"enum=none,enum=friend,enum=sent,enum=received,enum=blocked"`
}

// Contact is a row of the friends, the friend requests or the blocks.
type Contact struct {
	Identity
	// Online is told only of friends.
	Online bool `json:"online"`
}

// Dismissed takes back a stored notice that no longer holds.
type Dismissed struct {
	NoticeID string `json:"notice_id"`
}

// MessageType is Message's.
func (Relation) MessageType() string { return "relation" }

// MessageType is Message's.
func (Dismissed) MessageType() string { return "dismissed" }
