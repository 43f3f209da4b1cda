// Package chromium finds and starts an installed Chrome, Chromium or Edge.
package chromium

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/chromedp/chromedp"
)

// ErrNone says that no such browser is installed.
var ErrNone = errors.New("found no Chrome, Chromium or Edge")

// Find returns the path of a browser.
func Find() (string, error) {
	for _, program := range programs(runtime.GOOS, os.Getenv) {
		if path, err := exec.LookPath(program); err == nil {
			return path, nil
		}
	}
	return "", ErrNone
}

// programs lists the names and places of browsers on a system, the quickest first.
func programs(system string, env func(string) string) []string {
	list := []string{
		"chromium-headless-shell", "chrome-headless-shell", "google-chrome", "google-chrome-stable",
		"chromium", "chromium-browser", "chrome", "microsoft-edge", "microsoft-edge-stable", "msedge",
	}
	switch system {
	case "darwin":
		for _, folder := range []string{"/Applications", env("HOME") + "/Applications"} {
			for _, name := range []string{"Google Chrome", "Chromium", "Microsoft Edge"} {
				list = append(list, fmt.Sprintf("%s/%s.app/Contents/MacOS/%[2]s", folder, name))
			}
		}
	case "windows":
		for _, program := range []string{`Google\Chrome\Application\chrome.exe`, `Chromium\Application\chrome.exe`, `Microsoft\Edge\Application\msedge.exe`} {
			for _, variable := range []string{"ProgramFiles", "ProgramFiles(x86)", "LocalAppData"} {
				if folder := env(variable); folder != "" {
					list = append(list, folder+`\`+program)
				}
			}
		}
	}
	return list
}

// Start runs a headless browser with a new profile, which can reach only 127.0.0.1. Its sandbox is on,
// except under root, where Chromium refuses to start with one. stop ends the browser.
func Start(parent context.Context, program string) (browser context.Context, stop func(), err error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program), chromedp.Flag("no-sandbox", os.Getuid() == 0),
		chromedp.DisableGPU, chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	allocator, kill := chromedp.NewExecAllocator(parent, options...)
	browser, cancel := chromedp.NewContext(allocator)
	stop = func() {
		cancel()
		kill()
	}
	if err := chromedp.Do(browser); err != nil {
		stop()
		return nil, nil, fmt.Errorf("cannot start %s: %w", program, err)
	}
	return browser, stop, nil
}
