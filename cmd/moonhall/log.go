package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"sync"
)

func newLogger(level slog.Level, asJSON bool) *slog.Logger {
	options := &slog.HandlerOptions{Level: level}
	if asJSON {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(tracebackHandler{slog.NewTextHandler(os.Stderr, options), new(sync.Mutex)})
}

// tracebackHandler puts all but the first line of an error below its log line,
// where a designer can read it. The margin keeps any of it from passing for a
// log line.
type tracebackHandler struct {
	slog.Handler
	mutex *sync.Mutex
}

func (h tracebackHandler) Handle(ctx context.Context, record slog.Record) error {
	short, below := slog.NewRecord(record.Time, record.Level, record.Message, record.PC), ""
	record.Attrs(func(attr slog.Attr) bool {
		if attr.Key == "error" {
			var first string
			first, below, _ = strings.Cut(attr.Value.String(), "\n")
			attr.Value = slog.StringValue(first)
		}
		short.AddAttrs(attr)
		return true
	})
	h.mutex.Lock()
	defer h.mutex.Unlock()
	err := h.Handler.Handle(ctx, short)
	for line := range strings.Lines(printable(below)) {
		fmt.Fprintln(os.Stderr, "  |", strings.TrimSuffix(line, "\n"))
	}
	return err
}
