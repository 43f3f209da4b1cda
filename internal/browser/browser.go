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
	"github.com/moonhall/moonhall/net/shot/chromium"
)

// Browser is a Chromium with a new profile.
type Browser struct {
	t   testing.TB
	ctx context.Context
}

// Program finds the browser that moonhall shot would. Under -short it skips the test.
func Program(t testing.TB) string {
	t.Helper()
	if testing.Short() {
		t.Skip("a browser is too slow for -short")
	}
	program, err := chromium.Find()
	if err != nil {
		need.Absent(t, err.Error())
	}
	return program
}

// Start opens a browser that closes with the test. It prefers Chromium's headless
// shell, which takes half the CPU.
func Start(t testing.TB) *Browser {
	t.Helper()
	return start(t, Program(t))
}

// StartWhole is Start for what the shell lacks, such as notifications, and for timing.
func StartWhole(t testing.TB) *Browser {
	t.Helper()
	Program(t)
	return start(t, need.Program(t, "chromium", "chromium-browser", "google-chrome"))
}

func start(t testing.TB, program string) *Browser {
	t.Helper()
	ctx, stop, err := chromium.Start(context.Background(), program)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(stop)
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
