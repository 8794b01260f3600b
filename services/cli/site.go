package cli

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"docsluice/pkg/audit"
	"docsluice/pkg/broker"
	"docsluice/pkg/bus"
	"docsluice/pkg/credential"
	"docsluice/pkg/fault"
	"docsluice/pkg/role"
	"docsluice/pkg/session"
	"docsluice/pkg/state"
	"docsluice/pkg/store"
)

// purpose is why a process opens a home folder.
type purpose int

const (
	forCommand purpose = iota // to answer one command; no new delivery is taken
	forOnce                   // to drain the mailbox
	forServing                // to serve until it is stopped
)

// site is a process's way to the bus: as the host of the embedded broker, as a
// guest of that host, or as a client of separate servers.
type site struct {
	setup
	purpose purpose
	log     *slog.Logger
	// stderr is for what a person must see whole, such as a link.
	stderr io.Writer
	// hosting says that this process has the embedded broker and every role.
	hosting bool
	// usedBefore says that the hosted store is not new.
	usedBefore bool
	dial       func(role.Role) (*node, error)
	workers

	closers []func()
}

// node is one role's place on the bus.
type node struct {
	creds   credential.Set
	conn    *bus.Conn
	store   *store.Store
	scratch session.Store
	// trail is nil for a role without the audit key.
	trail *audit.Trail
	log   *slog.Logger
}

// connect logs in as r, until the site is closed.
func (s *site) connect(r role.Role) (*node, error) {
	n, err := s.dial(r)
	if err != nil {
		return nil, err
	}
	s.onClose(n.conn.Close)
	n.store, n.log = store.New(n.conn), s.log.With("role", r)
	if n.creds.Keys[role.AuditKey] != nil {
		n.trail = audit.New(n.store, n.creds, n.log)
	}
	return n, nil
}

func (s *site) onClose(f func()) { s.closers = append(s.closers, f) }

// close undoes everything, the last thing first.
func (s *site) close() {
	for _, f := range slices.Backward(s.closers) {
		f()
	}
	s.closers = nil
}

// open reaches the bus of the home folder, and hosts it if no one else does.
func (a *app) open(ctx context.Context, p purpose) (*site, error) {
	loaded, err := a.load()
	if err != nil {
		return nil, err
	}
	s := &site{setup: loaded, purpose: p, log: a.log(), stderr: a.stderr}
	if a.credentials != "" {
		err = s.useServers(a.credentials)
	} else {
		err = s.hostOrVisit(ctx)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *site) hostOrVisit(ctx context.Context) error {
	const pause = 20 * time.Millisecond
	folder := state.Folder(s.StateDir())
	for waited := 0; ; waited++ {
		tenancy, err := folder.TryHost()
		if err != nil {
			return fmt.Errorf("opening the state folder: %w", err)
		}
		if tenancy != nil {
			return s.host(ctx, folder, tenancy)
		}
		if visited, err := s.visit(folder); visited || err != nil {
			return err
		}
		switch time.Duration(waited) * pause {
		case 3 * time.Second:
			s.log.Warn("waiting for another docsluice command that is using this folder")
		case 2 * time.Minute:
			return fault.Wait("another docsluice command, such as guard, is still using this folder; end it, and start run before it", nil)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pause):
		}
	}
}

// host starts the embedded broker and every role.
func (s *site) host(ctx context.Context, folder state.Folder, tenancy *state.Tenancy) error {
	s.onClose(tenancy.Release)
	master, err := folder.Open()
	if err != nil {
		return err
	}
	_, err = os.Stat(folder.StoreDir())
	s.usedBefore = err == nil
	b, err := broker.Start(folder.StoreDir(), master, s.log)
	if err != nil {
		return err
	}
	s.onClose(b.Close)
	scratch := session.NewMemory(s.Bus.SessionTTL)
	s.hosting, s.dial = true, func(r role.Role) (*node, error) {
		conn, err := b.Connect(r, s.log.With("role", r))
		return &node{creds: master.For(r), conn: conn, scratch: scratch.As(r)}, err
	}
	admin, err := s.connect(role.Admin)
	if err != nil {
		return err
	}
	if err := admin.store.Provision(ctx, 1); err != nil {
		return err
	}
	for _, r := range startOrder {
		if err := s.start(ctx, r); err != nil {
			return err
		}
	}
	patience := 3 * time.Second
	if s.purpose != forServing {
		patience = time.Minute
	}
	s.onClose(func() { tenancy.Dismiss(patience) })
	return tenancy.Announce(state.Address{URL: b.URL(), Serving: s.purpose == forServing})
}

// visit becomes a guest of the process that hosts the folder, if it will do.
func (s *site) visit(folder state.Folder) (visited bool, err error) {
	address, leave, ok := folder.Visit()
	if !ok {
		return false, nil
	}
	if s.purpose != forCommand && !address.Serving {
		leave() // that host will be gone in a moment
		return false, nil
	}
	s.onClose(leave)
	if s.purpose == forServing {
		return false, errors.New("docsluice is already running on " + s.Home)
	}
	master, err := credential.ReadMaster(folder.KeyFile())
	s.dial = func(r role.Role) (*node, error) {
		conn, err := bus.Connect(address.URL, master.For(r), s.log)
		for tries := 0; err != nil && tries < 25; tries++ { // the host may be restarting its store
			time.Sleep(200 * time.Millisecond)
			conn, err = bus.Connect(address.URL, master.For(r), s.log)
		}
		if err != nil {
			return nil, fault.Wait("the docsluice that is running on this folder doesn't answer; its log says why", err)
		}
		return &node{creds: master.For(r), conn: conn}, nil
	}
	return true, err
}

// useServers reaches separate NATS and Redis servers with one role's credentials.
func (s *site) useServers(file string) error {
	creds, err := credential.ReadSet(file)
	if err != nil {
		return exitError{err, exitUsage}
	}
	s.Bus = s.Bus.WithEnvironment()
	var options []nats.Option
	var trust *tls.Config
	if s.Bus.CAFile != "" {
		pem, err := os.ReadFile(s.Path(s.Bus.CAFile))
		if trust = (&tls.Config{RootCAs: x509.NewCertPool()}); err != nil || !trust.RootCAs.AppendCertsFromPEM(pem) {
			return exitError{errors.Join(errors.New("bus.ca_file: it must be a PEM file with a certificate"), err), exitUsage}
		}
		options = append(options, nats.Secure(trust))
	}
	s.dial = func(r role.Role) (*node, error) {
		if r != creds.Role {
			return nil, exitError{fmt.Errorf("this needs the credentials of %s, but %s holds those of %s", r, file, creds.Role), exitUsage}
		}
		conn, err := bus.Connect(s.Bus.NATS, creds, s.log.With("role", r), options...)
		if err != nil {
			return nil, fault.Wait("NATS can't be reached; check that it runs, and bus.nats", err)
		}
		n := &node{creds: creds, conn: conn}
		if !r.UsesScratch() {
			return n, nil
		}
		redis, err := session.NewRedis(s.Bus.Redis, r, creds.RedisPassword, trust, s.Bus.SessionTTL)
		if err != nil {
			conn.Close()
			return nil, exitError{err, exitUsage}
		}
		s.onClose(func() { _ = redis.Close() })
		n.scratch = redis
		return n, nil
	}
	return nil
}
