package browser

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// The smallest screens on which a table must be whole.
var (
	SmallPhone = Size{360, 640}
	Landscape  = Size{740, 340}
)

//go:embed screen.js
var tableFlaws string

const serious = `axe.run({ preload: false, resultTypes: ["violations"] }).then(({ violations }) => violations.filter(({ impact }) => impact === "serious" || impact === "critical")
	.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html, any }) => id + ": " + (any[0]?.message ?? "") + " " + html.slice(0, 160))))`

// InspectTable checks that a game is whole on one screen, upright, on its side and on a
// desktop: nothing is covered, cut off or too small to read. With axe, axe-core must
// also find nothing serious. It saves pictures as Inspect does.
func (tab *Tab) InspectTable(screen string, axe bool) {
	tab.t.Helper()
	for _, size := range []Size{SmallPhone, Landscape, Desktop} {
		tab.Show(size, size == Landscape)
		flaws := Eval[[]string](tab, tableFlaws)
		if axe {
			tab.loadAxe()
			flaws = append(flaws, Eval[[]string](tab, serious)...)
		}
		for _, flaw := range flaws {
			tab.t.Errorf("%s at %d×%d: %s", screen, size.Width, size.Height, flaw)
		}
		if folder := os.Getenv("MOONHALL_SCREENSHOTS"); folder != "" {
			tab.photograph(filepath.Join(folder, fmt.Sprintf("%s-%d.png", screen, size.Width)))
		}
	}
}

func (tab *Tab) loadAxe() {
	tab.t.Helper()
	if Eval[bool](tab, `"axe" in window`) {
		return
	}
	source, err := os.ReadFile(filepath.Join(halltest.Root(), "node_modules/axe-core/axe.min.js"))
	if err != nil {
		need.Absent(tab.t, "npm ci has not been run")
	}
	Eval[bool](tab, string(source)+"\n;true")
}
