// Package web is the page on which every game is played.
package web

import (
	"io/fs"
	"net/http"
)

// Folders lends out the folder of a game. It holds the rules too, which must
// never be served.
type Folders interface {
	UseFolder(gameID string, use func(folder fs.FS) error) error
}

// Handler serves every path that is not the API's.
func Handler(Folders) http.Handler { return http.NotFoundHandler() }
