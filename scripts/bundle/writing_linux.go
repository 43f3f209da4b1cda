package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// writers knows which files some process is writing. For a file that is not ours it
// follows writes and closes, of which fsnotify tells only the first.
type writers struct {
	inotify int
	// folders holds the watches, and former those from before the last rearm.
	folders, former map[string]int
	unclosed        map[watchedFile]bool
}

type watchedFile struct {
	watch int
	name  string
}

func newWriters() (*writers, error) {
	inotify, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	return &writers{inotify: inotify, folders: map[string]int{}, unclosed: map[watchedFile]bool{}}, err
}

func (w *writers) close() error { return unix.Close(w.inotify) }

// rearm keeps only the folders that add adds, and what is known of their files.
func (w *writers) rearm(add func() error) error {
	w.former, w.folders = w.folders, map[string]int{}
	err, kept := add(), map[int]bool{}
	for _, watch := range w.folders {
		kept[watch] = true
	}
	for _, watch := range w.former {
		if !kept[watch] {
			_, _ = unix.InotifyRmWatch(w.inotify, uint32(watch)) // it is gone if its folder is
		}
	}
	return err
}

func (w *writers) addFolder(path string) error {
	watch, err := unix.InotifyAddWatch(w.inotify, path, unix.IN_MODIFY|unix.IN_CLOSE_WRITE|unix.IN_DELETE|unix.IN_MOVE)
	if err == nil {
		w.folders[path] = watch
	}
	return err
}

// catchUp reads what the kernel has queued. It does not wait.
func (w *writers) catchUp() {
	var buffer [4096]byte
	for {
		size, err := unix.Read(w.inotify, buffer[:])
		if err != nil {
			return
		}
		for rest := buffer[:size]; len(rest) > 0; {
			field := func(index int) uint32 { return binary.NativeEndian.Uint32(rest[4*index:]) } // wd, mask, cookie, len
			end := unix.SizeofInotifyEvent + int(field(3))
			file := watchedFile{int(int32(field(0))), string(bytes.TrimRight(rest[unix.SizeofInotifyEvent:end], "\x00"))}
			if field(1)&unix.IN_MODIFY != 0 {
				w.unclosed[file] = true
			} else {
				delete(w.unclosed, file)
			}
			rest = rest[end:]
		}
	}
}

func (w *writers) areWriting(path string) bool {
	switch err := askLease(path); {
	case err == nil:
		return false
	case errors.Is(err, unix.EAGAIN):
		return true
	}
	w.catchUp()
	return w.unclosed[watchedFile{w.folders[filepath.Dir(path)], filepath.Base(path)}]
}

// askLease finds out whether any process is writing a file, by asking for a read lease: Linux refuses one
// then. Only the file's owner may ask. Closing the file gives the lease back.
func askLease(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return err
}
