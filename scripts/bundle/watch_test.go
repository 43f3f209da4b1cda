package bundle

import (
	"context"
	"os"
	"runtime"
	"testing"
	"time"
)

// watchContent watches a folder of games, and reports what game g holds whenever
// that has changed: its files' contents, in the order of names.
func watchContent(t *testing.T, watcher *Watcher, names ...string) <-chan string {
	ctx, stop := context.WithCancel(context.Background())
	loaded, done, last := make(chan string, 100), make(chan struct{}), ""
	look := func(whole func() bool) {
		b, err := From(watcher.dir, "g")
		if !whole() || err != nil {
			return
		}
		content := ""
		for _, name := range names {
			content += string(b.Files[name])
		}
		if content != last {
			last = content
			loaded <- content
		}
	}
	look(func() bool { return true })
	<-loaded
	go func() {
		defer close(done)
		watcher.Run(ctx, look, func(err error) { t.Error(err) })
	}()
	t.Cleanup(func() {
		stop()
		<-done
		watcher.Close()
	})
	return loaded
}

func TestEveryWayOfSavingLoadsTheFinalContentAndNoOther(t *testing.T) {
	for _, system := range []string{"linux", "darwin"} {
		t.Run("as on "+system, func(t *testing.T) { testEveryWayOfSaving(t, system) })
	}
}

func testEveryWayOfSaving(t *testing.T, system string) {
	slowly := func(t *testing.T, path string, pieces ...string) {
		file, err := os.Create(path)
		must(t, err)
		for _, piece := range pieces {
			time.Sleep(4 * quietTime)
			_, err = file.WriteString(piece)
			must(t, err)
		}
		must(t, file.Close())
	}
	for name, save := range map[string]func(t *testing.T, top, content string){
		"rename": func(t *testing.T, top, content string) {
			write(t, top+"/games/g/game.lua.tmp", content)
			must(t, os.Rename(top+"/games/g/game.lua.tmp", top+"/games/g/game.lua"))
		},
		"truncate, then write": func(t *testing.T, top, content string) { slowly(t, top+"/games/g/game.lua", content) },
		"write in pieces": func(t *testing.T, top, content string) {
			if runtime.GOOS != "linux" {
				t.Skip("only Linux tells that a file is open for writing")
			}
			slowly(t, top+"/games/g/game.lua", content[:3], content[3:])
		},
		"among swap files": func(t *testing.T, top, content string) {
			write(t, top+"/games/g/.game.lua.swp", "swap")
			write(t, top+"/games/g/4913", "")
			must(t, os.Remove(top+"/games/g/4913"))
			must(t, os.Rename(top+"/games/g/game.lua", top+"/games/g/game.lua~"))
			write(t, top+"/games/g/game.lua", content)
			must(t, os.Remove(top+"/games/g/game.lua~"))
		},
		"swap the game's folder": func(t *testing.T, top, content string) {
			write(t, top+"/next/game.lua", content)
			must(t, os.Rename(top+"/games/g", top+"/old "+content))
			must(t, os.Rename(top+"/next", top+"/games/g"))
		},
		"swap a link to the game": func(t *testing.T, top, content string) {
			write(t, top+"/"+content+"/game.lua", content)
			must(t, os.RemoveAll(top+"/games/g"))
			must(t, os.Symlink(top+"/"+content, top+"/games/g"))
		},
		"swap a link to all games": func(t *testing.T, top, content string) {
			write(t, top+"/"+content+"/g/game.lua", content)
			must(t, os.Symlink(content, top+"/next"))
			must(t, os.Rename(top+"/next", top+"/games"))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			top := t.TempDir()
			write(t, top+"/first/g/game.lua", "first")
			must(t, os.Symlink("first", top+"/games"))
			watcher, err := watchOn(system, Dir(top+"/games"))
			must(t, err)
			loaded := watchContent(t, watcher, "game.lua", "new/deep/part.lua")
			expect := func(want string) {
				t.Helper()
				select {
				case got := <-loaded:
					if got != want {
						t.Fatalf("loaded %q, not %q", got, want)
					}
				case <-time.After(time.Minute):
					t.Fatalf("%q was never loaded", want)
				}
			}
			// Twice, and then in place: a save must not kill the watch.
			for _, content := range []string{"second", "third"} {
				save(t, top, content)
				expect(content)
			}
			for _, part := range []string{" and more", " and yet more"} {
				write(t, top+"/games/g/new/deep/part.lua", part)
				expect("third" + part)
			}
		})
	}
}
