package certificate

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"golang.org/x/crypto/acme"
)

const alpnChallenge, httpChallenge = "tls-alpn-01", "http-01"

var errNotProved = errors.New("the authority could not validate the name")

// order gets a certificate and stores it. It tries only the first of the challenges that
// the authority offers, since each that fails counts against the authority's limit.
func (m *Manager) order(ctx context.Context, name string, challenges []string) error {
	ctx, cancel := context.WithTimeout(ctx, orderTimeout)
	defer cancel()
	client, err := m.signIn(ctx)
	if err != nil {
		return err
	}
	order, err := client.AuthorizeOrder(ctx, acme.DomainIDs(name))
	if err != nil {
		return err
	}
	for _, url := range order.AuthzURLs {
		if err := m.authorize(ctx, client, url, name, challenges); err != nil {
			return err
		}
	}
	order, err = client.WaitOrder(ctx, order.URI)
	if err != nil {
		return err
	}
	key := newKey()
	request, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{DNSNames: []string{name}}, key)
	if err != nil {
		return err
	}
	chain, _, err := client.CreateCertFromOrder(ctx, order, request, true)
	if err != nil {
		return err
	}
	return m.saved.setCertificate(name, key, chain)
}

func newKey() *ecdsa.PrivateKey {
	key, _ := ecdsa.GenerateKey(elliptic.P256(), rand.Reader) // never fails for this curve
	return key
}

func (m *Manager) signIn(ctx context.Context) (*acme.Client, error) {
	key, err := m.saved.accountKey()
	if err != nil {
		return nil, err
	}
	client, account := &acme.Client{Key: key, DirectoryURL: m.config.Authority, UserAgent: "moonhall", RetryBackoff: retryBriefly}, &acme.Account{}
	if m.config.Email != "" {
		account.Contact = []string{"mailto:" + m.config.Email}
	}
	_, err = client.Register(ctx, account, acme.AcceptTOS)
	if errors.Is(err, acme.ErrAccountAlreadyExists) {
		return client, nil
	}
	return client, err
}

// retryBriefly covers a stale nonce or a hiccup. The default waits out a rate limit
// until the order times out, and the authority's reason is lost.
func retryBriefly(tries int, _ *http.Request, response *http.Response) time.Duration {
	if tries > 3 || response.StatusCode == http.StatusTooManyRequests {
		return 0
	}
	return time.Duration(tries) * 300 * time.Millisecond
}

func (m *Manager) authorize(ctx context.Context, client *acme.Client, url, name string, challenges []string) error {
	authorization, err := client.GetAuthorization(ctx, url)
	if err != nil || authorization.Status == acme.StatusValid {
		return err
	}
	for _, kind := range challenges {
		i := slices.IndexFunc(authorization.Challenges, func(offered *acme.Challenge) bool { return offered.Type == kind })
		if i < 0 {
			continue
		}
		challenge := authorization.Challenges[i]
		key, err := m.publishProof(client, challenge, name)
		if err != nil {
			return err
		}
		defer m.saved.delete(key)
		_, err = client.Accept(ctx, challenge)
		if err == nil {
			_, err = client.WaitAuthorization(ctx, url)
		}
		if err != nil {
			return fmt.Errorf("%w by %s: %w", errNotProved, kind, err)
		}
		return nil
	}
	return fmt.Errorf("the authority offers none of the challenges %v", challenges)
}

// publishProof stores a challenge's answer, since the authority may reach any node.
func (m *Manager) publishProof(client *acme.Client, challenge *acme.Challenge, name string) (key string, err error) {
	if challenge.Type == httpChallenge {
		response, err := client.HTTP01ChallengeResponse(challenge.Token)
		if err != nil {
			return "", err
		}
		return challenge.Token + httpSuffix, m.saved.set(challenge.Token+httpSuffix, response)
	}
	private := newKey()
	proof, err := client.TLSALPN01ChallengeCert(challenge.Token, name, acme.WithKey(private))
	if err != nil {
		return "", err
	}
	return name + alpnSuffix, m.saved.setCertificate(name+alpnSuffix, private, proof.Certificate)
}
