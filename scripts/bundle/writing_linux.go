package bundle

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// openForWriting asks for a read lease, which Linux refuses while any process
// has the file open for writing. Closing the file gives the lease back.
func openForWriting(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	_, err = unix.FcntlInt(file.Fd(), unix.F_SETLEASE, unix.F_RDLCK)
	return errors.Is(err, unix.EAGAIN)
}
