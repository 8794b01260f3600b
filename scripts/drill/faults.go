//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const sessionTTL = 4 * time.Second

// drill is what every kind of deployment has.
type drill struct {
	home   string
	random *rand.Rand
	load   []paper
	// command runs a docsluice command against the deployment.
	command func(ctx context.Context, args ...string) (string, error)
}

func (d *drill) path(names ...string) string {
	return filepath.Join(append([]string{d.home}, names...)...)
}

func (d *drill) modelNotes() string { return d.path("model", "requests") }

func (d *drill) drop(papers ...paper) error {
	for _, p := range papers {
		name := d.path("mailbox", p.Name)
		if err := errors.Join(os.WriteFile(name+".part", p.Data, 0o644), os.Rename(name+".part", name)); err != nil {
			return err
		}
	}
	return nil
}

// inflict deals the faults in a random order, more often for a larger load. Each
// comes just after the next part of the load has begun to reach the share, and so
// hits work in flight at every stage.
func (d *drill) inflict(ctx context.Context, faults []step) error {
	faults = slices.Repeat(faults, 1+len(d.load)/1000)
	d.random.Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })
	for i, fault := range faults {
		part := d.load[i*len(d.load)/len(faults) : (i+1)*len(d.load)/len(faults)]
		before := d.filed()
		if err := d.drop(part...); err != nil {
			return err
		}
		// If the last fault still holds work up, this one comes on top of it.
		for until := time.Now().Add(4 * time.Second); d.filed() == before && ctx.Err() == nil && time.Now().Before(until); {
			sleep(ctx, 20*time.Millisecond)
		}
		sleep(ctx, d.upTo(30*time.Millisecond))
		fault.name = fmt.Sprintf("  fault %d of %d: %s", i+1, len(faults), fault.name)
		if err := inOrder(ctx, fault); err != nil {
			return err
		}
	}
	return nil
}

// filed changes when a file is added to the share.
func (d *drill) filed() (latest int64) {
	folders, _ := filepath.Glob(d.path("archive", "[a-z]*", "[a-z]*", "[0-9]*"))
	for _, folder := range folders {
		if info, err := os.Stat(folder); err == nil && info.IsDir() {
			latest = max(latest, info.ModTime().UnixNano())
		}
	}
	return latest
}

func (d *drill) taken(p paper) bool {
	_, err := os.Stat(d.path("mailbox", p.Name))
	return errors.Is(err, fs.ErrNotExist)
}

func (d *drill) upTo(limit time.Duration) time.Duration {
	return time.Duration(d.random.Int64N(int64(limit)))
}

// outage does harm, waits at least that long, and mends it.
func (d *drill) outage(name string, least time.Duration, harm, mend func(context.Context) error) step {
	return step{name, func(ctx context.Context) error {
		if err := harm(ctx); err != nil {
			return err
		}
		sleep(ctx, least+d.upTo(time.Second))
		return mend(ctx)
	}}
}

// mountShare gives the archive a disk that is small enough to fill.
func (d *drill) mountShare() (unmount func(), err error) {
	dir := d.path("archive")
	if err := os.Mkdir(dir, 0o755); err != nil {
		return nil, err
	}
	if err := syscall.Mount("drill", dir, "tmpfs", 0, fmt.Sprintf("mode=755,size=%dk", 32<<10+64*len(d.load))); err != nil {
		return nil, fmt.Errorf("mounting a small share, which only root can: %w", err)
	}
	return func() { _ = syscall.Unmount(dir, syscall.MNT_DETACH) }, nil
}

func (d *drill) fillShare() step {
	ballast := d.path("archive", "ballast")
	fill := func(context.Context) error {
		file, err := os.Create(ballast)
		if err != nil {
			return err
		}
		defer file.Close()
		for block := make([]byte, 1<<20); err == nil; {
			_, err = file.Write(block)
		}
		return expect(errors.Is(err, syscall.ENOSPC), "the share is not full: %w", err)
	}
	return d.outage("fill the share", 3*time.Second, fill, func(context.Context) error { return os.Remove(ballast) })
}
