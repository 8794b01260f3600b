package dispatch

import (
	"context"

	"docsluice/pkg/bus"
	"docsluice/pkg/policy"
	"docsluice/pkg/session"
	"docsluice/pkg/stage"
)

// preview fills a session that review has opened. It never sets the session's
// level, so egress would refuse anything in it.
func (d *Dispatcher) preview(ctx context.Context, s session.Session, req stage.PreviewRequest) (none bus.None, err error) {
	if err := req.Trace.Validate(); err != nil {
		return none, err
	}
	row, err := d.store.Outcomes().Get(ctx, string(req.Trace))
	if err != nil {
		return none, err
	}
	t := &trip{Dispatcher: d, session: s, Case: policy.Case{Entry: row.Value.Entry}}
	if t.Entry.Size > d.settings.Limits.DeliveryBytes() {
		return none, policy.TooLarge(d.settings.Limits.DeliveryMB)
	}
	if err := t.load(ctx); err != nil {
		return none, err
	}
	if req.Page > 0 {
		return stage.Render.Call(ctx, d.conn, s, req.RenderRequest)
	}
	if _, err := stage.Parse.Call(ctx, d.conn, s, stage.ParseRequest{Unlock: req.Unlock}); err != nil {
		return none, err
	}
	_, err = stage.Mask.Call(ctx, d.conn, s, none)
	return none, err
}
