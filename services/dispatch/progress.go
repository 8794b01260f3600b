package dispatch

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"

	"docsluice/pkg/delivery"
	"docsluice/pkg/fault"
	"docsluice/pkg/outcome"
	"docsluice/pkg/store"
)

// Progress is what a dispatcher has done since it started.
type Progress struct {
	Routed     map[outcome.Route]int
	Duplicates int
	// Stalled is since when work has waited with none finishing, and Why names
	// the trouble. Both are zero while work moves or a first attempt is running.
	Stalled time.Time
	Why     string
}

// Total counts the deliveries that were given a route.
func (p Progress) Total() int {
	total := 0
	for _, n := range p.Routed {
		total += n
	}
	return total
}

// Progress reports what the dispatcher has done, and what holds it up.
func (d *Dispatcher) Progress() Progress {
	p := &d.progress
	p.mu.Lock()
	defer p.mu.Unlock()
	now := p.Progress
	now.Routed = maps.Clone(now.Routed)
	if p.fresh > 0 {
		now.Stalled, now.Why = time.Time{}, ""
	}
	return now
}

type progress struct {
	mu sync.Mutex
	Progress
	// fresh counts the running sessions that are a job's first.
	fresh    int
	lastWait time.Time
	said     map[string]time.Time
}

func (p *progress) start(again bool) (end func()) {
	if again {
		return func() {}
	}
	add := func(n int) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.fresh += n
	}
	add(1)
	return func() { add(-1) }
}

func (p *progress) routed(o outcome.Outcome) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Routed == nil {
		p.Routed = map[outcome.Route]int{}
	}
	p.Routed[o.Route]++
	if o.DuplicateOf != "" {
		p.Duplicates++
	}
	p.Stalled, p.Why, p.lastWait = time.Time{}, "", time.Time{}
}

// moved notes that work other than routing has finished.
func (p *progress) moved() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.Stalled, p.Why = time.Time{}, ""
}

// waited notes that work must wait, and reports whether that is news.
func (p *progress) waited(why string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.Why = why; p.Stalled.IsZero() {
		p.Stalled = time.Now()
	}
	if time.Since(p.said[why]) < time.Minute {
		return false
	}
	if p.said == nil || len(p.said) > 100 {
		p.said = map[string]time.Time{}
	}
	p.said[why] = time.Now()
	return true
}

// sessionWaited notes that a session has just run into trouble.
func (p *progress) sessionWaited() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lastWait = time.Now()
}

// justStalled spares a long queue from being parsed over and over in an outage:
// a few jobs a second find out whether it has ended.
func (p *progress) justStalled() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Since(p.lastWait) < 250*time.Millisecond
}

// report logs why a job must come again.
func (d *Dispatcher) report(ctx context.Context, trace delivery.Trace, err error) {
	switch {
	case err == nil, ctx.Err() != nil, errors.Is(err, errLater), errors.Is(err, store.ErrConflict):
	case !fault.Is(err, fault.KindWait):
		d.log.Warn("a session ended early and will be tried again", "trace", trace, "why", fault.Loggable(err))
	case d.progress.waited(fault.Loggable(err)):
		d.log.Warn("work is waiting, and nothing is lost", "why", fault.Loggable(err))
	}
}
