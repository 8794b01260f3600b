package destination

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func TestValidateNamesTheKey(t *testing.T) {
	const address = "http://127.0.0.1:11434/v1"
	model := func(change func(*Model)) Model {
		m := Model{Name: "local", URL: address, Model: "qwen3.5:4b", Zone: Private}
		change(&m)
		return m
	}
	for _, c := range []struct {
		value interface{ Validate() error }
		want  string
	}{
		{model(func(*Model) {}), ""},
		{model(func(m *Model) { m.Zone = "" }), "zone: missing"},
		{model(func(m *Model) { m.Zone = "local" }), `zone: "local" is not`},
		{model(func(m *Model) { m.Model = "gpt-oss:120b-cloud" }), "zone: Ollama forwards"},
		{model(func(m *Model) { m.Model, m.Zone = "glm-5:cloud", Cloud }), ""},
		{model(func(m *Model) { m.URL = "127.0.0.1:11434" }), "url: not an address"},
		{model(func(m *Model) { m.Name = "rules" }), "name:"},
		{model(func(m *Model) { m.ContextTokens = 32 }), "context_tokens:"},
		{model(func(m *Model) { m.Timeout = 30 }), "timeout:"},
		{model(func(m *Model) { m.Proxy = "proxy" }), "proxy:"},
		{Webhook{Name: "crm", URL: address, Zone: Private}, "secret: missing"},
		{Notifier{Name: "ops", Kind: "teams", URL: address}, "kind:"},
		{Notifier{Name: "ops", Kind: Slack, URL: "env:HOOK"}, ""},
		{Search{}, ""},
		{Guard{Remember: time.Second}, "remember:"},
		{Config{Models: []Model{{Name: "a"}}, Webhooks: []Webhook{{Name: "A"}}}, "webhooks[0].name:"},
	} {
		err := c.value.Validate()
		if (err == nil) != (c.want == "") || err != nil && !strings.HasPrefix(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.value, err, c.want)
		}
	}
}

func unseen(context.Context, []byte) error { return nil }

func serve(t *testing.T, handler http.HandlerFunc) (address string, calls *atomic.Int32) {
	calls = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		calls.Add(1)
		handler(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL, calls
}

func silent(http.ResponseWriter, *http.Request) {}

func TestClientFailures(t *testing.T) {
	elsewhere, reached := serve(t, silent)
	for want, handler := range map[error]http.HandlerFunc{
		ErrRedirect: func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
		},
		ErrTooLarge: func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.Repeat([]byte("x"), MaxBody+1)) },
		ErrTimeout:  func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		ErrBroken:   func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		address, _ := serve(t, handler)
		link := Webhook{}.Link()
		if errors.Is(want, ErrTimeout) {
			link.Timeout = 300 * time.Millisecond
		}
		_, err := NewClient(link).Do(t.Context(), unseen, Request{URL: address + "/?key=hush"})
		if !errors.Is(err, want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if reached.Load() > 0 {
		t.Error("a redirect was followed")
	}
}

func TestNothingGoesWithoutAWitness(t *testing.T) {
	address, calls := serve(t, silent)
	full := errors.New("the disk is full")
	_, err := NewClient(Webhook{}.Link()).Do(t.Context(), func(context.Context, []byte) error { return full }, Request{URL: address})
	if !errors.Is(err, full) || calls.Load() > 0 {
		t.Errorf("got %v after %d calls", err, calls.Load())
	}
}

func TestOnlyTheDestinationsOwnProxyIsUsed(t *testing.T) {
	// Go never proxies loopback addresses by the environment, so a request could
	// not show this.
	if NewClient(Webhook{}.Link()).http.Transport.(*http.Transport).Proxy != nil {
		t.Error("a proxy is looked up although none is set")
	}
	address, direct := serve(t, silent)
	proxy, proxied := serve(t, silent)
	_, err := NewClient(Webhook{Proxy: proxy}.Link()).Do(t.Context(), unseen, Request{URL: address})
	if err != nil || direct.Load() != 0 || proxied.Load() != 1 {
		t.Errorf("got %v, with %d direct and %d proxied calls", err, direct.Load(), proxied.Load())
	}
}

func TestRateLimit(t *testing.T) {
	address, calls := serve(t, silent)
	client := NewClient(Webhook{RequestsPerMinute: 1}.Link())
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	_, first := client.Do(ctx, unseen, Request{URL: address})
	_, second := client.Do(ctx, unseen, Request{URL: address})
	if first != nil || !errors.Is(second, ErrQueued) || calls.Load() != 1 {
		t.Errorf("got %v and %v after %d calls", first, second, calls.Load())
	}
}
