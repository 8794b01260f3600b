package dispatch

import (
	"context"
	"errors"

	"docsluice/pkg/audit"
	"docsluice/pkg/delivery"
	"docsluice/pkg/outcome"
	"docsluice/pkg/policy"
	"docsluice/pkg/role"
	"docsluice/pkg/stage"
	"docsluice/pkg/store"
)

// entry gives a new delivery its first outcome.
func (d *Dispatcher) entry(ctx context.Context, job store.Job[delivery.Entry]) (err error) {
	e := job.Value
	if e.Trace.Validate() != nil {
		d.log.Error("dropped a message that is not an entry")
		return nil
	}
	defer func() { d.report(ctx, e.Trace, err) }()

	earlier, err := d.store.Outcomes().Get(ctx, string(e.Trace))
	if err == nil {
		return d.settle(ctx, string(e.Trace), earlier.Value, true)
	}
	if !errors.Is(err, store.ErrNotFound) {
		return err
	}
	t, err := d.rule(ctx, string(e.Trace), job.Attempt, policy.Case{Entry: e})
	if err != nil {
		return err
	}
	received := audit.Event{
		Trace: e.Trace, Time: e.Received, Actor: string(role.Intake), Action: "receive",
		Result: "ok", Rule: string(e.Source), SHA256: e.SHA256, Length: e.Size,
	}
	if err := d.record(ctx, 0, &t.ruling, append([]audit.Event{received}, t.events...)); err != nil {
		return err
	}
	return d.settle(ctx, string(e.Trace), t.ruling.Outcome, job.Attempt > 1)
}

// rule finds a delivery's route, with a session only if it needs one.
func (d *Dispatcher) rule(ctx context.Context, key string, attempt int, c policy.Case) (*trip, error) {
	e := c.Entry
	ruled := func(o outcome.Outcome) (*trip, error) { return &trip{ruling: policy.Ruling{Outcome: o}}, nil }
	if e.Ignored != nil {
		return ruled(outcome.Outcome{Entry: e, Route: outcome.Ignore, Reasons: []delivery.Reason{*e.Ignored}})
	}
	first, duplicate, err := d.claim(ctx, e)
	if err != nil {
		return nil, err
	}
	if duplicate {
		// The first one's reasons and documents are looked up when it is listed,
		// so that they stand in one place and are erased with it.
		bare := outcome.Outcome{Entry: first.Entry, Route: first.Route, Level: first.Level, HR: first.HR}
		return ruled(outcome.Outcome{Entry: e, DuplicateOf: first.Trace}.Following(bare))
	}
	return d.carry(ctx, key, attempt, c)
}

// claims names the delivery that brought each hash first.
func (d *Dispatcher) claims() store.Table[delivery.Trace] {
	return store.NewTable[delivery.Trace](d.store, role.Marks, "first")
}

// claim makes e the first delivery of its bytes, unless one that is archived,
// held or refused has them; then it returns that one's outcome.
func (d *Dispatcher) claim(ctx context.Context, e delivery.Entry) (first outcome.Outcome, duplicate bool, err error) {
	if _, err := d.claims().Replace(ctx, e.SHA256, 0, e.Trace); !errors.Is(err, store.ErrConflict) {
		return first, false, err
	}
	claim, err := d.claims().Get(ctx, e.SHA256)
	if err != nil || claim.Value == e.Trace {
		return first, false, err
	}
	row, err := d.store.Outcomes().Get(ctx, string(claim.Value))
	if errors.Is(err, store.ErrNotFound) {
		return first, false, errLater // the first is still on its way
	}
	if err != nil {
		return first, false, err
	}
	if duplicate, err = d.stillKept(ctx, row.Value); !duplicate && err == nil {
		_, err = d.claims().Replace(ctx, e.SHA256, claim.Revision, e.Trace)
	}
	return row.Value, duplicate, err
}

// stillKept reports whether a delivery's bytes are kept for good. Someone who
// drops a file again may be replacing one that was lost from the share.
func (d *Dispatcher) stillKept(ctx context.Context, o outcome.Outcome) (bool, error) {
	if o.Route == outcome.Archive {
		return stage.Present.Call(ctx, d.conn, stage.FilesOf(o))
	}
	return o.Route != outcome.Ignore && !o.Rejected() && !o.Erased(), nil
}
