package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/moonhall/moonhall/engine/snapshot"
	"github.com/moonhall/moonhall/scripts/bundle"
)

const (
	// An asset that is opened by itself, such as an SVG, runs no script.
	assetPolicy = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
	// Without allow-same-origin, a game's page cannot reach the hall's storage, windows or worker.
	clientPolicy = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; sandbox allow-scripts allow-forms allow-modals " +
		"allow-downloads allow-pointer-lock allow-orientation-lock allow-popups allow-popups-to-escape-sandbox"
	clientIndex = "index.html"
)

// gameFiles serves the assets/ and client/ folders of games: as they are now under
// a game's id, and as a game began with them under its room's folder.
type gameFiles struct{ folders Folders }

func (g gameFiles) serveAsset(w http.ResponseWriter, r *http.Request) {
	g.serve(w, r, "assets/"+r.PathValue("file"), assetPolicy)
}

func clientFile(r *http.Request) string {
	name := "client/" + r.PathValue("file")
	if strings.HasSuffix(name, "/") {
		name += clientIndex
	}
	return name
}

func (g gameFiles) serveClient(w http.ResponseWriter, r *http.Request) {
	g.serve(w, r, clientFile(r), clientPolicy)
}

// serveOutsideSandbox sends a page on to the sandbox's path, where its requests are admitted.
func (g gameFiles) serveOutsideSandbox(sandboxPath string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if opensPage(r, clientFile(r)) {
			redirectTo(rootOf(r)+sandboxPath+r.URL.RequestURI()[1:])(w, r)
			return
		}
		g.serveClient(w, r)
	}
}

func serveContent(w http.ResponseWriter, r *http.Request, name string, content io.ReadSeeker) {
	w.Header().Add("Vary", "Accept")
	if opensPage(r, name) {
		w.Header().Set("ETag", `"page-`+w.Header().Get("ETag")[1:])
		var err error
		content, err = withPrelude(content, rootOf(r))
		if err != nil {
			w.Header().Set("Cache-Control", "no-store")
			http.Error(w, "the server cannot read that page; try again", http.StatusServiceUnavailable)
			return
		}
	}
	http.ServeContent(w, r, name, time.Time{}, content)
}

// describePage tells the hall whether to hand a game over to a page of its own.
func (g gameFiles) describePage(w http.ResponseWriter, r *http.Request) {
	var err error
	if id := snapshot.IDOf(r.PathValue("game")); id != "" {
		_, err = g.folders.OpenKept(id, "client/"+clientIndex)
	} else {
		err = g.folders.UseFolder(r.PathValue("game"), func(folder fs.FS) error {
			_, _, err := bundle.FindPublic(folder, "client/"+clientIndex)
			return err
		})
	}
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(map[string]bool{"own": err == nil}) // fails only if the client has gone
}

func (g gameFiles) serve(w http.ResponseWriter, r *http.Request, name, policy string) {
	id := snapshot.IDOf(r.PathValue("game"))
	if id == "" {
		g.serveCurrent(w, r, name, policy)
		return
	}
	switch content, err := g.folders.OpenKept(id, name); {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, "the server cannot read its store; try again", http.StatusServiceUnavailable)
	default:
		setHeaders(w, policy, `"`+id+`"`)
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		serveContent(w, r, name, content)
	}
}

func (g gameFiles) serveCurrent(w http.ResponseWriter, r *http.Request, name, policy string) {
	err := g.folders.UseFolder(r.PathValue("game"), func(folder fs.FS) error {
		path, info, err := bundle.FindPublic(folder, name)
		if err != nil {
			return err
		}
		file, err := folder.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		content, seekable := file.(io.ReadSeeker)
		if !seekable {
			return fs.ErrInvalid
		}
		tag := fmt.Sprintf(`"%x-%x"`, info.ModTime().UnixNano(), info.Size())
		if info.ModTime().IsZero() { // an embedded file
			whole, err := fs.ReadFile(folder, path)
			if err != nil {
				return err
			}
			tag = contentTag(whole)
		}
		setHeaders(w, policy, tag)
		serveContent(w, r, name, content)
		return nil
	})
	if err != nil {
		http.NotFound(w, r)
	}
}
