// Package pack makes a static site that plays one game with no server. The site's engine is cmd/packed.
package pack

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/moonhall/moonhall/net/help"
	"github.com/moonhall/moonhall/net/pack/host"
	"github.com/moonhall/moonhall/net/web"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
)

// Site is the files of a packed game, by their slash paths.
type Site map[string][]byte

// Make packs rules that were loaded from a folder.
func Make(rules *game.Rules, folder fs.FS, readEngine func() (Engine, error)) (Site, error) {
	if err := refuseHostCalls(rules.Bundle); err != nil {
		return nil, err
	}
	engine, err := readEngine()
	if err != nil {
		return nil, err
	}
	site, err := web.PackedFiles()
	if err != nil {
		return nil, err
	}
	site["engine.wasm"], site["engine.js"] = engine.Wasm, slices.Concat(engine.Loader, site["engine.js"])
	site["manifest.json"] = manifest(rules.Info)
	site["game.zip"], err = zipGame(rules.Bundle, folder)
	for name, path := range bundle.PublicFiles(folder) {
		if strings.HasPrefix(name, "assets/") && err == nil {
			site["games/"+rules.Info.ID+"/"+name], err = fs.ReadFile(folder, path)
		}
	}
	if err != nil {
		return nil, err
	}
	version := Site(site).version()
	site["index.html"], err = web.PackedIndex(web.PackedGame{ID: rules.Info.ID, Title: rules.Info.Title, Description: rules.Info.Description, Version: version})
	Site(site).list(version)
	return site, err
}

func (s Site) version() string {
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(s)) {
		fmt.Fprintf(sum, "%q %x\n", name, sha256.Sum256(s[name]))
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// Zip writes the site as one file, with index.html at its top.
func (s Site) Zip(w io.Writer) error { return writeZip(w, s, "") }

// zipGame makes what package host opens.
func zipGame(rules *bundle.Bundle, folder fs.FS) ([]byte, error) {
	words := bundle.LoadWords(folder, nil)
	if len(words.Mistakes) > 0 {
		return nil, words.Mistakes[0]
	}
	files := maps.Clone(rules.Files)
	if rules.Model != nil {
		files[bundle.ModelFile] = rules.Model
	}
	for _, name := range bundle.WordFiles(folder) {
		content, err := fs.ReadFile(folder, name)
		if err != nil {
			return nil, err
		}
		files[name] = content
	}
	nodes := map[string][]any{}
	for _, markdown := range words.Help {
		nodes[markdown] = help.Nodes(markdown)
	}
	files[host.HelpFile], _ = json.Marshal(nodes) // plain data
	var zipped bytes.Buffer
	err := writeZip(&zipped, files, rules.ID)
	return zipped.Bytes(), err
}

// writeZip gives the same bytes for the same files.
func writeZip(w io.Writer, files map[string][]byte, comment string) error {
	archive := zip.NewWriter(w)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestCompression) })
	if err := archive.SetComment(comment); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := archive.Create(name)
		if err == nil {
			_, err = file.Write(files[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func manifest(info game.Info) []byte {
	icon := func(size string) map[string]string {
		return map[string]string{"src": "page/art/icon-" + size + ".png", "sizes": size + "x" + size, "type": "image/png", "purpose": "any maskable"}
	}
	encoded, _ := json.Marshal(map[string]any{ // plain data
		"name": info.Title, "description": info.Description, "start_url": "index.html", "scope": ".", "display": "standalone",
		"background_color": "#2c2879", "theme_color": "#2c2879", "icons": []any{icon("192"), icon("512")},
	})
	return encoded
}
