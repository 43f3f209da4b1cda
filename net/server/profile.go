package server

import (
	"cmp"
	"fmt"
	"net/http"
	"runtime/pprof"
	"strconv"
	"time"
)

// serveProfile answers go tool pprof. Package net/http/pprof would, but importing
// it publishes the profiles on the default mux of any program that embeds this one.
func serveProfile(w http.ResponseWriter, r *http.Request) {
	number := func(key string) int {
		value, _ := strconv.Atoi(r.URL.Query().Get(key)) // 0 is the default
		return value
	}
	name := r.PathValue("name")
	switch profile := pprof.Lookup(name); {
	case profile != nil:
		_ = profile.WriteTo(w, number("debug")) // fails only if the client has gone
	case name == "profile":
		if err := pprof.StartCPUProfile(w); err != nil {
			http.Error(w, err.Error(), http.StatusConflict)
			return
		}
		defer pprof.StopCPUProfile()
		select {
		case <-time.After(time.Duration(cmp.Or(number("seconds"), 30)) * time.Second):
		case <-r.Context().Done():
		}
	case name == "":
		fmt.Fprintln(w, "profile")
		for _, profile := range pprof.Profiles() {
			fmt.Fprintln(w, profile.Name())
		}
	default:
		http.NotFound(w, r)
	}
}
