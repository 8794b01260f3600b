package llm

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"

	"docsluice/pkg/destination"
)

// Client talks to one model. It is safe for concurrent use.
type Client struct {
	model destination.Model
	http  *destination.Client

	mu      sync.Mutex
	dialect dialect
	// proven is set once the server has accepted the dialect.
	proven bool
	// localUntil is how long the model counts as not forwarded to a cloud.
	localUntil time.Time
}

// New returns a client for a model whose settings are valid. It sends nothing.
func New(model destination.Model) *Client {
	return &Client{model: model, http: destination.NewClient(model.Link())}
}

// Complete sends a message and returns the checked reply. The witness hears of
// every request first. Errors wrap one of this package's, or
// [destination.ErrQueued], or come from the context or the witness.
func (c *Client) Complete(ctx context.Context, witness destination.Witness, m Message) (Reply, error) {
	if err := c.checkLocal(ctx, witness); err != nil {
		return Reply{}, err
	}
	reply, err := c.negotiate(ctx, witness, m)
	if !errors.Is(err, errUnclear) {
		return reply, err
	}
	// A time-out or a 500 may be an outage, for which all work should wait, or
	// this one text, which must not hold up the rest. A trivial prompt tells.
	_, trial := c.negotiate(ctx, witness, trivial())
	switch {
	case errors.Is(trial, errUnclear):
		return Reply{}, outage(trial.Error())
	case trial == nil, errors.Is(trial, ErrMalformed), errors.Is(trial, ErrTooLong), errors.Is(trial, ErrFailed):
		return Reply{}, fmt.Errorf("%w: %s", ErrFailed, err.Error())
	}
	return Reply{}, trial
}

func trivial() Message {
	return Prompt{
		Instructions: `This is a test of the connection. Reply {"ok":true}.`,
		Schema:       json.RawMessage(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
	}.Render()
}

// negotiate sends the message, leaving out the options that the server turns
// down until it accepts the rest.
func (c *Client) negotiate(ctx context.Context, witness destination.Witness, m Message) (Reply, error) {
	c.mu.Lock()
	d, proven := c.dialect, c.proven
	c.mu.Unlock()
	for {
		body, err := d.request(c.model.Model, m, c.model.Context())
		if err != nil {
			return Reply{}, fmt.Errorf("%w: the schema is not JSON", ErrFailed)
		}
		response, err := c.call(ctx, witness, "chat/completions", body)
		if err != nil {
			return Reply{}, err
		}
		if response.OK() {
			c.mu.Lock()
			c.dialect, c.proven = d, true
			c.mu.Unlock()
			return read(response.Body, m)
		}
		err = fromStatus(response)
		refused := response.Status == http.StatusBadRequest || response.Status == http.StatusUnprocessableEntity
		if !refused || !errors.Is(err, errUnclear) {
			return Reply{}, err
		}
		next, ok := d.narrow(string(response.Body))
		if !ok && !proven {
			next, ok = d.plainer()
		}
		if !ok {
			return Reply{}, err
		}
		d = next
	}
}

// call reaches a path relative to the API's base.
func (c *Client) call(ctx context.Context, witness destination.Witness, path string, body []byte) (destination.Response, error) {
	address, err := url.Parse(c.model.URL)
	if err != nil {
		return destination.Response{}, outage("its url is not an address")
	}
	address.Path = basePath(address)
	request := destination.Request{URL: address.JoinPath(path).String(), Body: body}
	key, err := c.model.APIKey.Read()
	if err != nil {
		return destination.Response{}, outage("api_key: " + err.Error())
	}
	if key != "" {
		request.Header = http.Header{"Authorization": {"Bearer " + key}}
	}
	response, err := c.http.Do(ctx, witness, request)
	return response, fromTransport(err)
}

// basePath accepts the address of the endpoint itself, which people paste.
func basePath(address *url.URL) string {
	return strings.TrimSuffix(strings.TrimRight(address.Path, "/"), "/chat/completions")
}
