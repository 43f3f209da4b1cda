package browser

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/halltest"
	"github.com/moonhall/moonhall/internal/need"
)

// The smallest screens on which a table must be whole.
var (
	SmallPhone = Size{360, 640}
	Landscape  = Size{740, 340}
)

// Flaws runs the checks of moonhall shot on a tab's table, as it is now.
func (tab *Tab) Flaws() []string {
	tab.t.Helper()
	return Eval[[]string](tab, `import(new URL("page/flaws/flaws.js", location.href)).then(({ flawsOfPage }) => flawsOfPage())
		.then((flaws) => flaws.map(({ kind, widget, detail }) => kind + " in " + (widget || "the page") + ": " + detail))`)
}

// InspectTable checks that a table has no Flaws upright, on its side and on a desktop.
// With axe, axe-core must also find nothing serious. It saves pictures as Inspect does.
func (tab *Tab) InspectTable(screen string, axe bool) {
	tab.t.Helper()
	for _, size := range []Size{SmallPhone, Landscape, Desktop} {
		tab.Show(size, size == Landscape)
		flaws := tab.Flaws()
		if axe {
			serious, err := LoadAxe(tab.t).Serious(tab.ctx)
			if err != nil {
				tab.t.Fatal(err)
			}
			flaws = append(flaws, serious...)
		}
		for _, flaw := range flaws {
			tab.t.Errorf("%s at %d×%d: %s", screen, size.Width, size.Height, flaw)
		}
		if folder := os.Getenv("MOONHALL_SCREENSHOTS"); folder != "" {
			tab.photograph(filepath.Join(folder, fmt.Sprintf("%s-%d.png", screen, size.Width)))
		}
	}
}

// Axe is the source of axe-core, which checks that a page is accessible.
type Axe string

// LoadAxe reads it from node_modules.
func LoadAxe(t testing.TB) Axe {
	t.Helper()
	source, err := os.ReadFile(filepath.Join(halltest.Root(), "node_modules/axe-core/axe.min.js"))
	if err != nil {
		need.Absent(t, "npm ci has not been run")
	}
	return Axe(source)
}

const serious = `axe.run({ preload: false, iframes: false, resultTypes: ["violations"] }).then(({ violations }) => violations.filter(({ impact }) => impact === "serious" || impact === "critical")
	.flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html, any }) => id + ": " + (any[0]?.message ?? "") + " " + html.slice(0, 160))))`

// Serious lists the serious and critical violations in a tab of chromedp.
func (a Axe) Serious(tab context.Context) ([]string, error) {
	loaded, err := chromedp.Run(tab, chromedp.Evaluate[bool](`"axe" in window`))
	if err == nil && !loaded {
		_, err = chromedp.Run(tab, chromedp.Evaluate[bool](string(a)+"\n;true"))
	}
	if err != nil {
		return nil, err
	}
	return chromedp.Run(tab, chromedp.Evaluate[[]string](serious, chromedp.EvalAwaitPromise))
}
