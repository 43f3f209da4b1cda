package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

func TestFourSeatsHoldTheirTilesAndAHandKeepsToOneLine(t *testing.T) {
	tab := playLayout(t, "tiles")
	tab.Await("[data-ask=discard]", "")
	tab.InspectTable("tiles", false)
	tab.Show(browser.SmallPhone, false)
	for _, seat := range []string{`[data-seat="1"]`, `[data-seat="2"]`, `[data-seat="3"]`, `[data-seat="4"]`} {
		if place, sixth := boxOf(tab, seat), boxOf(tab, seat+" [aria-label=Discards] .card:nth-child(6)"); !place.holds(sixth) {
			t.Errorf("%s is at %+v, and its sixth discard at %+v", seat, place, sixth)
		}
	}
	if last, drawn := boxOf(tab, "[aria-label=Hand] .card:last-child"), boxOf(tab, "[aria-label=Drawn] .card"); drawn.Left < last.Right || drawn.Top >= last.Bottom {
		t.Errorf("the hand ends at %+v, and the drawn tile is at %+v", last, drawn)
	}

	browser.Eval[bool](tab, `document.adoptedStyleSheets = [new CSSStyleSheet()], document.adoptedStyleSheets[0].replaceSync(
		".seat [aria-label=Discards], .seat .wordless, .plate { visibility: hidden } .left .of-backs, .right .of-backs { position: fixed; top: 50%; left: 0 }"), true`)
	if flaws := tab.Flaws(); !slices.ContainsFunc(flaws, func(flaw string) bool { return strings.HasPrefix(flaw, "covered in widgets.1.front.1") }) {
		t.Errorf("with one seat's backs on another's, found %q", flaws)
	}
}

func TestPicturesStayWholeAndSeatsAndCardsFillTheirAreas(t *testing.T) {
	tab := playLayout(t, "gallery")
	tab.Await("[data-ask=bid]", "")
	tab.InspectTable("gallery", false)
	equal(t, "the columns of seats in a tall area", distinct(tab, ".seat", "left"), 1)
	if lot, next := boxOf(tab, "[aria-label=Lot] .card"), boxOf(tab, "[aria-label=Next] .card"); lot.Width < 300 || lot.Width < 2*next.Width {
		t.Errorf("the large card is %v pixels wide, and the small one %v", lot.Width, next.Width)
	}
	if first, second := boxOf(tab, "[aria-label=Fan] .card"), boxOf(tab, "[aria-label=Fan] .card + .card"); second.Left < first.Right {
		t.Errorf("a picture at %+v lies under one at %+v", first, second)
	}
}

func TestALensHidesNoTextAndComesOnlyWhereDetailsAreLeftOut(t *testing.T) {
	tab := playLayout(t, "lenses")
	tab.Await("[data-ask=build]", "")
	tab.InspectTable("lenses", false)
	for selector, want := range map[string]int{"Short] .detail": 1, "Short] .lens": 0, "Mixed] .detail": 0, "Mixed] .lens:not(.tucked)": 2} {
		equal(t, selector, browser.Eval[int](tab, `[...document.querySelectorAll("[aria-label=`+selector+`")].filter((each) => each.checkVisibility()).length`), want)
	}
	equal(t, "what cannot be read", browser.Eval[string](tab, unreadable), "")
}
