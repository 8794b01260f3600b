package review

import (
	"context"
	"crypto/rand"
	"errors"
	"strconv"
	"time"

	"docsluice/pkg/audit"
	"docsluice/pkg/bus"
	"docsluice/pkg/delivery"
	"docsluice/pkg/outcome"
	"docsluice/pkg/role"
	"docsluice/pkg/session"
	"docsluice/pkg/stage"
	"docsluice/pkg/store"
)

var (
	// ErrDecided means that someone else's decision came first.
	ErrDecided = errors.New("someone else has just decided on this delivery; look at it again")
	// ErrPending means that a decision is safely queued but not yet carried out.
	ErrPending = errors.New("the decision is on record and queued, but not carried out yet")
)

// Refusal is a decision that the rules don't permit.
type Refusal struct{ error }

// Decide puts a decision on record and queues it; Await gives its result. The
// caller sets its trace, revision, action, person, reason and what the action
// needs. A password is for a locked file, and may be empty.
func (d *Desk) Decide(ctx context.Context, decision outcome.Decision, password string) (outcome.Decision, error) {
	item, err := d.Get(ctx, decision.Trace)
	if err != nil {
		return decision, err
	}
	if item.Revision != decision.Revision {
		return decision, ErrDecided
	}
	if err := item.Permits(decision); err != nil {
		return decision, Refusal{err}
	}
	if decision.Action == outcome.Erase && item.DuplicateOf == "" {
		if err := d.eraseDuplicates(ctx, decision); err != nil {
			return decision, err
		}
	}
	return d.queue(ctx, item, decision, password)
}

func (d *Desk) queue(ctx context.Context, item Item, decision outcome.Decision, password string) (_ outcome.Decision, err error) {
	decision.ID, decision.Time = rand.Text(), time.Now()
	if password != "" {
		if decision.Unlock, err = keepPassword.Call(ctx, d.conn, password); err != nil {
			return decision, err
		}
	}
	reason := audit.Event{}.About([]byte(decision.Reason))
	event := audit.Event{
		Trace: item.Trace, Actor: decision.By, Action: string(decision.Action), Result: "decided",
		SHA256: item.SHA256, Length: item.Size,
		Facts: map[string]string{"reason_sha256": reason.SHA256, "reason_length": strconv.FormatInt(reason.Length, 10)},
	}
	if decision.Level != "" {
		event.Facts["level"] = string(decision.Level)
	}
	if err := d.trail.Record(ctx, event); err != nil {
		return decision, err
	}
	// The queue takes one decision on a delivery at a time, and dispatch drops
	// one that was made on an older revision: of two reviewers, one wins.
	err = d.store.Decisions().Add(ctx, string(item.Trace), decision)
	for tries := 0; errors.Is(err, store.ErrConflict) && tries < 50 && d.onlyDoneIsQueued(ctx, item); tries++ {
		time.Sleep(20 * time.Millisecond)
		err = d.store.Decisions().Add(ctx, string(item.Trace), decision)
	}
	if errors.Is(err, store.ErrConflict) {
		event.Result = "too_late"
		return decision, errors.Join(ErrDecided, d.trail.Record(ctx, event))
	}
	return decision, err
}

// onlyDoneIsQueued reports whether the decision in the way has been carried out
// and is about to leave the queue.
func (d *Desk) onlyDoneIsQueued(ctx context.Context, item Item) bool {
	queued, err := d.store.Decisions().Peek(ctx, string(item.Trace))
	_, done := item.Decided(queued.Value.ID)
	return done || errors.Is(err, store.ErrNotFound)
}

// eraseDuplicates erases the later deliveries of the same bytes, whose outcomes
// hold their file names.
func (d *Desk) eraseDuplicates(ctx context.Context, decision outcome.Decision) error {
	traces, err := d.duplicates(ctx, decision.Trace)
	if err != nil {
		return err
	}
	for _, trace := range traces {
		row, err := d.store.Outcomes().Get(ctx, string(trace))
		if err == nil {
			decision.Trace, decision.Revision = trace, row.Revision
			_, err = d.queue(ctx, Item{Outcome: row.Value, Revision: row.Revision}, decision, "")
		}
		if err != nil && !errors.Is(err, ErrDecided) {
			return err
		}
	}
	return nil
}

// duplicates lists the later deliveries of the same bytes as first.
func (d *Desk) duplicates(ctx context.Context, first delivery.Trace) ([]delivery.Trace, error) {
	if d.cards != nil {
		return d.cards.Duplicates(ctx, first)
	}
	var traces []delivery.Trace
	for row, err := range d.store.Outcomes().All(ctx, "*") {
		if err != nil {
			return nil, err
		}
		if row.Value.DuplicateOf == first {
			traces = append(traces, row.Value.Trace)
		}
	}
	return traces, nil
}

// Await waits until a queued decision is carried out, and returns the outcome.
// That may be another hold, if something new was found. When patience runs out
// it returns ErrPending.
func (d *Desk) Await(ctx context.Context, decision outcome.Decision, patience time.Duration) (Item, error) {
	deadline := time.After(patience)
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 200*time.Millisecond) {
		item, err := d.Get(ctx, decision.Trace)
		switch done, ok := item.Decided(decision.ID); {
		case ok && done.Failure != "":
			return item, errors.New("the decision could not be carried out: " + done.Failure)
		case ok, err != nil:
			return item, err
		case item.Revision != decision.Revision:
			return item, ErrDecided
		}
		select {
		case <-ctx.Done():
			return item, ErrPending
		case <-deadline:
			return item, ErrPending
		case <-time.After(pause):
		}
	}
}

// keepPassword puts a password in a session of its own, which dispatch ends,
// and returns that session's ID. So the durable queue never holds it.
var keepPassword = bus.Method[string, string]{Server: role.Review, Op: "keep-password"}

func (d *Desk) keepPassword(ctx context.Context, _ role.Role, password string) (string, error) {
	s := session.New(d.scratch)
	return string(s.ID()), stage.Password.Set(ctx, s, password)
}
