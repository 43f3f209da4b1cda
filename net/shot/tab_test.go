package shot

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/moonhall/moonhall/internal/browser"
	"github.com/moonhall/moonhall/net/shot/chromium"
	"github.com/moonhall/moonhall/scripts/game"
)

func TestAPageThatFailsOrIsLateIsExplained(t *testing.T) {
	t.Parallel()
	pages := map[string]string{
		"/throws": `<script>throw new Error("no table")</script>`,
		"/lacks":  `<script src="gone.js"></script>`,
		"/late":   `<script>new WebSocket(""); Promise.reject(new Error("no words"))</script>`,
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/page/flaws/flaws.js" {
			w.Header().Set("Content-Type", "text/javascript")
		} else if pages[r.URL.Path] == "" {
			http.NotFound(w, r)
		}
		_, _ = io.WriteString(w, pages[r.URL.Path])
	}))
	defer server.Close()
	ctx, stop, err := chromium.Start(t.Context(), browser.Program(t))
	if err != nil {
		t.Fatal(err)
	}
	defer stop()
	for path, want := range map[string]string{"/throws": "no table", "/lacks": "cannot load " + server.URL + "/gone.js"} {
		_, err := openTab(ctx, server.URL+path, Sizes[0], patience)
		if err == nil || !strings.HasPrefix(err.Error(), "the page did not load: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", path, err, want)
		}
	}
	late, err := openTab(ctx, server.URL+"/late", Sizes[0], patience)
	if err != nil {
		t.Fatal(err)
	}
	late.patience = time.Second / 2
	if err := late.show(game.Info{}, Moment{}, false); err == nil || !strings.Contains(err.Error(), "took more than 0.5 seconds; it reports: Error: no words") {
		t.Error("a view that never comes gives", err)
	}
}
