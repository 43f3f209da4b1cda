package browser

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// Size is that of a window, in CSS pixels.
type Size struct{ Width, Height int64 }

// The sizes at which screens are inspected.
var (
	Phone   = Size{360, 740}
	Desktop = Size{1280, 800}
)

// Show sets the size of the window and the system's colour scheme. Motion is off,
// so that what is to be clicked holds still.
func (tab *Tab) Show(size Size, dark bool) {
	tab.t.Helper()
	tab.Do(chromedp.EmulateViewport(size.Width, size.Height))
	tab.prefer(dark, "reduce")
	tab.letFit()
}

func (tab *Tab) letFit() {
	// It fails only if the page is replaced, and then nothing is left to wait for.
	_, _ = chromedp.Run(tab.ctx, chromedp.Evaluate[bool](refitted, chromedp.EvalAwaitPromise))
}

// A table learns its new size in one frame, and is drawn to fit in the next.
const refitted = `(async () => {
	for (let frames = 0; frames < 3 && !document.hidden; frames++) await new Promise(requestAnimationFrame);
	return true;
})()`

// Throttle makes the tab a slow phone on a slow network, as Lighthouse does: round
// trips of 150 ms, 1.6 Mbit/s, and a quarter of the processor.
func (tab *Tab) Throttle() {
	tab.t.Helper()
	slow := []*network.Conditions{{Latency: 150, DownloadThroughput: 200_000, UploadThroughput: 94_000}}
	_, enabling := chromedp.Call(tab.ctx, network.Enable, network.EnableParams{})
	_, slowing := chromedp.Call(tab.ctx, network.EmulateNetworkConditionsByRule, network.EmulateNetworkConditionsByRuleParams{MatchedNetworkConditions: slow})
	_, burdening := chromedp.Call(tab.ctx, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	if err := errors.Join(enabling, slowing, burdening); err != nil {
		tab.t.Fatal(err)
	}
}

// AllowMotion turns motion on until the next Show.
func (tab *Tab) AllowMotion() {
	tab.t.Helper()
	tab.prefer(false, "no-preference")
}

func (tab *Tab) prefer(dark bool, motion string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: scheme(dark)}, {Name: "prefers-reduced-motion", Value: motion},
	}})
	if err != nil {
		tab.t.Fatal(err)
	}
}

func scheme(dark bool) string {
	if dark {
		return "dark"
	}
	return "light"
}

const flaws = `(async () => {
	await Promise.allSettled([...document.images].map((image) => image.decode()));
	const all = (selector) => [...document.querySelectorAll(selector)].filter((element) => element.checkVisibility());
	const scrolls = (element) => element && (getComputedStyle(element).overflowX === "auto" && !element.matches(".dock, dialog") || scrolls(element.parentElement));
	const sticksOut = (element) => {
		const { left, right } = element.getBoundingClientRect();
		return (left < 0 || right > innerWidth) && !scrolls(element);
	};
	const unnamed = (element) => !(element.ariaLabel || element.labels?.length || element.matches("button, a") && element.textContent.trim());
	const named = (flaw) => (element) => flaw + ": " + element.outerHTML.slice(0, 160);
	return [
		...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
		...all("button, a, input, select, img, li, h1, h2, p").filter(sticksOut).map(named("off the screen")),
		...all("button, a, input, select").filter(unnamed).map(named("no label")),
		...all("img").filter((image) => !image.hasAttribute("alt") || image.complete && !image.naturalWidth).map(named("broken, or with no alt")),
	];
})()`

// Inspect checks that the screen fits a phone and a desktop, and that its controls
// have labels. If MOONHALL_SCREENSHOTS names a folder, it also saves pictures
// there, in light and dark. It leaves the tab at desktop size.
func (tab *Tab) Inspect(screen string) {
	tab.t.Helper()
	folder := os.Getenv("MOONHALL_SCREENSHOTS")
	for _, size := range []Size{Phone, Desktop} {
		if folder != "" {
			for _, dark := range []bool{true, false} {
				tab.Show(size, dark)
				tab.photograph(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", screen, size.Width, scheme(dark))))
			}
		}
		tab.Show(size, false)
		for _, flaw := range Eval[[]string](tab, flaws) {
			tab.t.Errorf("%s at %d px: %s", screen, size.Width, flaw)
		}
	}
}

func (tab *Tab) photograph(path string) {
	tab.t.Helper()
	Eval[[]string](tab, flaws) // waits for the images
	picture, err := chromedp.Run(tab.ctx, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(path, picture, 0o644)
	}
	if err != nil {
		tab.t.Fatal(err)
	}
}

// ThreadTimes returns the processor time that the page's thread has taken since the
// first call, in milliseconds: in all, and for script, style and layout.
func (tab *Tab) ThreadTimes() map[string]float64 {
	tab.t.Helper()
	if !tab.timed {
		tab.timed = true
		if _, err := chromedp.Call(tab.ctx, performance.Enable, performance.EnableParams{TimeDomain: "threadTicks"}); err != nil {
			tab.t.Fatal(err)
		}
	}
	result, err := chromedp.Call(tab.ctx, performance.GetMetrics, cdp.Empty{})
	if err != nil {
		tab.t.Fatal(err)
	}
	times := map[string]float64{}
	for _, metric := range result.Metrics {
		if kind := map[string]string{"TaskDuration": "all", "ScriptDuration": "script", "RecalcStyleDuration": "style", "LayoutDuration": "layout"}[metric.Name]; kind != "" {
			times[kind] = metric.Value * 1000
		}
	}
	return times
}

// Photograph keeps a picture of the tab as it is, where Inspect does.
func (tab *Tab) Photograph(name string) {
	tab.t.Helper()
	if folder := os.Getenv("MOONHALL_SCREENSHOTS"); folder != "" {
		tab.letFit()
		tab.photograph(filepath.Join(folder, name+".png"))
	}
}
