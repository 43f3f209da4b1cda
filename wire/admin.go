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
