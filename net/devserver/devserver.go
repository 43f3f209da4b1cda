// Package devserver puts a designer's bench on HTTP, and keeps a development
// server to its own machine. The page borrows the table and styles of package web.
package devserver

import (
	"embed"
	"encoding/json"
	"io/fs"
	"net/http"
	"sync"

	"github.com/moonhall/moonhall/engine/workbench"
)

// Path is where the workbench is, below the hall.
const Path = "workbench/"

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"frame-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"

// framedPage is a player's screen, which the workbench shows at several sizes.
const framedPage = "screen.html"

//go:embed static
var embedded embed.FS

// Server serves a bench to anyone who reaches it. Put a Guard before it.
type Server struct {
	bench *workbench.Bench

	mutex  sync.Mutex
	closed chan struct{}
	// sockets counts the tabs that are open.
	sockets sync.WaitGroup
}

// New makes the server of a bench.
func New(bench *workbench.Bench) *Server { return &Server{bench: bench, closed: make(chan struct{})} }

// Before adds the workbench's routes to a hall that is served under a prefix.
func (s *Server) Before(hall http.Handler, prefix string) http.Handler {
	root := prefix + "/" + Path
	page, _ := fs.Sub(embedded, "static") // the name is valid
	files := http.StripPrefix(root, http.FileServerFS(page))
	mux := http.NewServeMux()
	mux.Handle("/", hall)
	mux.HandleFunc("GET "+root+"ws", s.serveSocket)
	mux.HandleFunc("GET "+root+"widget", s.serveWidget)
	mux.HandleFunc("GET "+root, func(w http.ResponseWriter, r *http.Request) {
		ancestors := "'none'"
		if r.URL.Path == root+framedPage {
			ancestors = "'self'"
		}
		w.Header().Set("Content-Security-Policy", policy+"; frame-ancestors "+ancestors)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})
	return mux
}

func (s *Server) serveWidget(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	_ = json.NewEncoder(w).Encode(s.bench.Widget(r.FormValue("game"), r.FormValue("path"))) // fails only if the tab has gone
}

// Close ends every socket, and returns once their games are stored.
func (s *Server) Close() {
	s.mutex.Lock()
	close(s.closed)
	s.mutex.Unlock()
	s.sockets.Wait()
}

// admit counts a new socket, unless the server has closed.
func (s *Server) admit() bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	select {
	case <-s.closed:
		return false
	default:
		s.sockets.Add(1)
		return true
	}
}
