package push

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const maxRetryAfter = 24 * time.Hour

// answer is what a service said to a message, or in err why it said nothing.
type answer struct {
	status     int
	words      string
	retryAfter time.Duration
	err        error
}

func readAnswer(response *http.Response, err error) answer {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		err = failure.Err // the rest of the URL is a secret
	}
	if err != nil {
		return answer{err: err}
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(io.LimitReader(response.Body, 4096)) // also so that the connection is used again
	return answer{
		status: response.StatusCode, words: strings.TrimSpace(response.Header.Get("X-WNS-Error-Description") + " " + string(body)),
		retryAfter: parseRetryAfter(response.Header.Get("Retry-After")),
	}
}

func (a answer) isGone() bool { return a.status == http.StatusNotFound || a.status == http.StatusGone }

// held says whether an address has asked for a pause that is not over.
func (s *Sender) held(address string) (Outcome, bool) {
	until := s.heldUntil.get(address)
	return Outcome{Retry: true, After: time.Until(until)}, !until.IsZero()
}

// outcomeOf logs a failure, in which who is the kind of service.
func (s *Sender) outcomeOf(who, address string, a answer) Outcome {
	endpoint, _ := url.Parse(address) // allow has parsed it
	if a.err != nil {
		s.log.Warn("cannot reach "+who, "service", endpoint.Host, "error", withoutSecrets(a.err.Error(), endpoint))
		return Outcome{Retry: true}
	}
	if a.status/100 == 2 {
		return Outcome{}
	}
	s.log.Warn(who+" refused a message", "service", endpoint.Host, "status", a.status, "reason", withoutSecrets(a.words, endpoint))
	// Microsoft's service throttles with 406.
	if a.status != http.StatusTooManyRequests && a.status != http.StatusNotAcceptable && a.status < 500 {
		return Outcome{}
	}
	s.heldUntil.getOrSet(address, time.Now().Add(a.retryAfter), a.retryAfter)
	return Outcome{Retry: true, After: a.retryAfter}
}

// withoutSecrets shortens a service's words for the log, and takes out any long piece
// of the endpoint's path or query that they repeat.
func withoutSecrets(text string, endpoint *url.URL) string {
	for _, piece := range strings.FieldsFunc(endpoint.RequestURI(), func(r rune) bool { return strings.ContainsRune("/?&=", r) }) {
		if len(piece) > 5 {
			text = strings.ReplaceAll(text, piece, "…")
		}
	}
	return fmt.Sprintf("%.300s", strings.TrimSpace(text))
}

// parseRetryAfter reads seconds or a date, and gives 0 for anything else.
func parseRetryAfter(header string) time.Duration {
	seconds, _ := strconv.ParseInt(header, 10, 64)
	if date, err := http.ParseTime(header); err == nil {
		seconds = date.Unix() - time.Now().Unix()
	}
	return time.Duration(max(0, min(seconds, int64(maxRetryAfter/time.Second)))) * time.Second
}
