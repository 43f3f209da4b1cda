package web

import (
	"bytes"
	_ "embed"
	"net/http"
	"time"
)

// framePolicy also binds a custom widget's page, which lies in a frame within this one. A page's
// own policy cannot keep it from going to another address, but that of the frame round it does.
const framePolicy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; style-src 'unsafe-inline'; " +
	"img-src data: blob:; media-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'; sandbox allow-scripts"

//go:embed page/frame.js
var frameScript string

func serveFrame(w http.ResponseWriter, r *http.Request) {
	page := []byte(`<!doctype html><meta charset="utf-8"><body><script>` + frameScript + `</script>`)
	setHeaders(w, framePolicy, contentTag(append([]byte(framePolicy), page...)))
	http.ServeContent(w, r, "frame.html", time.Time{}, bytes.NewReader(page))
}
