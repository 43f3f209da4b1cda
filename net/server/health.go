package server

import (
	"net/http"
	"strings"
)

// HealthCheck adds to /healthz. An error makes that 503, and a warning leaves it 200.
type HealthCheck func() (warning string, err error)

// AddHealthCheck must be called before the server serves.
func (s *Server) AddHealthCheck(check HealthCheck) { s.healthChecks = append(s.healthChecks, check) }

func (s *Server) checkStore() (warning string, err error) {
	// Damage only warns: a balancer that took this server out would cut off all the games that are whole.
	if s.front.Store().Damaged() {
		warning = "the store is damaged: games that cannot be read are set aside, and the log names them"
	}
	return warning, s.hall.Healthy()
}

func (s *Server) health(w http.ResponseWriter, _ *http.Request) {
	var warnings []string
	for _, check := range s.healthChecks {
		warning, err := check()
		if err != nil {
			http.Error(w, err.Error(), http.StatusServiceUnavailable)
			return
		}
		if warning != "" {
			warnings = append(warnings, warning)
		}
	}
	if len(warnings) > 0 {
		http.Error(w, "serving, but "+strings.Join(warnings, "; "), http.StatusOK)
		return
	}
	http.Error(w, "ok", http.StatusOK)
}
