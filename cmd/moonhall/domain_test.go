package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestADomainChangesOnlyTheAddressesThatWereNotGiven(t *testing.T) {
	for args, want := range map[string]string{
		"serve":                                 "127.0.0.1:8080 ",
		"serve --domain a.example":              ":443 :80",
		"serve --domain a.example --addr :8443": ":8443 ",
		"serve --domain a.example --tls-cert c --tls-key k": "refused",
		"serve --redirect-addr :81":                         "refused",
	} {
		cli, got := defaults(), "refused"
		if _, err := kong.Must(cli, kong.PostBuild(keepDefaults)).Parse(strings.Fields(args)); err == nil {
			got = cli.Serve.Addr + " " + cli.Serve.HTTPS.RedirectAddr
		}
		if got != want {
			t.Errorf("%s: %q", args, got)
		}
	}
}

func TestTheImageIsReachableAndLeavesADomainItsPorts(t *testing.T) {
	dockerfile, err := os.ReadFile("../../Dockerfile")
	if err != nil {
		t.Fatal(err)
	}
	for _, setting := range regexp.MustCompile(`(MOONHALL_\w+)=(\S+)`).FindAllStringSubmatch(string(dockerfile), -1) {
		t.Setenv(setting[1], setting[2])
	}
	for args, want := range map[string]string{"serve": ":8080 ", "serve --domain a.example": ":443 :80", "serve --addr :81": ":81 "} {
		cli := defaults()
		_, err := kong.Must(cli, kong.PostBuild(keepDefaults), kong.PostBuild(takeEnvironment)).Parse(strings.Fields(args))
		if got := cli.Serve.Addr + " " + cli.Serve.HTTPS.RedirectAddr; err != nil || got != want {
			t.Errorf("%s: %q, %v", args, got, err)
		}
	}
}
