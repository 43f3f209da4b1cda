package wire

// Stats is the load on a server.
type Stats struct {
	Online        int   `json:"online"`
	Queued        int   `json:"queued"`
	Rooms         int   `json:"rooms"`
	Games         int   `json:"games"`
	AwakeGames    int64 `json:"awake_games"`
	Steps         int64 `json:"steps"`
	Commits       int64 `json:"commits"`
	FailedCommits int64 `json:"failed_commits"`
	Paused        bool  `json:"paused"`
	// WaitingBots have yet to begin their thinking.
	ThinkingBots int64 `json:"thinking_bots"`
	WaitingBots  int64 `json:"waiting_bots"`
	// BotCopyBytes is about what the copies of games in which bots think keep between moves.
	BotCopyBytes int64 `json:"bot_copy_bytes"`
	// DelayedRequests counts those that waited because their sender had caused many replays.
	DelayedRequests int64 `json:"delayed_requests"`
}

// UserStatus is a user and where they are.
type UserStatus struct {
	User
	Whereabouts
}

// NodeStatus is a node of a cluster.
type NodeStatus struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Hall says that it holds the hall.
	Hall        bool `json:"hall"`
	Serving     bool `json:"serving"`
	Connections int  `json:"connections"`
	RoomCount   int  `json:"room_count"`
	// Rooms are some of those whose games it has, newest first.
	Rooms []NodeRoom `json:"rooms"`
}

// NodeRoom is a room whose game a node has.
type NodeRoom struct {
	ID     string `json:"id"`
	Game   string `json:"game"`
	GameID string `json:"game_id"`
}

// Moderation is who did something to a user or a room, by name, and why. Either may be "".
type Moderation struct{ By, Reason string }

// Sentence tells of a deed such as "banned you".
func (m Moderation) Sentence(deed string) string {
	sentence := "An operator " + deed
	if m.By != "" {
		sentence = "The operator " + m.By + " " + deed
	}
	if m.Reason == "" {
		return sentence + "."
	}
	return sentence + ": " + m.Reason
}

// Notice is Sentence as a message.
func (m Moderation) Notice(kind, deed string) Notice {
	return Notice{Level: LevelWarning, Kind: kind, Text: m.Sentence(deed), By: m.By, Reason: m.Reason}
}
