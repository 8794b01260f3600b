package dispatch

import (
	"context"
	"encoding/json"
	"strings"
	"time"

	"docsluice/pkg/audit"
	"docsluice/pkg/bus"
	"docsluice/pkg/outcome"
	"docsluice/pkg/policy"
	"docsluice/pkg/record"
	"docsluice/pkg/store"
)

// record makes a ruling the delivery's outcome, in place of that revision. What
// must exist for an outcome is written before it: its audit events, and its
// place in the quarantine or the outbox.
func (d *Dispatcher) record(ctx context.Context, revision uint64, r *policy.Ruling, events []audit.Event) error {
	o := &r.Outcome
	if o.Routed.IsZero() {
		o.Routed = time.Now()
	}
	routed := audit.Event{
		Trace: o.Trace, Action: "route", Result: string(o.Route), SHA256: o.SHA256, Length: o.Size,
		Rule: strings.Join(o.Codes(), ","), Facts: map[string]string{"level": string(o.Level)},
	}
	if r.Approval != "" {
		routed.Facts["approval"] = r.Approval
	}
	var err error
	if o.Audit, err = d.trail.Append(ctx, append(events, routed)); err != nil {
		return err
	}
	if o.Held() {
		if err := d.hold(ctx, *o, revision != 0); err != nil {
			return err
		}
	}
	if err := d.announce(ctx, *o, revision); err != nil {
		return err
	}
	if _, err := d.store.Outcomes().Replace(ctx, string(o.Trace), revision, fitted(*o)); err != nil {
		return err
	}
	d.progress.routed(*o)
	d.log.Info("routed", "trace", o.Trace, "route", o.Route, "reasons", routed.Rule)
	return nil
}

func (d *Dispatcher) hold(ctx context.Context, o outcome.Outcome, heldBefore bool) error {
	if heldBefore {
		if err := d.store.Quarantine().Delete(ctx, "*."+string(o.Trace)); err != nil {
			return err
		}
	}
	codes := o.Codes()
	_, err := d.store.Quarantine().Put(ctx, codes[0]+"."+string(o.Trace), store.Hold{Trace: o.Trace, Codes: codes, Since: o.Received})
	return err
}

// fitted leaves the extractions of a very large delivery to its record, when
// they would not fit in one message.
func fitted(o outcome.Outcome) outcome.Outcome {
	if len(o.Documents) < 20 {
		return o
	}
	if data, _ := json.Marshal(o); len(data) > bus.MaxMessage/2 {
		o.Documents = append([]record.Document{}, o.Documents...)
		for i := range o.Documents {
			o.Documents[i].Extraction = record.Extraction{Extractor: o.Documents[i].Extractor}
		}
	}
	return o
}

// settle lets go of what a recorded outcome no longer needs. It is done again
// when a job comes back, so a crash before it leaves nothing behind.
func (d *Dispatcher) settle(ctx context.Context, key string, o outcome.Outcome, tallied bool) error {
	if !o.KeepsOriginal() {
		if err := d.store.DropOriginal(ctx, o.Trace); err != nil {
			return err
		}
	}
	if !o.Held() && len(o.Decisions) > 0 {
		if err := d.store.Quarantine().Delete(ctx, "*."+string(o.Trace)); err != nil {
			return err
		}
	}
	if tallied {
		return d.tallies().Delete(ctx, key)
	}
	return nil
}
