package server

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/base64"
)

// sealer encrypts what a client holds for the server, and may neither read nor change.
// That needs no storing, and every node can open it.
type sealer struct{ cipher cipher.AEAD }

func newSealer(purpose, secret string) sealer {
	key := sha256.Sum256([]byte(purpose + " " + secret))
	block, _ := aes.NewCipher(key[:])             // the key has a valid size
	gcm, _ := cipher.NewGCMWithRandomNonce(block) // the block is AES
	return sealer{gcm}
}

func (s sealer) seal(plain []byte) string {
	return base64.RawURLEncoding.EncodeToString(s.cipher.Seal(nil, nil, plain, nil))
}

func (s sealer) open(encoded string) ([]byte, error) {
	sealed, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil {
		return nil, err
	}
	return s.cipher.Open(nil, nil, sealed, nil)
}
