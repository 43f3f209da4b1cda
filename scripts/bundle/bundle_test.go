package bundle

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, content string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
}

func TestOnlyRulesAreLoadedAndHashed(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "象棋 game")
	write(t, folder+"/game.lua", "return 1")
	write(t, folder+"/roles/seer.lua", "")
	before, err := FromFolder(folder)
	must(t, err)
	for _, name := range []string{"game_test.lua", ".game.lua.swp", "#game.lua", "game.lua~", ".git/x.lua", "assets/x.lua", "client/x.lua", "notes.md"} {
		write(t, filepath.Join(folder, name), "not rules")
	}
	must(t, os.Symlink("editor@host.1234", folder+"/.#game.lua"))
	after, err := FromFolder(folder + "/")
	must(t, err)
	if files := slices.Sorted(maps.Keys(after.Files)); after.ID != "象棋 game" || after.Hash != before.Hash || !slices.Equal(files, []string{"game.lua", "roles/seer.lua"}) {
		t.Errorf("%s has %v", after.ID, files)
	}
}

func TestHashIsStoredData(t *testing.T) {
	// The SHA-256 of "1:g8:game.lua8:return 1".
	const want = "e072bc8a0db4f27a7b7b0f4ea240098d288630d650e6db3644bb24151e03a586"
	if got := New("g", map[string][]byte{"game.lua": []byte("return 1")}).Hash; got != want {
		t.Error(got)
	}
}

func TestNoLinkLeadsOutOfTheFolder(t *testing.T) {
	top := t.TempDir()
	write(t, top+"/outside/secret.lua", "return 'secret'")
	write(t, top+"/game/game.lua", "return 1")
	must(t, os.Symlink("../outside", top+"/game/folder"))
	must(t, os.Symlink("game.lua", top+"/game/inside.lua"))
	b, err := FromFolder(top + "/game")
	must(t, err)
	if len(b.Files) != 2 || b.Files["inside.lua"] == nil {
		t.Errorf("%q", b.Files)
	}
	must(t, os.Symlink("../outside/secret.lua", top+"/game/file.lua"))
	if _, err := FromFolder(top + "/game"); err == nil || !strings.Contains(err.Error(), "file.lua (a link must stay inside") {
		t.Error(err)
	}
}

func TestOversizedRulesAreRefused(t *testing.T) {
	folder := t.TempDir()
	write(t, folder+"/game.lua", "")
	must(t, os.Truncate(folder+"/game.lua", 1<<40))
	if _, err := FromFolder(folder); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Error(err)
	}
}
