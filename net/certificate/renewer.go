package certificate

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/crypto/acme"

	"github.com/moonhall/moonhall/engine/store"
)

const (
	// maxFailedProofs in an hour stays under the five that Let's Encrypt allows for a name.
	maxFailedProofs = 4
	orderTimeout    = 2 * time.Minute
)

// retryPauses follow the failures in a row. The first is short, as the next order tries the other port.
var retryPauses = []time.Duration{time.Second, time.Minute, 5 * time.Minute, 15 * time.Minute, 30 * time.Minute, time.Hour}

// history is stored, so that restarts and other nodes keep to the authority's limits too.
type history struct {
	// FailedProofs has the latest times at which the authority could not validate the name.
	FailedProofs []time.Time
	// NotBefore is from the authority's Retry-After.
	NotBefore time.Time
	Reason    string
}

func (h history) nextOrder() time.Time {
	if len(h.FailedProofs) < maxFailedProofs {
		return h.NotBefore
	}
	return slices.MaxFunc([]time.Time{h.NotBefore, h.FailedProofs[0].Add(time.Hour)}, time.Time.Compare)
}

func (h history) with(failure error) history {
	h.Reason = failure.Error()
	if errors.Is(failure, errNotProved) {
		h.FailedProofs = append(slices.Clip(h.FailedProofs), time.Now())
		h.FailedProofs = h.FailedProofs[max(0, len(h.FailedProofs)-maxFailedProofs):]
	}
	if problem, ok := errors.AsType[*acme.Error](failure); ok {
		wait, _ := acme.RateLimit(problem)
		h.NotBefore = time.Now().Add(wait)
	}
	return h
}

// renewer keeps one domain's certificate fresh, on one goroutine.
type renewer struct {
	*Manager
	domain   *domain
	failures int // in a row
	retryAt  time.Time
}

// step does what is due, and returns the time until the next step.
func (r *renewer) step(ctx context.Context) time.Duration {
	if wait := r.load(); wait > 0 {
		return wait
	}
	if wait := time.Until(r.retryAt); wait > 0 {
		return wait
	}
	release, err := r.saved.lock(r.domain.name, orderTimeout)
	if err != nil {
		if !errors.Is(err, errLocked) {
			r.fail(err, time.Time{})
		}
		return time.Second
	}
	defer release()
	if wait := r.load(); wait > 0 { // another node has just finished an order
		return wait
	}
	past, err := r.saved.history(r.domain.name)
	if err != nil {
		r.fail(err, time.Time{})
		return 0
	}
	if time.Now().Before(past.nextOrder()) {
		r.fail(fmt.Errorf("waiting, to keep within the authority's limits, after: %s", past.Reason), past.nextOrder())
		return 0
	}
	r.renew(ctx, past)
	return 0
}

func (r *renewer) renew(ctx context.Context, past history) {
	challenges := []string{alpnChallenge}
	if r.config.ServesHTTP {
		challenges = append(challenges, httpChallenge)
	}
	if r.failures%2 == 1 {
		slices.Reverse(challenges)
	}
	// The order counts as failed until its end is known, since the process may not see that.
	err := r.saved.setHistory(r.domain.name, past.with(fmt.Errorf("%w before the server stopped", errNotProved)))
	if err == nil {
		err = r.order(ctx, r.domain.name, challenges)
	}
	switch {
	case err == nil:
		_ = r.saved.setHistory(r.domain.name, past) // else one failure too many is counted, for an hour
		r.retryAt = time.Now().Add(time.Second)     // in case a wrong clock makes the new one due at once
	case ctx.Err() == nil:
		past = past.with(err)
		r.fail(errors.Join(err, r.saved.setHistory(r.domain.name, past)), past.nextOrder())
	}
}

// load takes up the stored certificate, and returns the time until it is due for renewal.
func (r *renewer) load() time.Duration {
	current, failure := r.domain.state()
	stored, err := r.saved.certificate(r.domain.name)
	if err == nil && (current == nil || !current.Leaf.Equal(stored.Leaf)) {
		current = stored
		// Deferred, so that the line is true when it is read.
		defer r.config.Logger.Info("has a certificate", "domain", r.domain.name, "until", stored.Leaf.NotAfter)
	}
	wait := untilRenewal(current)
	if wait > 0 {
		failure, r.failures = nil, 0
	} else if store.IsAway(err) {
		wait = time.Second // it may hold a good one
	}
	r.domain.setState(current, failure)
	return wait
}

// untilRenewal leaves the last third of a certificate's life for renewing it.
func untilRenewal(certificate *tls.Certificate) time.Duration {
	if certificate == nil {
		return 0
	}
	leaf := certificate.Leaf
	return time.Until(leaf.NotAfter) - min(leaf.NotAfter.Sub(leaf.NotBefore)/3, maxRenewalAhead)
}

func (r *renewer) fail(failure error, notBefore time.Time) {
	r.retryAt = time.Now().Add(max(retryPauses[min(r.failures, len(retryPauses)-1)], time.Until(notBefore)))
	r.failures++
	current, _ := r.domain.state()
	r.domain.setState(current, failure)
	log := r.config.Logger.With("domain", r.domain.name, "error", failure, "next_try", r.retryAt.Truncate(time.Second))
	if current == nil {
		log.Error("cannot get a certificate; the name must lead to this server's port 443 or 80")
	} else {
		log.Error("cannot renew a certificate", "expires", current.Leaf.NotAfter)
	}
}
