// Package browser lets tests use a page as a person does, in a real Chromium. A
// test fails if any of its tabs reports an error to the console.
package browser

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/need"
)

// Browser is a Chromium with a new profile.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

var wholeChromiums = []string{"chromium", "chromium-browser", "google-chrome"}

// Start opens a browser that closes with the test. Under -short it skips the test.
// It prefers Chromium's headless shell, which takes half the CPU.
func Start(t testing.TB) *Browser {
	t.Helper()
	return start(t, append([]string{"chromium-headless-shell"}, wholeChromiums...))
}

// StartWhole is Start for what the shell lacks, such as notifications, and for timing.
func StartWhole(t testing.TB) *Browser {
	t.Helper()
	return start(t, wholeChromiums)
}

func start(t testing.TB, programs []string) *Browser {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(need.Program(t, programs...)),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("hide-scrollbars", true), chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, kill := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(kill)
	ctx, cancel := chromedp.NewContext(allocator)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &Browser{t, ctx}
}

// Tab opens a URL in a tab that shares its storage with the others that Tab opens.
func (b *Browser) Tab(url string) *Tab {
	b.t.Helper()
	return b.open(url)
}

// Stranger opens a URL as on another device.
func (b *Browser) Stranger(url string) *Tab {
	b.t.Helper()
	return b.open(url, chromedp.WithNewBrowserContext())
}

func (b *Browser) open(url string, options ...chromedp.ContextOption) *Tab {
	b.t.Helper()
	// A tab behind another in one window is not painted, and takes clicks slowly.
	ctx, cancel := chromedp.NewContext(b.ctx, append(options, chromedp.WithNewWindow(true))...)
	tab := &Tab{t: b.t, ctx: ctx}
	messages := chromedp.Console(ctx)
	var reading sync.WaitGroup
	var complaints []string
	reading.Go(func() {
		for message, err := range messages {
			if err == nil && (message.Type == chromedp.ConsoleError || message.IsException()) {
				complaints = append(complaints, message.Text+" at "+message.URL)
			}
		}
	})
	b.t.Cleanup(func() {
		if b.t.Failed() {
			tab.logPage()
		}
		cancel()
		reading.Wait()
		for _, complaint := range complaints {
			if !slices.ContainsFunc(tab.expected, func(text string) bool { return strings.Contains(complaint, text) }) {
				b.t.Error("in the console: ", complaint)
			}
		}
	})
	tab.Show(Desktop, false)
	tab.Go(url)
	return tab
}
