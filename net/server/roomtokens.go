package server

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// roomTokenPrefix is no part of a user's token, which has only capitals and digits.
const roomTokenPrefix = "room."

// roomTokens makes and reads the tokens of games' own pages. One is a user's token and
// a room's id, encrypted. So it needs no storing, every node can read it, and it ends
// when the user's token does.
type roomTokens struct{ cipher cipher.AEAD }

func newRoomTokens(secret string) roomTokens {
	key := sha256.Sum256([]byte("room tokens " + secret))
	block, _ := aes.NewCipher(key[:])             // the key has a valid size
	gcm, _ := cipher.NewGCMWithRandomNonce(block) // the block is AES
	return roomTokens{gcm}
}

func (t roomTokens) issue(userToken, roomID string) string {
	return roomTokenPrefix + base64.RawURLEncoding.EncodeToString(t.cipher.Seal(nil, nil, []byte(userToken+" "+roomID), nil))
}

// read returns any token that is not a room's as it is, with no room.
func (t roomTokens) read(token string) (userToken, roomID string) {
	encoded, found := strings.CutPrefix(token, roomTokenPrefix)
	sealed, err := base64.RawURLEncoding.DecodeString(encoded)
	if !found || err != nil {
		return token, ""
	}
	plain, err := t.cipher.Open(nil, nil, sealed, nil)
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
