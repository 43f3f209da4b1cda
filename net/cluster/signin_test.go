package cluster_test

import (
	"testing"

	"github.com/moonhall/moonhall/internal/halltest"
)

func TestLongASignInBeginsOnOneNodeAndEndsOnAnother(t *testing.T) {
	if !*full {
		t.Skip("it needs -full")
	}
	t.Parallel()
	r, provider := newRig(t), halltest.StartProvider(t)
	provider.Lax.Store(true)
	r.start(2, longLease, "--oidc-issuer="+provider.URL, "--oidc-client-id="+halltest.ClientID, "--oidc-client-secret="+halltest.ClientSecret)
	first, second := r.nodes[0].Hall, r.nodes[1].Hall
	answer := provider.Visit(first, "", nil, "Ann", nil)
	ann := second.SignUp("/api/oidc/finish", answer)
	first.Connect(ann).OK("rooms", nil)
	if again := first.HTTP("POST", "/api/oidc/finish", "", answer); again.Status != 401 {
		t.Errorf("the other node took the sign-in again: %s", again.Body)
	}
	if provider.SignIn(first, "Ann").ID != ann.ID {
		t.Error("the nodes know one subject as two users")
	}
}
