package web

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"html/template"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/moonhall/moonhall/net/site"
	"github.com/moonhall/moonhall/wire"
	"github.com/moonhall/moonhall/wire/lang"
)

const (
	stockTagline  = "Pull up a chair: turn-based games with friends, in the browser."
	stockBackdrop = "#2c2879"

	maxInlineIconBytes = 8 << 10
)

// Look is how the page presents a server. Its zero value is Moonhall's own.
type Look struct {
	Site site.Site
	// SignIn and Provider are as in wire.Site.
	SignIn   []string
	Provider string
	// Address gives the page's whole address, which only link previews need.
	Address func(*http.Request) string
}

// Describe is for the page and for other clients.
func (l Look) Describe() wire.Site {
	about := wire.Site{
		Name: l.Site.Name(), Tagline: l.Site.Tagline, Pages: []wire.SitePage{},
		SignIn: append([]string{}, l.SignIn...), Provider: l.Provider, SignInURL: l.Site.SignInURL,
	}
	for _, page := range l.Site.Pages {
		about.Pages = append(about.Pages, wire.SitePage{ID: page.ID, Path: "pages/" + url.PathEscape(page.ID), Title: page.Title})
	}
	return about
}

func (l Look) route(mux *http.ServeMux) {
	mux.HandleFunc("GET /{$}", l.serveIndex)
	mux.HandleFunc("GET /page/index.html", redirectTo("../"))
	mux.HandleFunc("GET /page/manifest.json", l.serveManifest)
	mux.HandleFunc("GET /page/site.css", func(w http.ResponseWriter, r *http.Request) { serveBytes(w, r, "site.css", []byte(l.Site.Styles)) })
	mux.HandleFunc("GET /page/logo", servePicture(l.logo()))
	mux.HandleFunc("GET /page/icon", servePicture(l.icon()))
	mux.HandleFunc("GET /pages/{page}", l.servePage)
	mux.HandleFunc("GET /pages/assets/{file...}", l.serveAsset)
}

func stockPicture(name, mediaType, sizes string) *site.Picture {
	content, _ := embedded.ReadFile("page/art/" + name) // it is there
	return &site.Picture{Content: content, MediaType: mediaType, Sizes: sizes}
}

var stockLogo, stockIcon = stockPicture("moon.svg", "image/svg+xml", "any"), stockPicture("icon-192.png", "image/png", "192x192")

func (l Look) logo() *site.Picture { return cmp.Or(l.Site.Logo, stockLogo) }
func (l Look) icon() *site.Picture { return cmp.Or(l.Site.Icon, stockIcon) }

func servePicture(picture *site.Picture) http.HandlerFunc {
	tag := contentTag(picture.Content)
	return func(w http.ResponseWriter, r *http.Request) {
		setHeaders(w, assetPolicy, tag)
		w.Header().Set("Content-Type", picture.MediaType)
		http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(picture.Content))
	}
}

func (l Look) serveAsset(w http.ResponseWriter, r *http.Request) {
	content, found := l.Site.Assets[r.PathValue("file")]
	if !found {
		http.NotFound(w, r)
		return
	}
	setHeaders(w, assetPolicy, contentTag(content))
	http.ServeContent(w, r, r.PathValue("file"), time.Time{}, bytes.NewReader(content))
}

// Wishes lists the languages that a request would like, the best first.
func Wishes(r *http.Request) string {
	return cmp.Or(r.URL.Query().Get("lang"), r.Header.Get("Accept-Language"))
}

func (l Look) tagline(r *http.Request) string {
	tagline, _ := lang.Pick(l.Site.Tagline, Wishes(r))
	return cmp.Or(tagline, stockTagline)
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(embedded, "page/index.html", "page/site-page.html"))
})

func serveTemplate(w http.ResponseWriter, r *http.Request, name string, values map[string]any) {
	var page bytes.Buffer
	if err := templates().ExecuteTemplate(&page, name, values); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Add("Vary", "Accept-Language")
	serveBytes(w, r, name, page.Bytes())
}

func (l Look) serveIndex(w http.ResponseWriter, r *http.Request) {
	// A small icon is inline, as browsers fetch one again at each change of screen, even offline.
	favicon, address := "page/icon", ""
	if icon := cmp.Or(l.Site.Icon, stockLogo); len(icon.Content) <= maxInlineIconBytes {
		favicon = "data:" + icon.MediaType + ";base64," + base64.StdEncoding.EncodeToString(icon.Content)
	}
	if l.Address != nil {
		address = l.Address(r)
	}
	serveTemplate(w, r, "index.html", map[string]any{
		"Site": l.Describe(), "Tagline": l.tagline(r), "Favicon": template.URL(favicon), "Address": address, "Styled": l.Site.Styles != "",
	})
}

// servePage needs no script, as a sign-in provider's reviewers and crawlers read it too. It also
// answers to the file's name, by which pages link to each other.
func (l Look) servePage(w http.ResponseWriter, r *http.Request) {
	id, named := site.PageID(r.PathValue("page"))
	page, wishes := l.Site.Page(id), Wishes(r)
	if page == nil {
		http.NotFound(w, r)
		return
	}
	if named != lang.English {
		wishes = named
	}
	html, code := lang.Pick(page.HTML, wishes)
	serveTemplate(w, r, "site-page.html", map[string]any{
		"Name": l.Site.Name(), "Title": page.Title[code], "Language": code, "Body": template.HTML(html),
	})
}

func (l Look) serveManifest(w http.ResponseWriter, r *http.Request) {
	icons := []map[string]string{{"src": "icon", "sizes": l.icon().Sizes, "type": l.icon().MediaType}}
	if l.Site.Icon == nil {
		icons = append(icons, map[string]string{"src": "art/icon-512.png", "sizes": "512x512", "type": "image/png", "purpose": "any maskable"})
	}
	color := cmp.Or(l.Site.Backdrop, stockBackdrop)
	manifest, _ := json.Marshal(map[string]any{ // plain data
		"name": l.Site.Name(), "description": l.tagline(r), "start_url": "../", "scope": "../", "display": "standalone",
		"background_color": color, "theme_color": color, "icons": icons,
	})
	w.Header().Add("Vary", "Accept-Language")
	serveBytes(w, r, "manifest.json", manifest)
}
