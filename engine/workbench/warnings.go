package workbench

import (
	"context"
	"io/fs"
	"slices"
	"time"

	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/scripts/playtest"
	"github.com/moonhall/moonhall/scripts/playtest/survey"
	"github.com/moonhall/moonhall/scripts/vm"
)

// probeAfter lets a save reach the screen first.
const probeAfter = 300 * time.Millisecond

// lookAgain is how often images are looked for. They are no part of the rules, so no save tells of them.
const lookAgain = time.Second

// noteWarnings keeps the first warning of each line of the rules, since a replay does not make it again.
func (s *session) noteWarnings(out game.Output) {
	for _, warning := range survey.Warnings(out) {
		if !slices.ContainsFunc(s.Warnings, func(known vm.Warning) bool { return known.Position == warning.Position }) {
			s.Warnings = append(slices.Clip(s.Warnings), warning)
		}
	}
}

// probe looks in the background for what check would find in the newest rules.
func (s *session) probe(rules *game.Rules) {
	s.stopProbe()
	ctx, stop := context.WithCancel(context.Background())
	s.stopProbe, s.probed = stop, nil
	go func() {
		if !wait(ctx, probeAfter) {
			return
		}
		found, _ := playtest.Probe(ctx, rules, s.bench.config.Limits) // the designer's own game shows errors better
		for {
			s.show(ctx, s.missing(found))
			if !slices.ContainsFunc(found, func(f survey.Finding) bool { return f.Asset != "" }) || !wait(ctx, lookAgain) {
				return
			}
		}
	}()
}

func wait(ctx context.Context, duration time.Duration) (wanted bool) {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

func (s *session) missing(found []survey.Finding) (missing []survey.Finding) {
	_ = s.bench.config.Games.Use(s.id, func(folder fs.FS) error { // a folder that is gone is a problem of its own
		missing = survey.Missing(found, folder)
		return nil
	})
	return missing
}

func (s *session) show(ctx context.Context, found []survey.Finding) {
	s.bench.mutex.Lock()
	defer s.bench.mutex.Unlock()
	if ctx.Err() == nil && !slices.Equal(found, s.probed) {
		s.probed = found
		s.tell()
	}
}
