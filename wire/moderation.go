package wire

// ChatRemoved takes back lines that a moderator has removed, or whose speaker is banned.
type ChatRemoved struct {
	LineIDs []string `json:"line_ids"`
}

// MessageType is Message's.
func (ChatRemoved) MessageType() string { return "chat_removed" }

// Report is one user's complaint about another, as moderators see it.
type Report struct {
	ID       string   `json:"id"`
	Reporter Identity `json:"reporter"`
	User     User     `json:"user"`
	Reason   string   `json:"reason"`
	// Chat is what the reporter could read, oldest first.
	Chat []ReportedLine `json:"chat"`
	// At and ClosedAt are in Unix milliseconds.
	At       int64 `json:"at"`
	ClosedAt int64 `json:"closed_at,omitzero"`
}

// ReportedLine is a line of chat that a report keeps.
type ReportedLine struct {
	ChatLine
	// Removed says that a moderator has taken it out of the chat.
	Removed bool `json:"removed,omitzero"`
}

// StaffAct is an entry in the log of what moderators and admins have done to users.
type StaffAct struct {
	ID   string `json:"id"`
	Kind string `json:"kind" jsonschema:"enum=mute,enum=unmute,enum=remove_line,enum=rename,enum=ban,enum=unban,enum=close_report,enum=grant,enum=revoke"`
	// By has no id if it was done on the command line. A deleted user has no name.
	By     Identity `json:"by"`
	User   Identity `json:"user"`
	Reason string   `json:"reason,omitzero"`
	// Detail is the end of a mute, the text of a removed line, or the old and the new name.
	Detail string `json:"detail,omitzero"`
	// LineID is that of a removed line.
	LineID string `json:"line_id,omitzero"`
	// At is in Unix milliseconds.
	At int64 `json:"at"`
}

// The kinds of StaffAct. They are stored data.
const (
	ActMute        = "mute"
	ActUnmute      = "unmute"
	ActRemoveLine  = "remove_line"
	ActRename      = "rename"
	ActBan         = "ban"
	ActUnban       = "unban"
	ActCloseReport = "close_report"
	ActGrant       = "grant"
	ActRevoke      = "revoke"
)

// NoticeModerated is the kind of notice that tells a user of a StaffAct, after which their User may differ.
const NoticeModerated = "moderated"
