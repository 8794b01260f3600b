//go:build linux

package main

import (
	"context"
	"errors"
	"log"
	"os"
	"slices"
	"syscall"
	"time"
)

// single is `docsluice run` and its model.
type single struct {
	*drill
	service, model *process
	// starts are the times from each start until the service was ready.
	starts []time.Duration
}

func drillSingle(ctx context.Context, d *drill, program string) (err error) {
	self, selfErr := os.Executable()
	port, portErr := freePort()
	address := "127.0.0.1:" + port
	s := &single{
		drill:   d,
		service: &process{args: []string{program, "run", "--dir", d.home, "--listen", "127.0.0.1:0"}, log: d.path("run.log")},
		model:   &process{args: []string{self, "model", address, d.modelNotes()}, log: d.path("model.log")},
	}
	d.command = func(ctx context.Context, args ...string) (string, error) {
		return execute(ctx, append([]string{program, "--dir", d.home}, args...)...)
	}
	if err := errors.Join(selfErr, portErr, os.Mkdir(d.path("model"), 0o700), os.WriteFile(d.path("docsluice.yaml"), settings(address), 0o600)); err != nil {
		return err
	}
	unmount, err := d.mountShare()
	if err != nil {
		return err
	}
	defer unmount()
	defer func() {
		_, _ = s.service.kill(ctx), s.model.kill(ctx)
		if err != nil {
			tail, _ := execute(context.WithoutCancel(ctx), "tail", "-n", "40", s.service.log)
			log.Print(tail)
		}
	}()
	return inOrder(ctx, slices.Concat(
		[]step{{"the model starts", s.model.start}, {"run starts", s.start}, {"the faults are over", s.faults}},
		d.verdict(), []step{{"SIGTERM ends it cleanly", s.service.terminate}})...)
}

func (s *single) start(ctx context.Context) error {
	const ready = "msg=ready"
	before, began := s.service.logged(ready), time.Now()
	if err := s.service.start(ctx); err != nil {
		return err
	}
	err := eventually(ctx, 20*time.Millisecond, func() error { return expect(s.service.logged(ready) > before, "run is not ready") })
	s.starts = append(s.starts, time.Since(began))
	return err
}

func (s *single) faults(ctx context.Context) error {
	err := s.inflict(ctx, append(slices.Repeat([]step{s.outage("kill -9", 0, s.service.kill, s.start)}, 5),
		s.outage("SIGTERM", 0, s.service.terminate, s.start),
		s.outage("let sessions expire", sessionTTL, s.service.signal(syscall.SIGSTOP), s.service.signal(syscall.SIGCONT)),
		s.outage("take the model away", 2*time.Second, s.model.kill, s.model.start),
		s.fillShare()))
	slices.Sort(s.starts)
	log.Printf("  %d starts were ready after %.2f s (median), at most %.2f s", len(s.starts), s.starts[len(s.starts)/2].Seconds(), slices.Max(s.starts).Seconds())
	return err
}
