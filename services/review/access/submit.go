package access

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"docsluice/pkg/audit"
	"docsluice/pkg/delivery"
	"docsluice/services/review/accounts"
	"docsluice/services/review/problem"
)

// maxName is the most bytes of a submitted file's name.
const maxName = 1024

// Submission is a document that a person or a program hands in.
type Submission struct {
	Name string
	// Key makes it safe to send again: the same account, key and bytes are one
	// delivery. It may be empty.
	Key  string
	Body io.Reader
}

// Submit stores a document and returns once it is on disk. It then goes the way
// of any other delivery.
func (p Person) Submit(ctx context.Context, s Submission) (Summary, error) {
	if err := p.Need(ctx, accounts.Ask); err != nil {
		return Summary{}, err
	}
	name := s.Name[strings.LastIndexAny(s.Name, `/\`)+1:]
	if strings.TrimSpace(name) == "" || len(name) > maxName || !utf8.ValidString(name) {
		return Summary{}, problem.Invalid("Give the file's name, in UTF-8 and with its extension.")
	}
	// It is read whole first, so that one that is cut off or too large leaves
	// nothing in the store.
	limit := int64(p.gate.DeliveryMB) << 20
	data, err := io.ReadAll(io.LimitReader(s.Body, limit+1))
	switch {
	case err != nil:
		return Summary{}, problem.Invalid("The document did not arrive whole. Send it again.")
	case int64(len(data)) > limit:
		return Summary{}, problem.TooLarge("The document is larger than the limit of %d MB.", p.gate.DeliveryMB)
	case len(data) == 0:
		return Summary{}, problem.Invalid("The document is empty.")
	}
	event := audit.Event{Actor: p.Name, Action: "submit", Result: "ok"}.About(data)
	event.Trace = delivery.NewTrace(string(delivery.FromAPI), p.Name, cmp.Or(s.Key, rand.Text()), event.SHA256)
	if earlier, err := p.Summary(ctx, event.Trace); err == nil {
		return earlier, nil
	}
	if err := p.gate.Trail.Record(ctx, event); err != nil {
		return Summary{}, err
	}
	entry := delivery.Entry{Trace: event.Trace, Source: delivery.FromAPI, Name: name, Origin: p.Name, Received: time.Now()}
	if err := p.gate.Store.Submit(context.WithoutCancel(ctx), entry, bytes.NewReader(data)); err != nil {
		return Summary{}, err
	}
	return p.Summary(ctx, event.Trace)
}
