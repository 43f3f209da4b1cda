// Package shot draws moments of bot games on the players' page in a headless
// browser, takes their pictures, and reports what does not fit.
package shot

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/moonhall/moonhall/net/shot/chromium"
	"github.com/moonhall/moonhall/scripts/bundle"
	"github.com/moonhall/moonhall/scripts/game"
	"github.com/moonhall/moonhall/wire/lang"
)

// Studio is a browser, and a site of some games for it to draw. It takes one Plan at a time.
type Studio struct {
	browser     context.Context
	stopBrowser func()
	server      *http.Server
	url         string
	words       map[string]*bundle.Words
	// tabs holds a *tab for each Screen that has been used.
	tabs sync.Map
}

// Screen is a size and a language.
type Screen struct {
	Size
	Language string
}

// Plan says what to draw.
type Plan struct {
	Rules     *game.Rules
	Moments   []Moment
	Sizes     []Size
	Languages []string
	// Folder gets the pictures. With "", none are taken.
	Folder string
	// All saves the views that have no flaw too.
	All bool
	// SkipHidden leaves folds and tabs closed.
	SkipHidden bool
	// Inspect, if not nil, gets each view while it is in its tab of chromedp.
	Inspect func(tab context.Context, screen Screen, picture string) error
}

// Open starts a browser for the games of a source.
func Open(ctx context.Context, program string, games bundle.Source) (*Studio, error) {
	s := &Studio{words: map[string]*bundle.Words{}}
	ids, err := games.List()
	for _, id := range ids {
		err = errors.Join(err, games.Use(id, func(folder fs.FS) error {
			s.words[id] = bundle.LoadWords(folder, nil)
			return nil
		}))
	}
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	if s.browser, s.stopBrowser, err = chromium.Start(ctx, program); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	s.url, s.server = "http://"+listener.Addr().String(), &http.Server{Handler: site(games, s.words), ReadHeaderTimeout: patience}
	go func() { _ = s.server.Serve(listener) }() // until Close
	return s, nil
}

// Close ends the browser.
func (s *Studio) Close() {
	s.stopBrowser()
	_ = s.server.Close() // nothing is left to lose
}

// Shoot draws each moment on each screen. After an error, the report has what came before it.
func (s *Studio) Shoot(plan Plan) (*Report, error) {
	report := &Report{}
	languages, err := s.languages(plan.Languages)
	if err == nil && plan.Folder != "" {
		err = os.MkdirAll(plan.Folder, 0o777)
	}
	if err != nil {
		return report, err
	}
	sizes := distinct(plan.Sizes)
	for _, language := range languages {
		// Most of a tab's time goes in waiting for frames, so the sizes are drawn together.
		taken, errs := make([][]picture, len(sizes)), make([]error, len(sizes))
		var drawing sync.WaitGroup
		for i, size := range sizes {
			drawing.Go(func() { taken[i], errs[i] = s.shootOn(Screen{size, language}, plan) })
		}
		drawing.Wait()
		for _, p := range slices.Concat(taken...) {
			report.add(p, plan.Rules)
		}
		if err := errors.Join(errs...); err != nil {
			return report, err
		}
	}
	return report, nil
}

// languages gives the code of each wish, which the page or a game must speak.
func (s *Studio) languages(wishes []string) (codes []string, err error) {
	spoken := bundle.Phrasebook(s.words).Translations("").Languages
	for _, wish := range wishes {
		code := lang.NewOffer(spoken).Nearest(lang.Code(wish))
		if code == "" {
			return nil, fmt.Errorf("there is no language %q; there are: %s", wish, strings.Join(spoken, ", "))
		}
		codes = append(codes, code)
	}
	return distinct(codes), nil
}

func distinct[T comparable](list []T) (firsts []T) {
	for _, item := range list {
		if !slices.Contains(firsts, item) {
			firsts = append(firsts, item)
		}
	}
	return firsts
}

func (s *Studio) tabOn(screen Screen) (*tab, error) {
	if known, ok := s.tabs.Load(screen); ok {
		return known.(*tab), nil
	}
	t, err := openTab(s.browser, s.url+"/?lang="+url.QueryEscape(screen.Language)+"#/room/1", screen.Size, patience)
	if err == nil {
		s.tabs.Store(screen, t)
	}
	return t, err
}

func (s *Studio) shootOn(screen Screen, plan Plan) (taken []picture, err error) {
	t, err := s.tabOn(screen)
	if err != nil {
		return nil, err
	}
	info, words := plan.Rules.Info, s.words[plan.Rules.Info.ID]
	info.Help, info.Edition = len(words.Help) > 0, words.Edition
	for i, stem := range fileStems(plan.Moments) {
		m := plan.Moments[i].on(screen.Size)
		err = t.show(info, m, !plan.SkipHidden)
		for err == nil {
			var v *view
			v, err = t.next()
			if v == nil {
				break
			}
			p := picture{flaws: v.Flaws, name: strings.TrimSuffix(stem+"-"+v.Name, "-") + "-" + screen.Name + "-" + screen.Language + ".png"}
			p.saved = plan.Folder != "" && (plan.All || len(v.Flaws) > 0 || v.Name == "" && !m.Spare)
			if p.saved {
				err = save(t, filepath.Join(plan.Folder, p.name))
			}
			if err == nil && plan.Inspect != nil {
				err = plan.Inspect(t.ctx, screen, p.name)
			}
			if err == nil {
				taken = append(taken, p)
			}
		}
		if err != nil {
			return taken, fmt.Errorf("cannot draw %s on the %s screen: %w", stem, screen.Name, err)
		}
	}
	return taken, nil
}

func save(t *tab, path string) error {
	png, err := t.photograph()
	if err != nil {
		return err
	}
	return os.WriteFile(path, png, 0o666)
}

var notForFiles = regexp.MustCompile(`[^\pL\pN_-]+`)

// fileStems names the moments so that any file system tells them apart, whatever the asks are called.
func fileStems(moments []Moment) (stems []string) {
	used := map[string]bool{}
	for _, m := range moments {
		m.Name = fmt.Sprintf("%.40s", notForFiles.ReplaceAllString(m.Name, "_"))
		stem := m.label()
		for n := 2; used[strings.ToLower(stem)]; n++ {
			stem = fmt.Sprint(m.label(), "-", n)
		}
		used[strings.ToLower(stem)] = true
		stems = append(stems, stem)
	}
	return stems
}
