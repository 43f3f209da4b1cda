package push

import (
	"fmt"
	"net/http"
	"net/mail"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

const (
	// jwtReuse follows Apple, which asks for a new JWT at most once an hour.
	jwtReuse = time.Hour
	// projectContact stands in for a server that has no public name.
	projectContact = "https://github.com/moonhall/moonhall"
)

// jwtReuser gives each push service the same JWT for an hour. webpush-go cannot be
// handed one, so the one that it has made for a request is replaced.
type jwtReuser struct {
	client  *http.Client
	headers expiring[string] // by origin
}

func (j *jwtReuser) Do(r *http.Request) (*http.Response, error) {
	r.Header.Set("Authorization", j.headers.getOrSet(r.URL.Scheme+"://"+r.URL.Host, r.Header.Get("Authorization"), jwtReuse))
	return j.client.Do(r)
}

// parseContact returns a contact as webpush-go takes it, which adds mailto: itself.
func parseContact(contact string) (string, error) {
	if site, err := url.Parse(contact); contact == "" || err == nil && site.Scheme == "https" && isPublicName(site.Hostname()) {
		return contact, nil
	}
	address, err := mail.ParseAddress(strings.TrimPrefix(contact, "mailto:"))
	if err != nil || !isPublicName(address.Address[strings.LastIndex(address.Address, "@")+1:]) {
		return "", fmt.Errorf("--push-contact takes an email address or an https:// URL, under a public name, not %q", contact)
	}
	return address.Address, nil
}

// contactAt is the JWT's sub for a server that a browser knows as site. Safari's service
// refuses one that nobody could reach, such as localhost.
func contactAt(site string) string {
	if u, err := url.Parse(site); err == nil && isPublicName(u.Hostname()) {
		return "https://" + u.Hostname()
	}
	return projectContact
}

func isPublicName(host string) bool {
	name, err := idna.Registration.ToASCII(strings.ToLower(host))
	dot := strings.LastIndex(name, ".")
	topLevel := name[dot+1:]
	_, known := publicsuffix.PublicSuffix("name." + topLevel)
	return err == nil && dot > 0 && known && topLevel != "arpa"
}
