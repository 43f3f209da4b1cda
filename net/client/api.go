package client

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/moonhall/moonhall/wire"
)

// maxMessageBytes is above the largest reply of a server, which is a replay.
const maxMessageBytes = 64 << 20

// Fields are the members of a request.
type Fields = map[string]any

// Server is the address of a Moonhall server.
type Server struct {
	// URL has the scheme http or https, and no slash at its end.
	URL string
	// HTTP makes the API's requests. The TLS settings, proxy and dialer of its
	// *http.Transport also serve the WebSocket.
	HTTP *http.Client
	// Language, such as "zh" or "zh-CN,en", is that of help and of the server's refusals.
	Language string
	// Translate has games come in it too. Set it to lang.ForGame, of package wire/lang, which
	// a program that needs no translation is so spared.
	Translate func(all wire.Translations, game string) wire.Translator
}

// At reads an address such as "https://example.com/play" or "localhost:8080".
func At(address string) (Server, error) {
	full := address
	if !strings.Contains(address, "://") {
		full = "http://" + address
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Server{}, fmt.Errorf("%q is not a server's address, such as https://example.com", address)
	}
	return Server{URL: u.Scheme + "://" + u.Host + strings.TrimRight(u.EscapedPath(), "/"), HTTP: http.DefaultClient}, nil
}

// Guest makes a user who has no password.
func (s Server) Guest(ctx context.Context, name string) (Grant, error) {
	return s.grant(ctx, "/api/guest", Fields{"name": name})
}

// Register makes an account.
func (s Server) Register(ctx context.Context, name, password string) (Grant, error) {
	return s.grant(ctx, "/api/register", Fields{"name": name, "password": password})
}

// Login gets a new token for an account.
func (s Server) Login(ctx context.Context, name, password string) (Grant, error) {
	return s.grant(ctx, "/api/login", Fields{"name": name, "password": password})
}

// Reset sets a password by the token at the end of an operator's link, and signs in.
func (s Server) Reset(ctx context.Context, resetToken, password string) (Grant, error) {
	return s.grant(ctx, "/api/reset", Fields{"token": resetToken, "password": password})
}

// DeleteAccount deletes a token's user for good. A guest's password is "".
func (s Server) DeleteAccount(ctx context.Context, token, password string) error {
	return s.Call(ctx, http.MethodPost, "/api/delete", token, Fields{"password": password}, nil)
}

func (s Server) grant(ctx context.Context, path string, body Fields) (grant Grant, err error) {
	err = s.Call(ctx, http.MethodPost, path, "", body, &grant)
	return grant, err
}

// Games lists what can be played.
func (s Server) Games(ctx context.Context) ([]Game, error) {
	var reply struct{ Games []Game }
	err := s.fetch(ctx, "/api/games", "", &reply, s.translateGames("id"))
	return reply.Games, err
}

// MyGames lists the seats and the places in queues of a token's user.
func (s Server) MyGames(ctx context.Context, token string) (mine MyGames, err error) {
	err = s.fetch(ctx, "/api/me/games", token, &mine, s.translateGames("game"))
	return mine, err
}

// Call uses any route of the HTTP API. token, body and reply may each be left
// empty. A refusal is an *Error.
func (s Server) Call(ctx context.Context, method, path, token string, body Fields, reply any) (err error) {
	var encoded []byte
	if body != nil {
		encoded, err = json.Marshal(body)
		if err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header = s.header()
	request.Header.Set("Content-Type", "application/json")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := s.HTTP.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return s.refusal(response)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, maxMessageBytes)).Decode(&reply); err != nil {
		return fmt.Errorf("%s does not answer like a Moonhall server: %w", s.URL, err)
	}
	return nil
}

func (s Server) refusal(response *http.Response) error {
	refusal := &Error{}
	if json.NewDecoder(io.LimitReader(response.Body, maxMessageBytes)).Decode(refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("%s does not answer like a Moonhall server: it says %q", s.URL, response.Status)
	}
	return refusal
}
