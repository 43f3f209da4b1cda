// Package snapshot keeps a game's assets/ and client/ in the store as they were at
// one moment, so that any node can serve a running game the files that it began with.
package snapshot

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/scripts/bundle"
)

// pieceBytes is also about the most that one write holds, so that no move waits
// long behind it. It is stored data.
const pieceBytes = 256 << 10

// Snapshot is the files of one game, by their hashes.
type Snapshot struct {
	source bundle.Source
	game   string
	id     string
	pieces []store.Piece
	kept   atomic.Bool
}

// Take reads a game's folder.
func Take(source bundle.Source, game string) (*Snapshot, error) {
	s, sum := &Snapshot{source: source, game: game}, sha256.New()
	err := s.read(func(piece store.Piece, _ []byte) error {
		s.pieces = append(s.pieces, piece)
		fmt.Fprintf(sum, "%d:%s%s", len(piece.Path), piece.Path, piece.Hash)
		return nil
	})
	s.id = fmt.Sprintf("%.*x", idBytes, sum.Sum(nil))
	return s, err
}

func (s *Snapshot) read(visit func(store.Piece, []byte) error) error {
	return s.source.Use(s.game, func(folder fs.FS) error {
		buffer, paths := make([]byte, pieceBytes), bundle.PublicFiles(folder)
		for _, name := range slices.Sorted(maps.Keys(paths)) {
			file, err := folder.Open(paths[name])
			if err != nil {
				continue // it would not be served from the folder either
			}
			for number, size := 0, pieceBytes; size == pieceBytes && err == nil; number++ {
				size, err = io.ReadFull(file, buffer)
				if err == nil || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
					err = visit(store.Piece{Path: name, Number: number, Size: size, Hash: fmt.Sprintf("%x", sha256.Sum256(buffer[:size]))}, buffer[:size])
				}
			}
			if err = errors.Join(err, file.Close()); err != nil {
				return err
			}
		}
		return nil
	})
}

// ID names the snapshot once the store has all of it. It is "" before that, and
// for a nil Snapshot.
func (s *Snapshot) ID() string {
	if s == nil || !s.kept.Load() {
		return ""
	}
	return s.id
}

// Keep stores what the store lacks of the snapshot. Call it again now and then for
// as long as new games may get it: one that no game has is swept after a week.
func (s *Snapshot) Keep(data *store.Store) error {
	missing, err := data.KeepSnapshot(s.id, s.pieces)
	if err == nil && len(missing) > 0 {
		err = s.copy(data, missing)
	}
	if err == nil {
		s.kept.Store(true)
	}
	return err
}

func (s *Snapshot) copy(data *store.Store, missing map[string]bool) error {
	batch, bytes := map[string][]byte{}, 0
	err := s.read(func(piece store.Piece, content []byte) error {
		if !missing[piece.Hash] {
			return nil
		}
		delete(missing, piece.Hash)
		batch[piece.Hash] = append([]byte{}, content...)
		bytes += len(content)
		if bytes < pieceBytes && len(missing) > 0 {
			return nil
		}
		defer clear(batch)
		bytes = 0
		return data.SaveContents(batch)
	})
	if err == nil && len(missing) > 0 {
		return errors.New("they changed while they were being stored")
	}
	return err
}
