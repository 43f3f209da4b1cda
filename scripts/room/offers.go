package room

import (
	"unicode/utf8"

	"github.com/moonhall/moonhall/scripts/form"
)

const maxOfferLength = 40

// openOffer is the first of a seat's actions that is marked as an offer. It is zero if there is none.
type openOffer struct {
	text string
	id   int
}

func readOffer(f form.Form) string {
	offer := f.String("offer")
	if utf8.RuneCountInString(offer) > maxOfferLength {
		f.Fail("has an offer of more than %d characters", maxOfferLength)
	}
	return offer
}

// noteOffers follows a step, so that an action which was only replaced is no new offer.
func (as *actions) noteOffers() {
	if !as.step.offersChanged {
		return
	}
	for _, s := range as.seats {
		if text := as.offerTo(s.Seat); text != s.offer.text {
			as.offersMade++
			s.offer = openOffer{text, as.offersMade}
		}
	}
}

func (as *actions) offerTo(seat int) string {
	for _, a := range as.list {
		if v, _ := variantFor(a.variants, seat); v.offer != "" {
			return v.offer
		}
	}
	return ""
}

// Offers lists, as turns with no deadline, the offers that people may take.
func (r *Room) Offers() []Turn {
	var offers []Turn
	for _, s := range r.seats {
		if s.offer.text != "" && !s.bot && r.state == Playing {
			offers = append(offers, Turn{Seat: s.Seat, ID: s.offer.id, Deadline: Never, Offer: s.offer.text})
		}
	}
	return offers
}
