package web_test

import (
	"strings"
	"testing"

	"github.com/moonhall/moonhall/internal/browser"
)

// chessTable seats two people at a new game.
func chessTable(t *testing.T, size browser.Size) (white, black *browser.Tab) {
	s := sit(t, "chess")
	s.Press("Create room")
	white, black = s.Tab, enter(s.browser.Stranger(inviteLink(s.Tab)), "Bo")
	black.Press("I am ready")
	white.Press("Start")
	for _, tab := range []*browser.Tab{white, black} {
		tab.Show(size, false)
	}
	return white, black
}

// playToPromotion stops with White to play g7xh8, which mates with a queen.
func playToPromotion(white, black *browser.Tab, move func(tab *browser.Tab, from, to string)) {
	for i, squares := range strings.Fields("h2h4 g7g5 h4g5 g8f6 g5f6 f8g7 f6g7 a7a6") {
		tab := []*browser.Tab{white, black}[i%2]
		tab.Await(named(squares[:2])+"[data-spot=open]", "")
		move(tab, named(squares[:2]), named(squares[2:]))
	}
	white.Await(named("g7")+"[data-spot=open]", "")
}

func awaitMate(white, black *browser.Tab) {
	white.Await(".outcome", "You win!")
	black.Await(".outcome", "Checkmate")
	black.Await(".stage", "5. gxh8=Q#")
	black.Await(named("e8")+`[aria-label*="check"]`, "")
	black.Await(named("h8")+`[aria-label*="White queen"]`, "")
}

func TestLongChessToMateByDraggingOnADesktop(t *testing.T) {
	needFull(t)
	white, black := chessTable(t, browser.Desktop)
	for tab, want := range map[*browser.Tab]bool{white: true, black: false} {
		_, first := tab.Point(named("e1"), "")
		_, last := tab.Point(named("e8"), "")
		equal(t, "whether the first rank is at the bottom", first > last, want)
	}
	playToPromotion(white, black, (*browser.Tab).Drag)

	black.Press("Offer a draw")
	black.Press("Confirm")
	white.Await("button", "Accept the draw")
	white.Inspect("chess-offer")
	white.Drag(named("g7"), named("g8"))
	white.Await(".popup button", "Knight")
	white.Await(".dock .hint", "Choose one")
	white.Click(".dock button", "Back")
	white.AwaitGone(".popup", "")
	white.Drag(named("g7"), named("h8"))
	white.Click(".popup button", "Queen")
	awaitMate(white, black)
	black.Inspect("chess-mate")
}

func TestLongChessToMateByTappingOnAPhone(t *testing.T) {
	needFull(t)
	white, black := chessTable(t, browser.Phone)
	playToPromotion(white, black, func(tab *browser.Tab, from, to string) {
		tab.Tap(from, "")
		tab.Tap(to+"[data-spot=aimed]", "")
	})

	white.Tap(named("g7"), "")
	white.Await(named("h8")+"[data-spot=aimed]", "")
	white.Inspect("chess-held")
	white.Show(browser.Phone, false)
	white.Tap(named("g8"), "")
	white.Await(".popup button", "Knight")
	white.Inspect("chess-promotion")
	white.Show(browser.Phone, false)
	white.Tap(".dock button", "Back")
	white.Tap(named("h8")+"[data-spot=aimed]", "")
	white.Tap(".popup button", "Queen")
	awaitMate(white, black)
}

func TestAResignationStopsTheClockAndEndsTheOffer(t *testing.T) {
	white, black := chessTable(t, tallPhone)
	const clock = `.seat[data-seat="1"] .counter`
	full := strings.TrimSpace(strings.TrimPrefix(white.Await(`.seat[data-seat="2"] .counter`, ""), "Clock"))
	black.Press("Offer a draw")
	black.Press("Confirm")
	white.Await(".seat", "Offers a draw")
	white.AwaitGone(clock, full)
	white.Press("Resign")
	white.Press("Confirm")
	for _, tab := range []*browser.Tab{white, black} {
		tab.Await(".outcome", "Resignation")
		equal(t, "whether the offer is still shown", tab.Has(".seat", "Offers a draw"), false)
		equal(t, "whether the clock runs on, or is full again", tab.Has(clock+" moonhall-countdown", "") || tab.Has(clock, full), false)
	}
}
