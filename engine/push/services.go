package push

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// A client names the endpoint to which the server will post, so only these are taken.
var browserServices = mustParseServices(
	"https://fcm.googleapis.com", "https://jmt17.google.com", // Chrome and its kin; Chromium
	"https://*.push.services.mozilla.com", "https://*.push.apple.com", "https://*.notify.windows.com",
)

const maxEndpointBytes = 2000

// services are origins, whose hosts may begin with "*.".
type services []*url.URL

func mustParseServices(origins ...string) services {
	all, err := parseServices(origins)
	if err != nil {
		panic(err)
	}
	return all
}

func parseServices(origins []string) (services, error) {
	var all services
	for _, origin := range origins {
		u, err := url.Parse(strings.ToLower(strings.TrimSuffix(origin, "/")))
		if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Host == "" || u.String() != u.Scheme+"://"+u.Host {
			return nil, fmt.Errorf("--push-services takes origins such as https://push.example.org, not %q", origin)
		}
		all = append(all, u)
	}
	return all, nil
}

func (s services) allow(endpoint string) bool {
	u, err := url.Parse(endpoint)
	if err != nil || u.User != nil || len(endpoint) > maxEndpointBytes {
		return false
	}
	host := strings.ToLower(u.Host)
	return slices.ContainsFunc(s, func(service *url.URL) bool {
		domain, anyHost := strings.CutPrefix(service.Host, "*.")
		name, under := strings.CutSuffix(host, "."+domain)
		return u.Scheme == service.Scheme && (!anyHost && host == domain || anyHost && under && isPlainName(name))
	})
}

func isPlainName(name string) bool {
	return name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-.") == ""
}
