package shot

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/scripts/game"
)

//go:embed puppet.js
var puppet string

// patience is for one thing that is asked of the browser.
const patience = time.Minute

// lastWords is how long a browser that is late gets to say why.
const lastWords = 5 * time.Second

// tab is the page on one screen, in one language.
type tab struct {
	ctx      context.Context
	patience time.Duration
}

// openTab makes one that closes with its browser.
func openTab(browser context.Context, url string, size Size, patience time.Duration) (*tab, error) {
	// A tab behind another in one window is not painted.
	ctx, cancel := chromedp.NewContext(browser, chromedp.WithNewWindow(true))
	context.AfterFunc(browser, cancel)
	if err := chromedp.Do(ctx, chromedp.EmulateViewport(size.Width, size.Height)); err != nil {
		return nil, err
	}
	_, stilling := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{
		{Name: "prefers-color-scheme", Value: "light"}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}})
	_, scripting := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: puppet})
	loading, stop := context.WithTimeout(ctx, patience)
	defer stop()
	t := &tab{ctx, patience}
	err := errors.Join(stilling, scripting, chromedp.Do(loading, chromedp.Navigate(url)))
	if err == nil {
		_, err = chromedp.Run(loading, chromedp.Evaluate[bool]("puppet.loaded()", chromedp.EvalAwaitPromise))
	}
	if err != nil {
		return nil, fmt.Errorf("the page did not load: %w", t.explain(err))
	}
	return t, nil
}

// explain puts a timeout into words, with the error that the page last had.
func (t *tab) explain(err error) error {
	if !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	ctx, cancel := context.WithTimeout(t.ctx, lastWords)
	defer cancel()
	said, err := chromedp.Run(ctx, chromedp.Evaluate[string]("puppet.trouble()"))
	switch {
	case err != nil:
		said = "it does not answer, so the computer may be too busy"
	case said == "":
		said = "it reports no error, so the computer may be too busy"
	default:
		said = "it reports: " + said
	}
	return fmt.Errorf("the browser took more than %g seconds; %s", t.patience.Seconds(), said)
}

func run[T any](t *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(t.ctx, t.patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	return result, t.explain(err)
}

// show puts a moment on the table. With hidden, its views include what is in folds and tabs.
func (t *tab) show(info game.Info, m Moment, hidden bool) error {
	told, err := json.Marshal(map[string]any{"game": info, "room": m.room, "seat": m.seat, "step": m.step, "hidden": hidden})
	if err != nil {
		return err
	}
	quoted, _ := json.Marshal(string(told)) // as a literal, "__proto__" would be no key
	_, err = run(t, chromedp.Evaluate[bool](fmt.Sprintf("puppet.show(JSON.parse(%s))", quoted), chromedp.EvalAwaitPromise))
	return err
}

// view is the table as it first is, or after some taps.
type view struct {
	Name  string `json:"name"`
	Flaws []flaw `json:"flaws"`
}

type flaw struct {
	Kind   string `json:"kind"`
	Detail string `json:"detail"`
	Widget string `json:"widget"`
}

// next brings up the next view of the moment. It is nil after the last.
func (t *tab) next() (*view, error) {
	views, err := run(t, chromedp.Evaluate[[]*view]("puppet.next()", chromedp.EvalAwaitPromise))
	if len(views) == 0 {
		return nil, err
	}
	return views[0], err
}

func (t *tab) photograph() ([]byte, error) { return run(t, chromedp.CaptureScreenshot()) }
