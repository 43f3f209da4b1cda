package server

import (
	"cmp"
	"net/url"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/net/qr"
	"github.com/moonhall/moonhall/scripts/game"
)

// maxLinkBytes keeps a QR code coarse enough to be scanned from a sofa.
const maxLinkBytes = 256

// invitation says how other devices get into a room. It does not say whether there is such a room.
func (s *Server) invitation(r *request) (any, error) {
	page := cmp.Or(s.settings.SharedURL, r.query("page"))
	link := page + "#/room/" + r.PathValue("id")
	if parsed, err := url.Parse(page); err != nil || parsed.Host == "" || len(link) > maxLinkBytes {
		return nil, &engine.Refusal{Code: game.CodeInvalid, Message: "page must be the address of the page, and not a long one"}
	}
	rows, err := qr.Encode(link)
	return object{"page": page, "link": link, "qr": rows}, err
}
