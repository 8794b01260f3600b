package intake

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"

	"golang.org/x/oauth2"

	"docsluice/pkg/delivery"
	"docsluice/pkg/inbound"
)

// tokens trades a refresh token for access tokens, one for each connection,
// and follows the provider when it replaces the refresh token.
type tokens struct {
	settings inbound.OAuth2
	state    State

	mu sync.Mutex
	// unsaved holds, by key, a successor that the store has not accepted yet.
	unsaved map[string]string
}

func (t *tokens) access(ctx context.Context) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	first, err := t.settings.RefreshToken.Read()
	if err != nil {
		return "", fmt.Errorf("oauth2.refresh_token: %w", err)
	}
	// Successors are kept under the configured token, so a new one there wins.
	key := "imap-token-" + string(delivery.NewTrace(t.settings.ClientID, first))
	stored, err := t.state.Get(ctx, key)
	if err != nil {
		return "", fmt.Errorf("the refresh token cannot be loaded: %w", err)
	}
	known := cmp.Or(string(stored), first)
	token, err := t.exchange(ctx, cmp.Or(t.unsaved[key], known))
	if err != nil {
		return "", err
	}
	if token.RefreshToken != known {
		t.unsaved = map[string]string{key: token.RefreshToken}
		// The old token may be void by now, so a shutdown must not skip this.
		saving, cancel := context.WithTimeout(context.WithoutCancel(ctx), dialTimeout)
		defer cancel()
		if err := t.state.Put(saving, key, []byte(token.RefreshToken)); err != nil {
			return "", fmt.Errorf("the new refresh token cannot be stored: %w", err)
		}
	}
	t.unsaved = nil
	return token.AccessToken, nil
}

func (t *tokens) exchange(ctx context.Context, refresh string) (*oauth2.Token, error) {
	clientSecret, err := t.settings.ClientSecret.Read()
	if err != nil {
		return nil, fmt.Errorf("oauth2.client_secret: %w", err)
	}
	config := oauth2.Config{
		ClientID:     t.settings.ClientID,
		ClientSecret: clientSecret,
		Endpoint:     oauth2.Endpoint{TokenURL: t.settings.TokenURL, AuthStyle: oauth2.AuthStyleInParams},
	}
	client := &http.Client{
		Timeout: answerTimeout,
		// A redirect would carry the secrets to a host that nobody configured.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	token, err := config.TokenSource(context.WithValue(ctx, oauth2.HTTPClient, client), &oauth2.Token{RefreshToken: refresh}).Token()
	if answer, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		return nil, fmt.Errorf("the token endpoint answered %s; check oauth2.client_id and client_secret, or get a new refresh_token",
			cmp.Or(answer.ErrorCode, answer.Response.Status))
	}
	if err != nil {
		return nil, fmt.Errorf("no access token could be fetched: %w", err)
	}
	return token, nil
}

// xoauth2 is the SASL mechanism of Google and Microsoft.
type xoauth2 struct{ user, token string }

func (x xoauth2) Start() (mechanism string, response []byte, err error) {
	return "XOAUTH2", []byte("user=" + x.user + "\x01auth=Bearer " + x.token + "\x01\x01"), nil
}

// Next acknowledges the server's account of a failure, after which it says NO.
func (xoauth2) Next([]byte) ([]byte, error) { return []byte{}, nil }
