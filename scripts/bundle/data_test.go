package bundle

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

func folderOf(files map[string]string) fstest.MapFS {
	folder := fstest.MapFS{MainFile: {Data: []byte("return 1")}}
	for name, content := range files {
		folder[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return folder
}

func loaded(t *testing.T, files map[string]string) *Bundle {
	t.Helper()
	b, err := Load("g", folderOf(files))
	must(t, err)
	return b
}

func TestADataFileIsTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "é\n\nb\n"
	want := loaded(t, map[string]string{"data/words.txt": clean})
	for _, saved := range []string{"\uFEFFé\n\nb\n", "é\r\n\r\nb\r\n", "é\r\rb\r", "\xff\xfe\xe9\x00\r\x00\n\x00\n\x00b\x00\n\x00"} {
		b := loaded(t, map[string]string{"data/words.txt": saved})
		if text, err := b.Text("data/words.txt"); text != clean || b.Hash != want.Hash {
			t.Errorf("%q reads as %q (%v), with the hash %s", saved, text, err, b.Hash)
		}
	}
	if loaded(t, map[string]string{"data/words.txt": "other"}).Hash == want.Hash {
		t.Error("the hash does not cover the data")
	}
}

func TestWhichFilesAreData(t *testing.T) {
	b := loaded(t, map[string]string{
		"data/a.CSV": "", "data/zh/b.txt": "", "packs/storm/data/c.json": "", "packs/storm/init.lua": "", "packs/ice.lua": "",
		"data/moonhall.db": "", "data/server.log": "", "data/a.txt~": "", "data/.a.txt": "", "metadata/d.txt": "", "assets/data/e.txt": "",
	})
	for folder, want := range map[string]string{
		".": "data game.lua packs", "data/": "a.CSV zh", "./packs": "ice.lua storm", "packs/storm/data": "c.json", "pack": "", "..": "",
	} {
		if got := strings.Join(b.List(folder), " "); got != want {
			t.Errorf("%s lists %q, want %q", folder, got, want)
		}
	}
	if scripts := b.Scripts(); !slices.Equal(scripts, []string{"game.lua", "packs/ice.lua", "packs/storm/init.lua"}) {
		t.Error(scripts)
	}
}

func TestWhyAFileCannotBeRead(t *testing.T) {
	b := loaded(t, map[string]string{"data/old.txt": "tea\ncaf\xe9\n"})
	for name, want := range map[string]string{
		"data/old.txt": "line 2 of data/old.txt is not UTF-8", "data/new.txt": "there is no file",
		"data/../game.lua": "must be in a data folder", "data/book.pgn": "end in one of .txt",
	} {
		if _, err := b.Text(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestAPacksPicturesJoinTheGames(t *testing.T) {
	got := PublicFiles(folderOf(map[string]string{
		"assets/a.svg": "", "packs/x/assets/a.svg": "", "packs/x/assets/cards/b.png": "", "packs/y/assets/cards/b.png": "",
		"packs/x/assets/plan.txt": "", "packs/.old/assets/c.svg": "", "client/assets/d.svg": "",
	}))
	want := map[string]string{
		"assets/a.svg": "assets/a.svg", "assets/cards/b.png": "packs/x/assets/cards/b.png", "client/assets/d.svg": "client/assets/d.svg",
	}
	if !maps.Equal(got, want) {
		t.Error(got)
	}
}

func TestAnEditOfDataIsSeen(t *testing.T) {
	games := t.TempDir()
	write(t, games+"/g/game.lua", "return 1")
	write(t, games+"/g/packs/x/data/words.txt", "old")
	watcher, err := Watch(Dir(games))
	must(t, err)
	changes := watchContent(t, watcher, "packs/x/data/words.txt")
	write(t, games+"/g/packs/x/data/words.txt", "new")
	select {
	case content := <-changes:
		if content != "new" {
			t.Error(content)
		}
	case <-time.After(30 * time.Second):
		t.Error("the edit was not seen")
	}
}
