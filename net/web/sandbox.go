package web

import (
	"bytes"
	"io"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"golang.org/x/net/html"
)

// SandboxHandler serves the files that a game's own page may load. It must be mounted
// two folders below the hall, to which its root leads back.
func SandboxHandler(folders Folders) http.Handler {
	mux := http.NewServeMux()
	// A sandboxed page sends no referrer, so the query says where the player comes from.
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		redirectTo(strings.TrimSuffix("../../?from=game&"+r.URL.RawQuery, "&"))(w, r)
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) { serveEmbedded(w, r, r.URL.Path[1:]) })
	games := gameFiles{folders}
	mux.HandleFunc("GET /games/{game}/assets/{file...}", games.serveAsset)
	mux.HandleFunc("GET /games/{game}/client/{file...}", games.serveClient)
	mux.HandleFunc("GET /games/{game}/client", redirectTo("client/"))
	return gzhttp.GzipHandler(mux)
}

// opensPage tells a browser that opens a game's page from a script that fetches the file.
func opensPage(r *http.Request, name string) bool {
	return strings.HasPrefix(name, "client/") && slices.Contains([]string{".html", ".htm"}, strings.ToLower(path.Ext(name))) &&
		strings.Contains(r.Header.Get("Accept"), "text/html")
}

// rootOf is the relative path from a request's folder to its handler's root.
func rootOf(r *http.Request) string {
	return strings.Repeat("../", strings.Count(r.URL.EscapedPath(), "/")-1)
}

// withPrelude has a page run page/sandbox.js before its own scripts. The tag follows
// the doctype, since a browser ignores a doctype that comes after an element.
func withPrelude(page io.Reader, root string) (io.ReadSeeker, error) {
	content, err := io.ReadAll(page)
	content = bytes.TrimPrefix(content, []byte("\uFEFF"))
	at := 0
	for tokens := html.NewTokenizer(bytes.NewReader(content)); ; {
		kind := tokens.Next()
		blank := kind == html.TextToken && len(bytes.TrimSpace(tokens.Raw())) == 0
		if kind != html.DoctypeToken && kind != html.CommentToken && !blank {
			break
		}
		at += len(tokens.Raw())
	}
	tag := `<script src="` + root + `page/sandbox.js"></script>`
	return bytes.NewReader(slices.Concat(content[:at], []byte(tag), content[at:])), err
}
