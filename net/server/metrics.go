package server

import (
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/moonhall/moonhall/wire"
)

type metrics struct {
	registry    *prometheus.Registry
	refusals    *prometheus.CounterVec
	slowReaders prometheus.Counter
}

func newMetrics(s *Server) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	options := func(name, help string) prometheus.Opts {
		return prometheus.Opts{Namespace: "moonhall", Name: name, Help: help}
	}
	gauge := func(name, help string, read func(wire.Stats) int) {
		factory.NewGaugeFunc(prometheus.GaugeOpts(options(name, help)), func() float64 { return float64(read(s.hall.Stats())) })
	}
	counter := func(name, help string, read func(wire.Stats) int64) {
		factory.NewCounterFunc(prometheus.CounterOpts(options(name, help)), func() float64 { return float64(read(s.hall.Stats())) })
	}
	gauge("connections", "Open WebSockets.", func(wire.Stats) int { return s.socketCount() })
	gauge("users_online", "Users with a connection.", func(now wire.Stats) int { return now.Online })
	gauge("users_queued", "Users waiting for a match.", func(now wire.Stats) int { return now.Queued })
	gauge("rooms", "Rooms in any state.", func(now wire.Stats) int { return now.Rooms })
	gauge("games_awake", "Games in memory.", func(now wire.Stats) int { return int(now.AwakeGames) })
	gauge("bots_thinking", "Bots that are working out an answer.", func(now wire.Stats) int { return int(now.ThinkingBots) })
	gauge("bots_waiting", "Bots that wait for their turn to think.", func(now wire.Stats) int { return int(now.WaitingBots) })
	gauge("bot_copy_bytes", "Memory that bots' copies of games keep between moves.", func(now wire.Stats) int { return int(now.BotCopyBytes) })
	gauge("store_damaged", "1 once the store has met data that it cannot read.", func(wire.Stats) int {
		if s.front.Store().Damaged() {
			return 1
		}
		return 0
	})
	counter("steps_total", "Steps run live.", func(now wire.Stats) int64 { return now.Steps })
	counter("commits_total", "Commits of the journal.", func(now wire.Stats) int64 { return now.Commits })
	counter("failed_commits_total", "Commits of the journal that failed.", func(now wire.Stats) int64 { return now.FailedCommits })
	counter("delayed_requests_total", "Requests that waited because their sender had caused many replays.", func(now wire.Stats) int64 { return now.DelayedRequests })
	return &metrics{
		registry:    registry,
		refusals:    factory.NewCounterVec(prometheus.CounterOpts(options("refusals_total", "Refused messages and requests.")), []string{"code"}),
		slowReaders: factory.NewCounter(prometheus.CounterOpts(options("slow_readers_total", "Connections dropped for not reading."))),
	}
}

// Diagnostics serves /metrics and /debug/pprof/ to anyone who can reach it. The
// Server itself serves them to admins only.
func (s *Server) Diagnostics() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(s.metrics.registry, promhttp.HandlerOpts{}))
	mux.HandleFunc("GET /debug/pprof/{name...}", serveProfile)
	return mux
}
