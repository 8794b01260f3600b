package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"docsluice/pkg/delivery"
	"docsluice/pkg/role"
)

// chunk is the size of the pieces in which an original is kept.
const chunk = 1 << 20

// ErrAltered means that an original is not the one that its entry describes.
var ErrAltered = errors.New("the stored original does not match its hash")

// Entries is the queue of deliveries that have no route yet.
func (s *Store) Entries() Queue[delivery.Entry] { return NewQueue[delivery.Entry](s, role.Entries) }

// Submit stores an original and queues its entry, and returns once both are on
// disk. Submitting a trace again is harmless.
func (s *Store) Submit(ctx context.Context, e delivery.Entry, original io.Reader) error {
	if err := e.Trace.Validate(); err != nil {
		return err
	}
	hash := sha256.New()
	e.Size = 0
	for n := 0; e.Size == int64(n)*chunk; n++ {
		data, err := io.ReadAll(io.LimitReader(original, chunk))
		if err != nil {
			return err
		}
		if len(data) == 0 {
			break
		}
		hash.Write(data)
		e.Size += int64(len(data))
		if _, err := s.publish(ctx, chunkSubject(e.Trace, strconv.Itoa(n)), data); err != nil {
			return err
		}
	}
	e.SHA256 = hex.EncodeToString(hash.Sum(nil))
	if err := s.Entries().Add(ctx, string(e.Trace), e); !errors.Is(err, ErrConflict) {
		return err
	}
	return nil
}

// Original returns a delivery's bytes, or ErrNotFound once they are dropped.
func (s *Store) Original(ctx context.Context, e delivery.Entry) ([]byte, error) {
	data := make([]byte, 0, e.Size)
	for n := 0; int64(n)*chunk < e.Size; n++ {
		msg, err := s.last(ctx, role.Originals, chunkSubject(e.Trace, strconv.Itoa(n)))
		if err != nil {
			return nil, err
		}
		data = append(data, msg.Data...)
	}
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != e.SHA256 {
		return nil, ErrAltered
	}
	return data, nil
}

// DropOriginal deletes a delivery's bytes, if they are still there.
func (s *Store) DropOriginal(ctx context.Context, trace delivery.Trace) error {
	return s.purge(ctx, role.Originals, jetstream.WithPurgeSubject(chunkSubject(trace, "*")))
}

// OriginalsBefore lists the deliveries whose originals were stored before then.
func (s *Store) OriginalsBefore(ctx context.Context, then time.Time) ([]delivery.Trace, error) {
	var traces []delivery.Trace
	for msg, err := range s.scan(ctx, role.Originals, chunkSubject("*", "0"), 0, false) {
		if err != nil {
			return nil, err
		}
		if msg.Stored.After(then) {
			break
		}
		traces = append(traces, delivery.Trace(strings.Split(msg.Subject, ".")[1]))
	}
	return traces, nil
}

func chunkSubject(trace delivery.Trace, n string) string {
	return string(role.Originals) + "." + string(trace) + "." + n
}
