//go:build linux

package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// cost is what a command took, its children included: seconds and megabytes.
type cost struct{ cpu, wall, peak float64 }

func measure(cmd *exec.Cmd) (cost, error) {
	var c cost
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return c, err
	}
	done := make(chan error)
	go func() {
		err := cmd.Wait()
		c.wall = time.Since(start).Seconds()
		done <- err
	}()
	for tick := time.Tick(100 * time.Millisecond); ; {
		select {
		case <-tick:
			c.peak = max(c.peak, resident(cmd.Process.Pid))
		case err := <-done:
			if err != nil {
				return c, fmt.Errorf("%s: %w\n%s", filepath.Base(cmd.Path), err, &stderr)
			}
			c.cpu = (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds()
			return c, nil
		}
	}
}

// resident sums the resident megabytes of a process and its descendants. Pages
// that they share count once for each, so it errs on the high side.
func resident(pid int) float64 {
	var size, pages float64
	statm, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statm), &size, &pages) // a process that has ended counts 0
	total := pages * float64(os.Getpagesize()) / 1e6
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			if n, err := strconv.Atoi(child); err == nil {
				total += resident(n)
			}
		}
	}
	return total
}

// median returns the run of median wall time among three.
func median(run func() (cost, error)) (cost, error) {
	costs := make([]cost, 3)
	for i := range costs {
		var err error
		if costs[i], err = run(); err != nil {
			return cost{}, err
		}
	}
	slices.SortFunc(costs, func(a, b cost) int { return cmp.Compare(a.wall, b.wall) })
	return costs[1], nil
}
