package web

import (
	"bytes"
	_ "embed"
	"net/http"
	"time"
)

// framePolicy also binds a custom widget's page, which lies in a frame within this one. A page's
// own policy cannot keep it from going to another address, but that of the frame round it does.
const framePolicy = frameSources + "; frame-ancestors 'self'; sandbox allow-scripts"

// frameSources is the part of it that a page can state for itself.
const frameSources = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; " +
	"img-src data: blob:; media-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'"

//go:embed page/frame.js
var frameScript string

func framePage(head string) []byte {
	return []byte(`<!doctype html><meta charset="utf-8">` + head + `<body><script>` + frameScript + `</script>`)
}

func serveFrame(w http.ResponseWriter, r *http.Request) {
	page := framePage("")
	setHeaders(w, framePolicy, contentTag(append([]byte(framePolicy), page...)))
	http.ServeContent(w, r, "frame.html", time.Time{}, bytes.NewReader(page))
}
