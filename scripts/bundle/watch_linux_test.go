package bundle

import (
	"os"
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestWatchingAsOnMacOSOpensNoFileBesideTheGames(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/games/g/game.lua", "first")
	opens, err := unix.InotifyInit1(unix.IN_NONBLOCK)
	must(t, err)
	defer unix.Close(opens)
	for _, store := range []string{"/moonhall.db", "/games/moonhall.db", "/games/g/moonhall.db"} {
		write(t, top+store, "locked")
		_, err := unix.InotifyAddWatch(opens, top+store, unix.IN_OPEN)
		must(t, err)
	}
	watcher, err := watchOn("darwin", Dir(top+"/games"))
	must(t, err)
	if _, polls := watcher.events.(*poller); !polls {
		t.Error("macOS would use kqueue")
	}
	loaded := watchContent(t, watcher, "game.lua")
	write(t, top+"/games/g/game.lua", "second")
	<-loaded
	if size, _ := unix.Read(opens, make([]byte, 4096)); size > 0 {
		t.Error("a store was opened")
	}
}

func TestAHalfWrittenFileOfAnotherUserIsWaitedFor(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can make a file that is another user's")
	}
	const nobody = 65534
	top := t.TempDir()
	path := top + "/g/game.lua"
	write(t, path, "first")
	must(t, os.Chown(path, nobody, nobody))
	watcher, err := Watch(Dir(top))
	must(t, err)
	defer watcher.Close()
	underWay := func() bool {
		answer := make(chan bool)
		go func() { // its thread gives up the right to lease others' files, and ends with it
			lockThreadWithoutLeases(t)
			if askLease(path) == nil {
				t.Error("the lease was given")
			}
			answer <- watcher.saveUnderWay(time.Now())
		}()
		return <-answer
	}
	file, err := os.Create(path)
	must(t, err)
	_, err = file.WriteString("half")
	must(t, err)
	time.Sleep(quietTime)
	if !underWay() {
		t.Error("half of the file would be loaded")
	}
	must(t, file.Close())
	if underWay() {
		t.Error("the whole file is still waited for")
	}
}

func lockThreadWithoutLeases(t *testing.T) {
	runtime.LockOSThread()
	header, sets := unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, [2]unix.CapUserData{}
	err := unix.Capget(&header, &sets[0])
	sets[0].Effective &^= 1 << unix.CAP_LEASE
	if err != nil || unix.Capset(&header, &sets[0]) != nil {
		t.Error("cannot give up CAP_LEASE")
	}
}
