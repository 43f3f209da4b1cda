package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/internal/halltest"
)

type fetched struct {
	Name                          string
	TransferSize, DecodedBodySize float64
}

func fetchedBy(tab *browser.Tab) []fetched {
	return browser.Eval[[]fetched](tab, `[...performance.getEntriesByType("navigation"), ...performance.getEntriesByType("resource")].map((each) => each.toJSON())`)
}

func TestThePageComesInFewFilesAndPacked(t *testing.T) {
	t.Parallel()
	tab := browser.Start(t).Tab(halltest.Embed(t, "", nil).URL + "/?lang=zh")
	tab.Await("[name=name]", "")
	code := 0
	for _, file := range fetchedBy(tab) {
		if strings.HasSuffix(file.Name, ".js") || strings.HasSuffix(file.Name, ".css") {
			code++
		}
		if file.DecodedBodySize > 10_000 && file.TransferSize > file.DecodedBodySize/2 && !strings.HasSuffix(file.Name, ".png") {
			t.Errorf("%s took %.0f bytes for %.0f", file.Name, file.TransferSize, file.DecodedBodySize)
		}
	}
	equal(t, "the number of scripts and style sheets", code, 3)
}

// BenchmarkFirstLoad times a new phone from its first request until it asks for a name.
func BenchmarkFirstLoad(b *testing.B) {
	chromium, hall := browser.StartWhole(b), halltest.Embed(b, "", nil)
	var took time.Duration
	var files, bytes float64
	for b.Loop() {
		tab := chromium.Stranger("about:blank")
		tab.Throttle()
		began := time.Now()
		tab.Go(hall.URL)
		tab.Await("[name=name]", "")
		took += time.Since(began)
		for _, file := range fetchedBy(tab) {
			files, bytes = files+1, bytes+file.TransferSize
		}
	}
	for unit, total := range map[string]float64{"s": took.Seconds(), "files": files, "kB": bytes / 1000, "ns/op": 0} {
		b.ReportMetric(total/float64(b.N), unit)
	}
}
