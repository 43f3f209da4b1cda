package account

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/moonhall/moonhall/scripts/game"
)

// The length of a password, in characters.
const (
	MinPasswordLength = 8
	MaxPasswordLength = 256
)

const (
	// Each hash takes its memory cost for a moment, so few run at once and few wait.
	hashesAtOnce  = 2
	hashesWaiting = 100

	hashPrefix = "$argon2id$v=19$"
	costFormat = "m=%d,t=%d,p=%d"
)

var errBusy = &game.Refusal{Code: game.CodeRateLimited, Message: "too many people are signing in at once; try again in a moment"}

// cost is stored in each hash, so that it can be raised later.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

var currentCost = cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}

type hasher struct{ admitted, running chan struct{} }

func newHasher() *hasher {
	return &hasher{admitted: make(chan struct{}, hashesAtOnce+hashesWaiting), running: make(chan struct{}, hashesAtOnce)}
}

// derive returns the hash in the PHC string format.
func (h *hasher) derive(password string, salt []byte, c cost) (string, error) {
	select {
	case h.admitted <- struct{}{}:
	default:
		return "", errBusy
	}
	h.running <- struct{}{}
	key := argon2.IDKey([]byte(norm.NFKC.String(password)), salt, c.passes, c.memoryKiB, c.lanes, 32)
	<-h.running
	<-h.admitted
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf(hashPrefix+costFormat+"$%s$%s", c.memoryKiB, c.passes, c.lanes, encode(salt), encode(key)), nil
}

func (h *hasher) hash(password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPasswordLength || length > MaxPasswordLength {
		return "", &game.Refusal{
			Code:    game.CodeInvalid,
			Message: fmt.Sprintf("a password needs %d to %d characters", MinPasswordLength, MaxPasswordLength),
		}
	}
	return h.derive(password, []byte(rand.Text()), currentCost)
}

// verify takes as long for an unknown account, whose hash is "", as for a known one.
func (h *hasher) verify(password, stored string) error {
	c, salt := currentCost, []byte("no such account")
	if parts := strings.Split(strings.TrimPrefix(stored, hashPrefix), "$"); len(parts) == 3 {
		_, err := fmt.Sscanf(parts[0], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
		if err == nil {
			salt, err = base64.RawStdEncoding.DecodeString(parts[1])
		}
		if err != nil {
			return fmt.Errorf("a stored password hash cannot be read: %w", err)
		}
	}
	derived, err := h.derive(password, salt, c)
	if err == nil && subtle.ConstantTimeCompare([]byte(derived), []byte(stored)) != 1 {
		return ErrWrongLogin
	}
	return err
}
