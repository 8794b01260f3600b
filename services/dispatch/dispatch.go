// Package dispatch carries each delivery to its route. It takes an entry or a
// person's decision from its queue, opens a session, calls the stages in order
// and records the outcome. It acknowledges the job only then, so after any
// crash the job simply comes again.
package dispatch

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"docsluice/pkg/audit"
	"docsluice/pkg/bus"
	"docsluice/pkg/checkup"
	"docsluice/pkg/role"
	"docsluice/pkg/session"
	"docsluice/pkg/settings"
	"docsluice/pkg/stage"
	"docsluice/pkg/store"
)

// The caps on work in flight are the back-pressure.
const (
	entriesInFlight   = 16
	decisionsInFlight = 4
	bytesInFlight     = 128 << 20
)

// Dispatcher is one dispatch worker.
type Dispatcher struct {
	conn     *bus.Conn
	scratch  session.Store
	store    *store.Store
	trail    *audit.Trail
	settings settings.Settings
	log      *slog.Logger

	bytes    *semaphore.Weighted
	progress progress
	// filedBefore and policyNoted spare looking the same thing up again.
	filedBefore, policyNoted atomic.Bool
}

// New returns a dispatcher that has not started.
func New(conn *bus.Conn, scratch session.Store, st *store.Store, trail *audit.Trail, s settings.Settings, log *slog.Logger) *Dispatcher {
	return &Dispatcher{
		conn: conn, scratch: scratch, store: st, trail: trail, settings: s, log: log,
		bytes: semaphore.NewWeighted(bytesInFlight),
	}
}

// Register serves previews and checkups to the review role.
func (d *Dispatcher) Register(server *bus.Server) {
	stage.Preview.Handle(server, 4, d.preview)
	checkup.Serve(server, role.Dispatch, d.examine)
}

// Run works every queue until ctx is done.
func (d *Dispatcher) Run(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { d.store.Entries().Work(ctx, entriesInFlight, d.log, d.entry) })
	work.Go(func() { d.RunDecisions(ctx) })
	work.Go(func() { d.store.Outbox().Work(ctx, postsInFlight, d.log, d.post) })
	work.Go(func() { d.keepHouse(ctx) })
	work.Wait()
}

// RunDecisions carries out people's decisions until ctx is done. They have a
// queue of their own, so that none waits behind a backlog.
func (d *Dispatcher) RunDecisions(ctx context.Context) {
	d.store.Decisions().Work(ctx, decisionsInFlight, d.log, d.decision)
}
