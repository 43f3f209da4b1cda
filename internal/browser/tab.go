package browser

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/moonhall/moonhall/internal/halltest"
)

// Tab is one page. Its methods find an element by a CSS selector and, unless it is
// "", a text that the element holds or has as its label; they wait for it to appear.
type Tab struct {
	t        testing.TB
	ctx      context.Context
	expected []string
	pressed  press
	timed    bool
}

// Expect allows console errors that hold a text.
func (tab *Tab) Expect(text string) { tab.expected = append(tab.expected, text) }

// Do runs actions of chromedp.
func (tab *Tab) Do(actions ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, halltest.Patience)
	defer cancel()
	if err := chromedp.Do(ctx, actions...); err != nil {
		tab.t.Fatal(err)
	}
}

// Go loads a URL.
func (tab *Tab) Go(url string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(url))
}

// Reload loads the page again.
func (tab *Tab) Reload() {
	tab.t.Helper()
	tab.Do(chromedp.Reload())
}

// Leave runs a statement that may replace the page, which takes the reply with it.
func (tab *Tab) Leave(statement string) {
	tab.t.Helper()
	_, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool](statement+", true"))
	if err != nil && !strings.Contains(err.Error(), "navigated or closed") {
		tab.t.Fatalf("%s: %v", statement, err)
	}
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](tab *Tab, expression string) T {
	tab.t.Helper()
	value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	if err != nil {
		tab.t.Fatalf("%s: %v", expression, err)
	}
	return value
}

// await returns the first value of an expression that is not null.
func await[T any](tab *Tab, what, expression string) T {
	tab.t.Helper()
	// Each look costs the page about a millisecond, so a long wait looks less often.
	for began := time.Now(); ; time.Sleep(min(15*time.Millisecond+time.Since(began)/8, 100*time.Millisecond)) {
		// It fails while the page is being replaced.
		value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[[]T](fmt.Sprintf("[%s].filter((value) => value != null)", expression)))
		if err == nil && len(value) > 0 {
			return value[0]
		}
		if time.Since(began) > halltest.Patience {
			tab.t.Fatalf("waited in vain for %s (%v)", what, err)
		}
	}
}

func (tab *Tab) logPage() {
	ctx, cancel := context.WithTimeout(tab.ctx, 5*time.Second)
	defer cancel()
	if text, err := chromedp.Run(ctx, chromedp.Evaluate[string](`(document.querySelector("dialog[open]") ? "(under a dialog)\n" : "") + document.body.innerText`)); err == nil {
		tab.t.Log("the page says:\n", text)
	}
}

// find looks only in the open dialog if there is one, as a person must.
func find(selector, text string) string {
	arguments, _ := json.Marshal([]string{selector, text})
	return fmt.Sprintf(`(([selector, text]) => [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)]
		.find((element) => element.checkVisibility() && (element.textContent.includes(text) || element.ariaLabel?.includes(text))))(%s)`, arguments)
}

// Has says whether an element is there now.
func (tab *Tab) Has(selector, text string) bool {
	tab.t.Helper()
	return Eval[bool](tab, "!!"+find(selector, text))
}

// Await waits for an element, and returns its text.
func (tab *Tab) Await(selector, text string) string {
	tab.t.Helper()
	return await[string](tab, selector+" "+text, "((element) => element?.innerText ?? element?.textContent)("+find(selector, text)+")")
}

// AwaitGone waits until there is no such element.
func (tab *Tab) AwaitGone(selector, text string) {
	tab.t.Helper()
	await[bool](tab, "the end of "+selector+" "+text, "!"+find(selector, text)+" || null")
}

// Read returns a property of an element, such as "value" or "dataset.id".
func (tab *Tab) Read(selector, property string) string {
	tab.t.Helper()
	return await[string](tab, selector, find(selector, "")+"?."+property)
}

// Point scrolls to an element, and returns its middle once it is enabled, nothing covers it, and it holds still.
func (tab *Tab) Point(selector, text string) (x, y float64) {
	tab.t.Helper()
	x, y = tab.glimpse(selector, text)
	for deadline := time.Now().Add(halltest.Patience); time.Now().Before(deadline); {
		tab.letFit()
		lastX, lastY := x, y
		x, y = tab.glimpse(selector, text)
		if x == lastX && y == lastY {
			return x, y
		}
	}
	tab.t.Fatalf("%s %s does not hold still", selector, text)
	return 0, 0
}

// glimpse is Point for an element that may yet move.
func (tab *Tab) glimpse(selector, text string) (x, y float64) {
	tab.t.Helper()
	point := await[[2]float64](tab, "a chance to click "+selector+" "+text, `((element) => {
		if (!element || element.disabled) return null;
		for (const block of ["nearest", "center", "start"]) {
			element.scrollIntoView({ block, inline: "nearest" });
			const { x, y, width, height } = element.getBoundingClientRect();
			const middle = [x + width / 2, y + height / 2];
			if (element.contains(document.elementFromPoint(...middle))) return middle;
		}
	})(`+find(selector, text)+`)`)
	return point[0], point[1]
}

// guardClick swallows the next click unless it is on an element. Then window.missed says if it did.
const guardClick = `((element) => {
	let missed = false;
	const guard = (event) => {
		missed = !element?.contains(event.target);
		if (missed) event.preventDefault(), event.stopPropagation();
	};
	addEventListener("click", guard, { capture: true, once: true });
	window.missed = () => (removeEventListener("click", guard, true), missed);
	return true;
})`

// Click presses the mouse on an element, and aims again if it moved meanwhile.
func (tab *Tab) Click(selector, text string) {
	tab.t.Helper()
	for range 10 {
		x, y := tab.aim(tab.glimpse, selector, text)
		Eval[bool](tab, guardClick+"("+find(selector, text)+")")
		tab.ClickAt(x, y)
		if !await[bool](tab, "the page after a click", "!!window.missed?.()") {
			return
		}
	}
	tab.t.Fatalf("%s %s does not hold still", selector, text)
}

// Press clicks the button or link with a text.
func (tab *Tab) Press(text string) {
	tab.t.Helper()
	tab.Click("button, a", text)
}

// Type replaces what an input holds. A "\r" is the Enter key.
func (tab *Tab) Type(selector, keys string) {
	tab.t.Helper()
	await[bool](tab, selector, `((input) => input && (input.focus(), input.select?.(), true))(`+find(selector, "")+`)`)
	tab.Keys(keys)
}

// Keys types wherever the focus is.
func (tab *Tab) Keys(keys string) {
	tab.t.Helper()
	tab.Do(chromedp.KeyEvent(keys))
}
