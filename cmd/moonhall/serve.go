package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/moonhall/moonhall/engine"
	"github.com/moonhall/moonhall/engine/store"
	"github.com/moonhall/moonhall/examples"
	"github.com/moonhall/moonhall/net/certificate"
	"github.com/moonhall/moonhall/net/cluster"
	"github.com/moonhall/moonhall/net/server"
	"github.com/moonhall/moonhall/net/site"
	"github.com/moonhall/moonhall/scripts/bundle"
)

const shutdownWait = 3 * time.Second

// serverFlags are those of serve and dev.
type serverFlags struct {
	Dir           string `arg:"" optional:"" help:"A game, or a folder of games. Without it, the built-in examples; dev tries the current folder first."`
	Addr          string `placeholder:"ADDR" help:"Address to listen on. Without it, 127.0.0.1:8080, or with --domain :443."`
	AllInterfaces bool   `help:"Without --addr or --domain, listen on :8080, as a container must."`
	storeFlag
	Site            string     `placeholder:"DIR" help:"A folder with your own name, logo, colours and pages."`
	TLSCert         string     `name:"tls-cert" placeholder:"FILE" and:"tls" xor:"certificate" help:"Certificate chain for HTTPS. It is read again when it changes."`
	TLSKey          string     `name:"tls-key" placeholder:"FILE" and:"tls" help:"Its private key."`
	DiagnosticsAddr string     `placeholder:"ADDR" help:"A private address on which /metrics and /debug/pprof/ need no token."`
	LogLevel        slog.Level `default:"info" help:"debug, info, warn or error."`
	LogJSON         bool       `name:"log-json" help:"Log in JSON."`

	HTTPS   domainFlags      `embed:"" group:"A certificate of its own"`
	Server  server.Settings  `embed:"" group:"Connections"`
	Engine  engine.Settings  `embed:""`
	Cluster cluster.Settings `embed:"" group:"Several nodes"`
}

func defaultServerFlags() serverFlags {
	return serverFlags{Server: server.DefaultSettings(), Engine: engine.DefaultSettings(), Cluster: cluster.DefaultSettings()}
}

type serveCommand struct{ serverFlags }

func (c *serveCommand) Run() error {
	return c.serve(c.engineConfig(), front{})
}

func (f *serverFlags) engineConfig() engine.Config {
	games := bundle.FS(examples.Games)
	if f.Dir != "" {
		games = bundle.Dir(f.Dir)
	}
	return engine.Config{Settings: f.Engine, Games: games, Data: f.Data, Logger: newLogger(f.LogLevel, f.LogJSON)}
}

// front is what dev puts before the hall. Its zero value is nothing.
type front struct {
	public, diagnostics wrapper
	// announce gets the hall's URL, before that is printed.
	announce func(url string)
}

type wrapper func(http.Handler) http.Handler

func (w wrapper) around(handler http.Handler) http.Handler {
	if w == nil {
		return handler
	}
	return w(handler)
}

// serve runs until a signal comes.
func (f *serverFlags) serve(config engine.Config, front front) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	slog.SetDefault(config.Logger) // for the store's repairs
	if f.Site != "" {
		own, err := site.Load(f.Site)
		if err != nil {
			return fmt.Errorf("--site: %w", err)
		}
		f.Server.Site = own
	}
	var source certificateSource
	if f.TLSCert != "" {
		files, err := loadCertificateFiles(f.TLSCert, f.TLSKey, config.Logger)
		if err != nil {
			return err
		}
		source = files
	}
	hall, data, closer, err := f.open(config)
	if err != nil {
		return err
	}
	go debug.FreeOSMemory() // loading the hall leaves as much garbage as hall

	var own *certificate.Manager
	if len(f.HTTPS.Domain) > 0 {
		own = f.HTTPS.certificates(data, config.Logger)
		source = own
	}
	failed := make(chan error, 3)
	public, scheme := newHTTPServer(front.public.around(hall), config.Logger), "http"
	if source != nil {
		public.TLSConfig, scheme = source.TLSConfig(), "https"
		hall.AddHealthCheck(source.Health)
	}
	address, err := listen(public, f.Addr, failed)
	if err == nil && f.DiagnosticsAddr != "" {
		private := newHTTPServer(front.diagnostics.around(hall.Diagnostics()), config.Logger)
		defer private.Close()
		_, err = listen(private, f.DiagnosticsAddr, failed)
	}
	if err == nil && f.HTTPS.RedirectAddr != "" {
		plain := newHTTPServer(plainHandler(own, hall), config.Logger)
		defer plain.Close()
		_, err = listen(plain, f.HTTPS.RedirectAddr, failed)
	}
	if err == nil && own != nil {
		address = strings.TrimSuffix(f.HTTPS.Domain[0]+address[strings.LastIndex(address, ":"):], ":443")
		own.Start()
	}
	if err == nil {
		url := fmt.Sprintf("%s://%s%s/", scheme, address, f.Server.PathPrefix())
		if front.announce != nil {
			front.announce(url)
		}
		fmt.Println("Moonhall is at", url)
		select {
		case <-ctx.Done():
		case err = <-failed:
		}
	}

	stop() // a second signal ends the process at once
	waiting, cancel := context.WithTimeout(context.Background(), shutdownWait)
	defer cancel()
	if public.Shutdown(waiting) != nil {
		public.Close()
	}
	if own != nil {
		own.Close()
	}
	err = errors.Join(err, closer.Close())
	hall.Close()
	return err
}

// open starts a server by itself, or with --nats as a node. Close what it returns
// before the server.
func (f *serverFlags) open(config engine.Config) (*server.Server, *store.Store, io.Closer, error) {
	if f.Cluster.NATS == "" {
		e, err := engine.Open(config)
		if err != nil {
			return nil, nil, nil, err
		}
		return server.New(e, f.Server), e.Store(), e, nil
	}
	if f.Cluster.NodeName == "" {
		host, _ := os.Hostname() // without it, the port tells nodes apart
		f.Cluster.NodeName = host + f.Addr[max(0, strings.LastIndex(f.Addr, ":")):]
	}
	node, err := cluster.Open(config, f.Cluster)
	if err != nil {
		return nil, nil, nil, err
	}
	return server.NewNode(node.Front, node, f.Server), node.Front.Store(), node, nil
}

func newHTTPServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler: handler, MaxHeaderBytes: 32 << 10,
		// A WebSocket is free of these once it is open.
		ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute,
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
}

// listen serves in the background, and returns an address for a browser here.
func listen(s *http.Server, addr string, failed chan<- error) (string, error) {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return "", fmt.Errorf("%w; choose another address", err)
	}
	go func() {
		if s.TLSConfig != nil {
			failed <- s.ServeTLS(listener, "", "")
		} else {
			failed <- s.Serve(listener)
		}
	}()
	if bound := listener.Addr().(*net.TCPAddr); bound.IP.IsUnspecified() {
		return fmt.Sprint("localhost:", bound.Port), nil
	}
	return listener.Addr().String(), nil
}
