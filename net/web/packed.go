package web

import (
	"bytes"
	"encoding/base64"
	"errors"
	"html/template"
	"io/fs"
	"strings"
)

// PackedFiles returns, by their paths, what the page of every packed game needs.
func PackedFiles() (map[string][]byte, error) {
	script, scriptErr := join("page/packed/main.js", map[string]string{"page/server.js": "page/packed/server.js"})
	styles, stylesErr := join("page/styles/packed.css", nil)
	files := map[string][]byte{"page/main.js": script, "page/styles/page.css": styles}
	art, err := fs.Glob(embedded, "page/art/*")
	for _, name := range append(art, "page/too-old.js", "worker/engine.js", "worker/offline.js") {
		if err == nil {
			files[strings.TrimPrefix(name, "worker/")], err = embedded.ReadFile(name)
		}
	}
	return files, errors.Join(scriptErr, stylesErr, err)
}

// PackedGame is what the index.html of a packed game says of it. Version changes with any file of the site.
type PackedGame struct{ ID, Title, Description, Version string }

// PackedIndex returns that page.
func PackedIndex(game PackedGame) ([]byte, error) {
	index, err := template.ParseFS(embedded, "page/packed/index.html")
	if err != nil {
		return nil, err
	}
	frame := framePage(`<meta http-equiv="Content-Security-Policy" content="` + frameSources + `">`)
	var page bytes.Buffer
	err = index.Execute(&page, struct {
		PackedGame
		Frame string
	}{game, "data:text/html;base64," + base64.StdEncoding.EncodeToString(frame)})
	return page.Bytes(), err
}
