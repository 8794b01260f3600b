package dispatch

import (
	"context"
	"errors"
	"time"

	"docsluice/pkg/audit"
	"docsluice/pkg/bus"
	"docsluice/pkg/fault"
	"docsluice/pkg/outcome"
	"docsluice/pkg/policy"
	"docsluice/pkg/role"
	"docsluice/pkg/session"
	"docsluice/pkg/stage"
	"docsluice/pkg/store"
)

// A delivery is held after three failures that stages report. A death may be
// anyone's fault, so it counts only when it recurs, three times, with the
// delivery tried alone.
const (
	maxFailures = 3
	maxDeaths   = 1 + 3
)

// errLater puts a job back for a reason that is no trouble.
var errLater = errors.New("later")

// tally counts what went wrong for a job. It is durable, because the process
// that dies may be this one.
type tally struct {
	Failures int `json:"failures,omitempty"`
	Deaths   int `json:"deaths,omitempty"`
	// Open says that a session has started and not come back.
	Open bool `json:"open,omitempty"`
}

func (d *Dispatcher) tallies() store.Table[tally] {
	return store.NewTable[tally](d.store, role.Marks, "tally")
}

// carry runs one session for a job, and is the one place that turns errors into
// waiting, another session or quarantine. It returns a trip with a ruling, or
// an error if the job must come again.
func (d *Dispatcher) carry(ctx context.Context, key string, attempt int, c policy.Case) (*trip, error) {
	c.Allow = d.settings.Allow
	t := &trip{Dispatcher: d, Case: c, again: attempt > 1}
	if t.again && d.progress.justStalled() {
		return nil, errLater // another job has just found the trouble unmended
	}
	count, err := d.tallyOf(ctx, key, t.again)
	if err != nil {
		return nil, err
	}
	if count.Deaths >= maxDeaths {
		return t.giveUp(ctx, outcome.CodeFailed, "The service died each time that it tried this delivery.")
	}
	if err = t.run(ctx, key, count); err == nil {
		if t.again { // trouble in recording the ruling must not pass for a death
			_, err = d.tallies().Put(ctx, key, count)
		}
		return t, err
	}

	switch f := fault.Of(err); f.Kind {
	case fault.KindWait:
		d.progress.sessionWaited()
	case fault.KindHold:
		return t.giveUp(ctx, f.Code, f.Message)
	case fault.KindFailed:
		if count.Failures++; count.Failures >= maxFailures {
			return t.giveUp(ctx, outcome.CodeFailed, "It failed three times. The last error: "+f.Message)
		}
	case fault.KindLost:
		if count.Deaths++; count.Deaths >= maxDeaths {
			return t.giveUp(ctx, outcome.CodeFailed, "Each time that it was tried alone, "+f.Message+".")
		}
	}
	t.setBack(ctx, key, count, err)
	return nil, err
}

func (d *Dispatcher) tallyOf(ctx context.Context, key string, again bool) (tally, error) {
	if !again {
		return tally{}, nil
	}
	row, err := d.tallies().Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return tally{}, nil
	}
	if row.Value.Open {
		row.Value.Deaths, row.Value.Open = row.Value.Deaths+1, false
	}
	return row.Value, err
}

// run opens the session, keeps it alive along the route, and ends it.
func (t *trip) run(ctx context.Context, key string, count tally) error {
	weight := min(t.Entry.Size, bytesInFlight-1) + 1
	if count.Deaths > 0 {
		ctx, weight = bus.Alone(ctx), bytesInFlight
	}
	if err := t.bytes.Acquire(ctx, weight); err != nil {
		return fault.Wait("stopping", err)
	}
	defer t.bytes.Release(weight)
	if t.again {
		count.Open = true
		if _, err := t.tallies().Put(ctx, key, count); err != nil {
			return err
		}
	}

	defer t.progress.start()()
	t.session = session.New(t.scratch)
	defer t.session.End(ctx)
	defer bus.Every(min(t.settings.Bus.SessionTTL/4, time.Minute), func() { _ = t.session.Touch(ctx) })()
	if err := t.takePassword(ctx); err != nil {
		return err
	}
	return t.route(ctx)
}

// takePassword copies a reviewer's password into this session. One that has
// expired leaves the file locked, and so held.
func (t *trip) takePassword(ctx context.Context) error {
	if t.Decision == nil || t.Decision.Unlock == "" {
		return nil
	}
	from, err := session.Join(t.scratch, session.ID(t.Decision.Unlock))
	if err != nil {
		return err
	}
	password, err := stage.Password.Get(ctx, from)
	if errors.Is(err, session.ErrMissing) {
		return nil
	}
	if err != nil {
		return err
	}
	t.unlock = true
	return stage.Password.Set(ctx, t.session, password)
}

// setBack records a session that reached no route. It is best effort: if the
// store is the trouble, the job comes again all the same.
func (t *trip) setBack(ctx context.Context, key string, count tally, cause error) {
	ctx = context.WithoutCancel(ctx)
	waiting := fault.Is(cause, fault.KindWait)
	if t.again || !waiting {
		_, _ = t.tallies().Put(ctx, key, count)
	}
	// A long outage would otherwise fill the trail with the same wait.
	if !t.again || !waiting {
		t.note(audit.Event{Action: "postpone", Facts: map[string]string{"why": fault.Loggable(cause)}}, cause)
		_ = t.trail.Record(ctx, t.events...)
	}
}
