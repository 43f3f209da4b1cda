package browser

import (
	"math"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// press is where and when a tab was last clicked or tapped.
type press struct {
	x, y float64
	at   time.Time
}

// The table takes two presses that are closer than this for one double tap.
const doubleTapTime, doubleTapPixels = 420 * time.Millisecond, 40

// The table drops a press on an ask that has only just opened. So that tests need not
// wait each time, a press says that it is made this much later than it is.
const lookingTime = time.Second

func stampAfter(delay time.Duration) input.TimeSinceEpoch {
	return input.TimeSinceEpoch(float64(time.Now().Add(delay).UnixMicro()) / 1e6)
}

func stamped(at input.TimeSinceEpoch) chromedp.MouseOption {
	return func(p *input.DispatchMouseEventParams) { p.Timestamp = at }
}

// ClickAt presses the mouse on a point of the window.
func (tab *Tab) ClickAt(x, y float64) {
	tab.t.Helper()
	tab.Do(chromedp.MouseClickXY(x, y, stamped(stampAfter(lookingTime))))
	tab.pressed = press{x, y, time.Now()}
}

// ClickUnseen presses an element that change brings up. The events say that they came before it.
func (tab *Tab) ClickUnseen(selector, text string, change func()) {
	tab.t.Helper()
	before := stampAfter(0)
	change()
	x, y := tab.Point(selector, text)
	tab.Do(chromedp.MouseClickXY(x, y, stamped(before)))
}

// aim is point, but first lets enough time pass that a press there is one of its own.
func (tab *Tab) aim(point func(selector, text string) (x, y float64), selector, text string) (x, y float64) {
	tab.t.Helper()
	x, y = point(selector, text)
	if left := doubleTapTime - time.Since(tab.pressed.at); left > 0 && math.Hypot(x-tab.pressed.x, y-tab.pressed.y) < doubleTapPixels {
		time.Sleep(left)
		return point(selector, text)
	}
	return x, y
}

// Tap touches an element with a finger.
func (tab *Tab) Tap(selector, text string) {
	tab.t.Helper()
	tab.TapAt(tab.aim(tab.Point, selector, text))
}

// TapAt touches a point of the window with a finger.
func (tab *Tab) TapAt(x, y float64) {
	tab.t.Helper()
	tab.Touch(Down, [2]float64{x, y})
	tab.Touch(Up)
	tab.pressed = press{x, y, time.Now()}
}

// DoubleClick presses one place twice. The events say that they are gap apart, however
// long between takes, which may wait for the page to change.
func (tab *Tab) DoubleClick(selector, text string, gap time.Duration, between func()) {
	tab.t.Helper()
	x, y := tab.aim(tab.Point, selector, text)
	first, stamp := time.Now(), stampAfter(lookingTime)
	tab.Do(chromedp.MouseClickXY(x, y, stamped(stamp)))
	between()
	time.Sleep(gap - time.Since(first))
	tab.Do(chromedp.MouseClickXY(x, y, stamped(stamp+input.TimeSinceEpoch(gap.Seconds()))))
	tab.pressed = press{x, y, time.Now()}
}

const dragSteps = 4

// Drag moves one element onto another with the mouse.
func (tab *Tab) Drag(from, to string) {
	tab.t.Helper()
	types := [...]input.DispatchMouseEventType{chromedp.MousePressed, chromedp.MouseMoved, chromedp.MouseReleased}
	tab.drag(from, to, func(phase int, x, y float64) {
		tab.Do(chromedp.MouseEvent(types[phase], x, y, chromedp.ButtonLeft, chromedp.ClickCount(1), stamped(stampAfter(lookingTime))))
	})
}

// Swipe is Drag with a finger.
func (tab *Tab) Swipe(from, to string) {
	tab.t.Helper()
	tab.drag(from, to, func(phase int, x, y float64) { tab.Touch(phase, [2]float64{x, y}) })
}

// Flick drags a finger and lifts it at speed. The events say so, however long they take to send.
func (tab *Tab) Flick(from, to [2]float64) {
	tab.t.Helper()
	const frame = 10 * time.Millisecond
	start := stampAfter(lookingTime - (dragSteps+1)*frame)
	at := func(step float64) input.TimeSinceEpoch { return start + input.TimeSinceEpoch(step*frame.Seconds()) }
	tab.touch(Down, start, from)
	for step := 1.0; step <= dragSteps; step++ {
		tab.touch(Moved, at(step), [2]float64{from[0] + (to[0]-from[0])*step/dragSteps, from[1] + (to[1]-from[1])*step/dragSteps})
	}
	tab.touch(Up, at(dragSteps+1))
}

// The phases of a gesture.
const (
	Down = iota
	Moved
	Up
)

// Touch puts fingers down at some points of the window, moves them there, or lifts them all.
func (tab *Tab) Touch(phase int, points ...[2]float64) {
	tab.t.Helper()
	tab.touch(phase, stampAfter(lookingTime), points...)
}

func (tab *Tab) touch(phase int, at input.TimeSinceEpoch, points ...[2]float64) {
	tab.t.Helper()
	types := [...]input.DispatchTouchEventType{input.DispatchTouchEventTypeTouchStart, input.DispatchTouchEventTypeTouchMove, input.DispatchTouchEventTypeTouchEnd}
	event := input.DispatchTouchEventParams{Type: types[phase], TouchPoints: []*input.TouchPoint{}, Timestamp: at}
	for finger, point := range points {
		if phase != Up {
			event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: point[0], Y: point[1], ID: new(float64(finger))})
		}
	}
	if _, err := chromedp.Call(tab.ctx, input.DispatchTouchEvent, event); err != nil {
		tab.t.Fatal(err)
	}
}

func (tab *Tab) drag(from, to string, send func(phase int, x, y float64)) {
	tab.t.Helper()
	tab.Point(to, "")
	fromX, fromY := tab.Point(from, "")
	toX, toY := tab.Point(to, "")
	send(Down, fromX, fromY)
	for step := 1.0; step <= dragSteps; step++ {
		send(Moved, fromX+(toX-fromX)*step/dragSteps, fromY+(toY-fromY)*step/dragSteps)
	}
	send(Up, toX, toY)
}
