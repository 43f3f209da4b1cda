package lang

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Code returns the usual spelling of a language's code, such as "zh" or "pt-BR", or "" if it is none.
func Code(spelt string) string {
	tag, err := language.Parse(spelt)
	if base, _, _ := tag.Raw(); err != nil || base == (language.Base{}) {
		return ""
	}
	return tag.String()
}

// Offer is some languages to choose from. It is safe for concurrent use.
type Offer struct {
	codes []string
	// ordinary holds those that may stand in for another, in the matcher's order.
	ordinary []string
	matcher  language.Matcher
}

// NewOffer offers some codes. One with a variant or an extension, such as en-x-pirate, is only for those who name it.
func NewOffer(codes []string) Offer {
	offer, tags := Offer{codes: codes}, []language.Tag{}
	for _, code := range codes {
		if tag := language.Make(code); len(tag.Variants()) == 0 && len(tag.Extensions()) == 0 {
			offer.ordinary, tags = append(offer.ordinary, code), append(tags, tag)
		}
	}
	if len(tags) > 0 {
		offer.matcher = language.NewMatcher(tags)
	}
	return offer
}

// match returns the best on offer for one code, or "", and whether that is a form of the same language.
func (o Offer) match(code string) (found string, same bool) {
	if slices.Contains(o.codes, code) {
		return code, true
	}
	if code == "" || o.matcher == nil {
		return "", false
	}
	_, index, confidence := o.matcher.Match(language.Make(code))
	if confidence == language.No {
		return "", false
	}
	return o.ordinary[index], confidence == language.Exact || base(o.ordinary[index]) == base(code)
}

// Nearest returns code if it is on offer, or else the nearest form of its language, or "".
func (o Offer) Nearest(code string) string {
	if found, same := o.match(code); same {
		return found
	}
	return ""
}

const maxWishBytes = 256

// Choose returns the code on offer that best suits a list such as "zh-CN,zh;q=0.9,en". English counts as
// on offer. Another language that its readers often know, as Danes do Norwegian, comes after all that are listed.
func (o Offer) Choose(wishes string) string {
	related := English
	for wish := range strings.SplitSeq(wishes[:min(len(wishes), maxWishBytes)], ",") {
		wish, _, _ = strings.Cut(wish, ";") // clients list the best first
		wish = Code(strings.TrimSpace(wish))
		switch found, same := o.match(wish); {
		case same:
			return found
		case base(wish) == English:
			return English
		case found != "" && related == English:
			related = found
		}
	}
	return related
}

func base(code string) string {
	first, _, _ := strings.Cut(code, "-")
	return first
}
