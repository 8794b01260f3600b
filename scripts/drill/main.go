//go:build linux

// Drill breaks a deployment under load, and then proves that nothing was lost,
// filed twice or leaked. It needs root, to give the share a small disk of its own.
//
//	drill stack  [-deliveries N] [-seed N] [-cluster=false]   the built images of docker-compose.yml
//	drill single [-deliveries N] [-seed N] -program FILE      `docsluice run`
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"
	"time"
)

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, os.Args[1:])
	stop()
	if err != nil {
		log.Fatal("FAILED: ", err)
	}
}

func run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("drill", flag.ExitOnError)
	deliveries := flags.Int("deliveries", 2000, "the size of the load")
	seed := flags.Uint64("seed", 1, "picks the load, and the order and moments of the faults")
	cluster := flags.Bool("cluster", true, "run the faults on three NATS nodes with TLS, and not on one without")
	program := flags.String("program", "docsluice", "the program for single")
	if len(args) == 0 {
		return errors.New("usage: drill stack|single [flags]")
	}
	if args[0] == "model" && len(args) == 3 {
		return serveModel(args[1], args[2])
	}
	_ = flags.Parse(args[1:]) // it exits on an error

	home, err := os.MkdirTemp("", "docsluice-drill-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(home)
	d := &drill{home: home, random: rand.New(rand.NewPCG(*seed, 0))}
	d.load = newLoad(d.random, *deliveries)
	switch args[0] {
	case "stack":
		return drillStack(ctx, d, *cluster)
	case "single":
		return drillSingle(ctx, d, *program)
	}
	return fmt.Errorf("%q is no drill; use stack or single", args[0])
}

// step is one named part of a drill.
type step struct {
	name string
	do   func(context.Context) error
}

func inOrder(ctx context.Context, steps ...step) error {
	for _, s := range steps {
		start := time.Now()
		if err := errors.Join(s.do(ctx), ctx.Err()); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		log.Printf("%s (%.1f s)", s.name, time.Since(start).Seconds())
	}
	return nil
}

// patience is generous, since only a failing drill waits that long.
const patience = 3 * time.Minute

// eventually tries until there is no error, and else returns the last one.
func eventually(ctx context.Context, every time.Duration, try func() error) error {
	for deadline := time.Now().Add(patience); ; sleep(ctx, every) {
		if err := try(); err == nil || ctx.Err() != nil || time.Now().After(deadline) {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}

// expect returns an error unless the condition holds.
func expect(holds bool, otherwise string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(otherwise, args...)
}
