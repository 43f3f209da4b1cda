package wire

// StockName is that of a server which gives itself none.
const StockName = "Moonhall"

// The ways of signing in.
const (
	ByGuest    = "guest"
	ByPassword = "password"
	ByOIDC     = "oidc"
)

// CodeWayOff refuses a way of signing in that the server has turned off, and a guest where guests are.
const CodeWayOff = "sign_in_off"

// Localized is a text by the codes of its languages.
type Localized = map[string]string

// Site is what a client shows before anyone has signed in.
type Site struct {
	Name    string     `json:"name"`
	Tagline Localized  `json:"tagline,omitempty"`
	Pages   []SitePage `json:"pages"`
	// SignIn lists the ways that are on. Provider is the name of that by OpenID Connect.
	SignIn   []string `json:"sign_in"`
	Provider string   `json:"provider,omitempty"`
	// SignInURL is where the users of the operator's back end sign in.
	SignInURL string `json:"sign_in_url,omitempty"`
}

// SitePage is a page such as the terms. Its Path leads on from the server's address.
type SitePage struct {
	ID    string    `json:"id"`
	Path  string    `json:"path"`
	Title Localized `json:"title"`
}
