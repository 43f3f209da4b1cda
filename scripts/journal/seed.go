package journal

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
)

// Seed is the source of all chance in a game. Players never see it.
type Seed [32]byte

// SeedFrom stretches a small number into a seed, for tests and simulations.
func SeedFrom(number int64) Seed { return Seed{}.Derive("number", number) }

// Derive makes an independent seed, from which s cannot be worked out. Its
// results are stored data.
func (s Seed) Derive(purpose string, numbers ...int64) Seed {
	var space [128]byte
	message := append(append(space[:0], s[:]...), purpose...)
	for _, number := range numbers {
		message = binary.BigEndian.AppendUint64(message, uint64(number))
	}
	return sha256.Sum256(message)
}

// MarshalText writes the seed in hexadecimal.
func (s Seed) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, s[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (s *Seed) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(s)) {
		return errors.New("a seed is 64 hexadecimal digits")
	}
	_, err := hex.Decode(s[:], text)
	return err
}
