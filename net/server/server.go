// Package server puts an engine on HTTP: the API, the WebSocket and the page.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"sync"

	"github.com/gorilla/websocket"
	"github.com/klauspost/compress/gzhttp"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/online"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/net/protocol"
	"github.com/moonhall/moonhall/net/web"
)

// Server is an http.Handler for an engine.
type Server struct {
	front        *engine.Front
	hall         Hall
	settings     Settings
	log          *slog.Logger
	handler      http.Handler
	upgrader     websocket.Upgrader
	limits       limiters
	metrics      *metrics
	flushers     []flusher
	pollers      []poller
	healthChecks []HealthCheck

	roomTokens  roomTokens
	sandboxPath string

	mutex     sync.Mutex
	closed    bool
	sockets   map[*socket]struct{}
	byAddress map[string]int
	// open counts the sockets that have not ended.
	open sync.WaitGroup
}

// New makes the handler. Begin settings from DefaultSettings. To mount it under a
// path of another mux, set Prefix.
func New(e *engine.Engine, settings Settings) *Server { return NewNode(e.Front, e, settings) }

// NewNode is New for a node of a cluster, whose hall may be on another.
func NewNode(e *engine.Front, hall Hall, settings Settings) *Server {
	s := &Server{
		front: e, hall: hall, settings: settings, log: e.Logger(), limits: newLimiters(settings),
		roomTokens: newRoomTokens(e.PageSecret()), sandboxPath: sandboxPathOf(e.PageSecret()),
		sockets: map[*socket]struct{}{}, byAddress: map[string]int{},
		upgrader: websocket.Upgrader{
			WriteBufferPool: &sync.Pool{},
			CheckOrigin:     func(*http.Request) bool { return true }, // admit has done it
		},
	}
	e.ReserveSiteName(settings.Site.Name())
	s.metrics = newMetrics(s)
	s.AddHealthCheck(s.checkStore)
	s.flushers = make([]flusher, max(1, runtime.GOMAXPROCS(0)/2))
	s.pollers = make([]poller, len(s.flushers))
	mux := http.NewServeMux()
	for _, route := range s.routes() {
		handler := s.guard(route)
		if strings.HasPrefix(route.pattern, "GET /api/") {
			handler = gzhttp.GzipHandler(handler)
		}
		mux.Handle(route.pattern, handler)
	}
	mux.Handle("/", s.sharedWithOrigins(web.Handler(e, s.sandboxPath, s.look())))
	mux.Handle("/"+s.sandboxPath, s.sandbox(mux))
	s.handler = mux
	if prefix := settings.PathPrefix(); prefix != "" {
		outer := http.NewServeMux()
		outer.Handle(prefix+"/", http.StripPrefix(prefix, mux))
		outer.HandleFunc("GET /healthz", s.health)
		s.handler = outer
	}
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	s.handler.ServeHTTP(w, r)
}

// Close ends every WebSocket, which http.Server.Shutdown does not, and tells
// their clients to reconnect. Close the engine first, so that they get what it
// has committed.
func (s *Server) Close() {
	s.mutex.Lock()
	s.closed = true
	for socket := range s.sockets {
		socket.Close(online.Shutdown)
	}
	s.mutex.Unlock()
	s.open.Wait()
}

var errInternal = &engine.Refusal{Code: protocol.CodeInternal, Message: "the server could not do that; its log says why"}

var (
	errNoStore = &engine.Refusal{Code: "unavailable", Message: "the server cannot use its store just now; try again"}
	// A cancelled request's client may still be listening, so it is answered.
	errCancelled = &engine.Refusal{Code: "unavailable", Message: "the request was cut short; try again"}
)

// refusalFor returns what a client may know of an error, and logs the rest.
func (s *Server) refusalFor(err error) *engine.Refusal {
	refusal, ok := errors.AsType[*engine.Refusal](err)
	switch {
	case ok:
	case errors.Is(err, context.Canceled):
		refusal = errCancelled
	case store.IsAway(err):
		refusal = errNoStore
		if s.limits.log.take("store") == nil {
			s.log.Error("a request was refused, as the store fails", "error", err)
		}
	default:
		s.log.Error("a request failed", "error", err)
		refusal = errInternal
	}
	s.metrics.refusals.WithLabelValues(refusal.Code).Inc()
	return refusal
}

// PathPrefix is Prefix as "/name", or "".
func (s Settings) PathPrefix() string {
	return strings.TrimSuffix("/"+strings.Trim(s.Prefix, "/"), "/")
}
