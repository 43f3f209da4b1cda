package tests

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestShotPassesANewGameAndFailsOneThatDoesNotFit(t *testing.T) {
	t.Parallel()
	browser.Program(t)
	folder, out := newGame(t), t.TempDir()
	command(t, true, "Everything fits.", "shot", folder, "--out", out, "--players", "2", "--size", "phone,800x600")
	if pictures, _ := filepath.Glob(filepath.Join(out, "result-2p-*-en.png")); len(pictures) != 2 {
		t.Error("the pictures of the result are", pictures)
	}

	halltest.Write(t, folder+"/game.lua", `return { players = 1, play = function(room) room.players[1]:ask({ name = "go", choices = { 1 } }) end,
	  layout = { widgets = { { type = "text", text = ("word "):rep(900) } } } }`)
	halltest.Write(t, folder+"/cases.jsonl", "\uFEFF\r\n{}\r\n")
	output := command(t, false, "game.lua:2: off screen: in the text widget", "shot", folder, "--out", out, "--size", "phone", "--scenario", folder+"/cases.jsonl")
	if !strings.Contains(output, "go-line2-phone-en.png") {
		t.Error("no picture is named in", output)
	}
}

func TestShotSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	folder := newGame(t)
	command(t, false, "--browser must name Chrome", "shot", folder, "--browser", filepath.Join(folder, "none"))
	command(t, false, `"tablet" is not a size`, "shot", folder, "--size", "tablet")
	if runtime.GOOS != "linux" {
		return // other systems have browsers that are not on the PATH
	}
	bare := exec.Command(halltest.Binary(t), "shot", folder)
	bare.Env = []string{"PATH=" + t.TempDir()}
	if output, err := bare.CombinedOutput(); err == nil || !strings.Contains(string(output), "found no Chrome, Chromium or Edge; install one") {
		t.Errorf("with no browser: %v, %s", err, output)
	}
}

func TestTheBinaryHasTheManualAndItsVersions(t *testing.T) {
	t.Parallel()
	command(t, true, "Tutorial: a bluffing game", "docs")
	for _, name := range []string{"layout", "docs/Layout.md#cards"} {
		command(t, true, read(t, filepath.Join(halltest.Root(), "docs/layout.md")), "docs", name)
	}
	command(t, false, `no page "layuot"; did you mean "layout"?`, "docs", "layuot")
	command(t, false, `did you mean "testing"?`, "docs", "scenarios")
	command(t, false, "its pages are: agents, alerts, ", "docs", "zzz")
	command(t, true, fmt.Sprintf("store format %d, runtime %d", store.FormatVersion, game.Runtime), "--version")

	folder := filepath.Join(t.TempDir(), "game")
	halltest.Write(t, folder+"/README.md", "Mine")
	command(t, true, "moonhall shot", "new", folder)
	if own, written := read(t, folder+"/README.md"), read(t, newGame(t)+"/README.md"); own != "Mine" || !strings.Contains(written, "moonhall shot .") {
		t.Errorf("the designer's README is %q, and a new one %q", own, written)
	}
}
