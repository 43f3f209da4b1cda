package snapshot

import (
	"encoding/hex"
	"io"
	"io/fs"
	"strings"

	"github.com/moonhall/moonhall/engine/store"
)

const idBytes = 12

// IDOf returns the snapshot that a name made by wire.Folder has, or else "".
func IDOf(folder string) string {
	at := strings.LastIndexByte(folder, '@')
	if decoded, err := hex.DecodeString(folder[at+1:]); at < 0 || err != nil || len(decoded) != idBytes {
		return ""
	}
	return folder[at+1:]
}

// Open finds a file of a stored snapshot, or gives fs.ErrNotExist.
func Open(data *store.Store, id, path string) (io.ReadSeeker, error) {
	pieces, err := data.Pieces(id, path)
	if err != nil {
		return nil, err
	} else if len(pieces) == 0 {
		return nil, fs.ErrNotExist
	}
	size := int64(len(pieces)-1)*pieceBytes + int64(pieces[len(pieces)-1].Size)
	return io.NewSectionReader(&file{data: data, pieces: pieces, loaded: -1}, 0, size), nil
}

// file holds one piece in memory at a time.
type file struct {
	data    *store.Store
	pieces  []store.Piece
	loaded  int64
	content []byte
}

func (f *file) ReadAt(into []byte, offset int64) (count int, err error) {
	for count < len(into) {
		number, within := (offset+int64(count))/pieceBytes, (offset+int64(count))%pieceBytes
		if number != f.loaded {
			if f.content, err = f.data.Content(f.pieces[number].Hash); err != nil {
				f.loaded = -1
				return count, err
			}
			f.loaded = number
		}
		if within >= int64(len(f.content)) {
			return count, io.ErrUnexpectedEOF
		}
		count += copy(into[count:], f.content[within:])
	}
	return count, nil
}
