package web

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/moonhall/moonhall/scripts/bundle"
)

const (
	// An asset that is opened by itself, such as an SVG, runs no script.
	assetPolicy  = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox"
	clientPolicy = "default-src 'self' 'unsafe-inline' 'wasm-unsafe-eval' data: blob:; frame-ancestors 'self'"
	clientIndex  = "index.html"
)

// gameFiles serves the assets/ and client/ folders of games.
type gameFiles struct{ folders Folders }

func (g gameFiles) serveAsset(w http.ResponseWriter, r *http.Request) {
	g.serve(w, r, "assets/"+r.PathValue("file"), assetPolicy)
}

func (g gameFiles) serveClient(w http.ResponseWriter, r *http.Request) {
	name := "client/" + r.PathValue("file")
	if strings.HasSuffix(name, "/") {
		name += clientIndex
	}
	g.serve(w, r, name, clientPolicy)
}

// describePage tells the hall whether to hand a game over to a page of its own.
func (g gameFiles) describePage(w http.ResponseWriter, r *http.Request) {
	err := g.folders.UseFolder(r.PathValue("game"), func(folder fs.FS) error {
		_, err := statPublic(folder, "client/"+clientIndex)
		return err
	})
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(map[string]bool{"own": err == nil}) // fails only if the client has gone
}

func (g gameFiles) serve(w http.ResponseWriter, r *http.Request, name, policy string) {
	err := g.folders.UseFolder(r.PathValue("game"), func(folder fs.FS) error {
		info, err := statPublic(folder, name)
		if err != nil {
			return err
		}
		file, err := folder.Open(name)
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
			whole, err := fs.ReadFile(folder, name)
			if err != nil {
				return err
			}
			tag = contentTag(whole)
		}
		setHeaders(w, policy, tag)
		http.ServeContent(w, r, name, time.Time{}, content)
		return nil
	})
	if err != nil {
		http.NotFound(w, r)
	}
}

// statPublic finds a file that anyone may read: a plain one that is not Lua, not
// hidden, and not reached through a link, which could lead to the rules.
func statPublic(folder fs.FS, name string) (info fs.FileInfo, err error) {
	// Backups such as game.lua~ are rules too. Windows reads \ and : as more than a name.
	if !fs.ValidPath(name) || strings.Contains(strings.ToLower(path.Base(name)), ".lua") || strings.ContainsAny(name, `\:`) {
		return nil, fs.ErrNotExist
	}
	reached := ""
	for part := range strings.SplitSeq(name, "/") {
		reached = path.Join(reached, part)
		if info, err = fs.Lstat(folder, reached); err != nil || bundle.Ignored(part) || info.Mode()&fs.ModeSymlink != 0 {
			return nil, fs.ErrNotExist
		}
	}
	if !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	return info, nil
}
