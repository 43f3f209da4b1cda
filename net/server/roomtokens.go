package server

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// roomTokenPrefix is no part of a user's token, which has only capitals and digits.
const roomTokenPrefix = "room."

// roomTokens makes and reads the tokens of games' own pages. One is a user's token and
// a room's id, sealed, so it ends when the user's token does.
type roomTokens struct{ sealer sealer }

func newRoomTokens(secret string) roomTokens { return roomTokens{newSealer("room tokens", secret)} }

func (t roomTokens) issue(userToken, roomID string) string {
	return roomTokenPrefix + t.sealer.seal([]byte(userToken+" "+roomID))
}

// read returns any token that is not a room's as it is, with no room.
func (t roomTokens) read(token string) (userToken, roomID string) {
	encoded, found := strings.CutPrefix(token, roomTokenPrefix)
	if !found {
		return token, ""
	}
	plain, err := t.sealer.open(encoded)
	if err != nil {
		return token, ""
	}
	userToken, roomID, _ = strings.Cut(string(plain), " ")
	return userToken, roomID
}

// sandboxPathOf is where games' own pages are served. Other sites' pages cannot guess it.
func sandboxPathOf(secret string) string {
	sum := sha256.Sum256([]byte("sandbox " + secret))
	return SandboxFolder + hex.EncodeToString(sum[:12]) + "/"
}
