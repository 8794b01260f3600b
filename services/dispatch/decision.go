package dispatch

import (
	"context"
	"errors"
	"slices"

	"docsluice/pkg/audit"
	"docsluice/pkg/delivery"
	"docsluice/pkg/fault"
	"docsluice/pkg/outcome"
	"docsluice/pkg/policy"
	"docsluice/pkg/session"
	"docsluice/pkg/stage"
	"docsluice/pkg/store"
	"docsluice/pkg/verdict"
)

// decision carries out what a person decided.
func (d *Dispatcher) decision(ctx context.Context, job store.Job[outcome.Decision]) (err error) {
	decision := job.Value
	if decision.Trace.Validate() != nil {
		d.log.Error("dropped a message that is not a decision")
		return nil
	}
	key := string(decision.Trace) + ".decision"
	defer func() {
		d.report(ctx, decision.Trace, err)
		if unlock, bad := session.Join(d.scratch, session.ID(job.Value.Unlock)); err == nil && bad == nil {
			unlock.End(ctx)
		}
	}()

	row, err := d.store.Outcomes().Get(ctx, string(decision.Trace))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	seen := row.Value
	if _, done := seen.Decided(decision.ID); done {
		return d.settle(ctx, key, seen, true)
	}
	if err != nil || row.Revision != decision.Revision || seen.Permits(decision) != nil {
		return d.trail.Record(ctx, audit.Event{Trace: decision.Trace, Action: string(decision.Action), Result: "stale"})
	}

	if err := d.notePolicy(ctx); err != nil { // a command applies it without any `run`
		return err
	}
	t, err := d.apply(ctx, key, job.Attempt, seen, &decision)
	if err != nil {
		return err
	}
	decision.Unlock = ""
	t.ruling.Decisions = append(slices.Clone(seen.Decisions), decision)
	if t.ruling.Erased() {
		t.ruling.Decisions = withoutContent(t.ruling.Decisions)
	}
	if err := d.record(ctx, row.Revision, &t.ruling, t.events); err != nil {
		return err
	}
	return d.settle(ctx, key, t.ruling.Outcome, job.Attempt > 1)
}

// apply does what the decision asks, and returns a trip with the new ruling.
func (d *Dispatcher) apply(ctx context.Context, key string, attempt int, seen outcome.Outcome, decision *outcome.Decision) (*trip, error) {
	o := seen
	var err error
	switch decision.Action {
	case outcome.Reject:
		o.Route, o.Routed = outcome.Refuse, decision.Time
		rejected := delivery.Reason{Code: outcome.CodeRejected, Detail: "A reviewer rejected it.", DetailZH: "审核人已驳回。"}
		o.Reasons = append([]delivery.Reason{rejected}, seen.Reasons...)
	case outcome.Correct:
		o, err = d.correct(ctx, seen, *decision)
	case outcome.Erase:
		o, err = d.erase(ctx, seen)
	default:
		return d.rule(ctx, key, attempt, policy.Case{Entry: seen.Entry, Decision: decision, Seen: seen})
	}
	if fault.Is(err, fault.KindFailed) {
		o, decision.Failure, err = seen, err.Error(), nil
	}
	return &trip{ruling: policy.Ruling{Outcome: o}}, err
}

func (d *Dispatcher) correct(ctx context.Context, o outcome.Outcome, decision outcome.Decision) (outcome.Outcome, error) {
	amended, err := stage.Amend.Call(ctx, d.conn, stage.AmendRequest{Record: o.Record, By: decision.By, Correction: *decision.Correction})
	o.Documents = slices.Clone(o.Documents)
	for i := range o.Documents {
		if o.Documents[i].Part == amended.Part {
			o.Documents[i] = amended
		}
	}
	return o, err
}

// erase removes a delivery from the share and the guard, and returns an outcome
// with no content. The original goes when that outcome is settled.
func (d *Dispatcher) erase(ctx context.Context, o outcome.Outcome) (outcome.Outcome, error) {
	if o.Record != "" {
		if _, err := stage.Erase.Call(ctx, d.conn, stage.FilesOf(o)); err != nil {
			return o, err
		}
	}
	_, err := d.store.Fingerprints().Put(ctx, string(o.Trace), store.Prints{Level: verdict.Secret})
	return outcome.Outcome{
		Entry:   delivery.Entry{Trace: o.Trace, Source: o.Source, Received: o.Received, SHA256: o.SHA256, Size: o.Size},
		Route:   outcome.Refuse,
		Reasons: []delivery.Reason{{Code: outcome.CodeErased, Detail: "It was erased.", DetailZH: "已彻底删除。"}},
	}, err
}

// withoutContent keeps who decided what and when, and the reason for erasing.
func withoutContent(decisions []outcome.Decision) []outcome.Decision {
	for i := range decisions[:len(decisions)-1] {
		decisions[i].Reason, decisions[i].Correction, decisions[i].Failure = "", nil, ""
	}
	return decisions
}
