package push

import (
	"slices"
	"strings"
	"testing"
)

func TestOnlyPushServicesAreEndpoints(t *testing.T) {
	usual := browserServices
	more, err := parseServices([]string{"https://Push.Example.org/", "http://127.0.0.1:9000"})
	if err != nil {
		t.Fatal(err)
	}
	configured := slices.Concat(usual, more)
	for endpoint, want := range map[string][2]bool{
		"https://fcm.googleapis.com/fcm/send/a":                   {true, true},
		"https://updates.push.services.mozilla.com/wpush/v2/a":    {true, true},
		"https://WEB.push.apple.com/a":                            {true, true},
		"https://wns2-par02p.notify.windows.com/w/?token=a":       {true, true},
		"https://push.example.org/a":                              {false, true},
		"http://127.0.0.1:9000/a":                                 {false, true},
		"http://127.0.0.1:9001/a":                                 {},
		"https://127.0.0.1:9000/a":                                {},
		"https://localhost/a":                                     {},
		"http://fcm.googleapis.com/a":                             {},
		"https://fcm.googleapis.com:8443/a":                       {},
		"https://other.googleapis.com/a":                          {},
		"https://fcm.googleapis.com.example.org/a":                {},
		"https://fcm.googleapis.com@example.org/a":                {},
		"https://user@fcm.googleapis.com/a":                       {},
		"https://example.org/.push.apple.com":                     {},
		"https://example.org#.push.apple.com":                     {},
		"https://notpush.apple.com/a":                             {},
		"https://.push.apple.com/a":                               {},
		"https://[::1%25.push.apple.com]/a":                       {},
		"//fcm.googleapis.com/a":                                  {},
		"":                                                        {},
		"https://fcm.googleapis.com/" + strings.Repeat("a", 2000): {},
	} {
		if got := [2]bool{usual.allow(endpoint), configured.allow(endpoint)}; got != want {
			t.Errorf("%.60s: %v", endpoint, got)
		}
	}
	for _, origin := range []string{"push.example.org", "https://push.example.org/path", "ftp://push.example.org", "*"} {
		if _, err := parseServices([]string{origin}); err == nil {
			t.Errorf("%s was taken as an origin", origin)
		}
	}
}
