// Package web is the page on which every game is played, the JavaScript SDK that
// it is built on, and the files that games bring for browsers.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed page sdk/*.js sdk/*.d.ts worker/*.js
var embedded embed.FS

const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
	"manifest-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

// Folders lends out the folder of a game. It holds the rules too, which must
// never be served.
type Folders interface {
	UseFolder(gameID string, use func(folder fs.FS) error) error
	// OpenKept finds a file in a snapshot, or gives fs.ErrNotExist.
	OpenKept(snapshotID, name string) (io.ReadSeeker, error)
}

// Handler serves every path that is not the API's. The page uses no
// absolute path, so it works under any prefix. sandboxPath leads to the SandboxHandler.
func Handler(folders Folders, sandboxPath string, look Look) http.Handler {
	mux := http.NewServeMux()
	look.route(mux)
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { serveEmbedded(w, r, r.URL.Path[1:]) })
	for _, entry := range []string{"page/main.js", "page/styles/page.css"} {
		mux.HandleFunc("GET /"+entry, serveJoined(entry))
	}
	// A service worker serves only the folder that it lies in.
	mux.HandleFunc("GET /worker.js", func(w http.ResponseWriter, r *http.Request) { serveEmbedded(w, r, "worker/worker.js") })
	mux.HandleFunc("GET /frame.html", serveFrame)
	mux.HandleFunc("GET /sdk/moonhall.tgz", serveSDKPackage)
	mux.HandleFunc("GET /admin", redirectTo("./#/admin"))
	mux.HandleFunc("GET /join", redirectTo("./#/join"))

	games := gameFiles{folders}
	mux.HandleFunc("GET /games/{game}/assets/{file...}", games.serveAsset)
	mux.HandleFunc("GET /games/{game}/client/{file...}", games.serveOutsideSandbox(sandboxPath))
	mux.HandleFunc("GET /games/{game}/client", redirectTo("client/"))
	mux.HandleFunc("GET /games/{game}/page.json", games.describePage)
	return gzhttp.GzipHandler(mux)
}

// redirectTo keeps the location relative, which http.Redirect does not.
func redirectTo(location string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Location", location)
		w.WriteHeader(http.StatusFound)
	}
}

func serveEmbedded(w http.ResponseWriter, r *http.Request, name string) {
	content, err := embedded.ReadFile(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	serveBytes(w, r, name, content)
}

func serveBytes(w http.ResponseWriter, r *http.Request, name string, content []byte) {
	setHeaders(w, pagePolicy, contentTag(content))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}

func contentTag(content []byte) string { return fmt.Sprintf(`"%.12x"`, sha256.Sum256(content)) }

// setHeaders has browsers ask each time whether a file has changed, so that a
// deploy or an edit shows at the next load.
func setHeaders(w http.ResponseWriter, policy, tag string) {
	header := w.Header()
	header.Set("Content-Security-Policy", policy)
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-cache")
	header.Set("ETag", tag)
}
