//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// service is a running `docsluice run`.
type service struct {
	*exec.Cmd
	// ready is how long it took to start.
	ready time.Duration
}

func (b *bench) serve(home string) (*service, error) {
	s := &service{Cmd: exec.Command(b.binary, "run", "--dir", home, "--listen", "127.0.0.1:0")}
	logs, err := s.StderrPipe()
	if err != nil {
		return nil, err
	}
	start := time.Now()
	if err := s.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(logs); lines.Scan(); {
		if strings.Contains(lines.Text(), "msg=ready") {
			s.ready = time.Since(start)
			go func() { _, _ = io.Copy(io.Discard, logs) }()
			return s, nil
		}
	}
	return nil, errors.Join(errors.New("run did not start"), s.Wait())
}

func (s *service) stop() {
	_ = s.Process.Signal(syscall.SIGTERM)
	_ = s.Wait()
}

// idle measures a second start, and the memory of a `run` with nothing to do.
func (b *bench) idle() error {
	papers, err := b.papers()
	if err != nil {
		return err
	}
	home, _, err := b.drain(maps.All(papers))
	if err != nil {
		return err
	}
	s, err := b.serve(home)
	if err != nil {
		return err
	}
	defer s.stop()
	time.Sleep(10 * time.Second)
	fmt.Fprintf(b.out, "  run: until ready, and idle\t\t%.2f\t%.0f\t\n", s.ready.Seconds(), resident(s.Process.Pid))
	return nil
}

// answers times what people ask of a `run` that serves a large archive.
func (b *bench) answers(home string) error {
	s, err := b.serve(home)
	if err != nil {
		return err
	}
	defer s.stop()
	question := []string{"ask", "When did pallet 4200 reach its bay?"}
	first, err := measure(exec.Command(b.binary, append(question, "--dir", home)...))
	if err != nil {
		return err
	}
	b.row("the first ask, which indexes it all", first)
	for _, args := range [][]string{{"list", "--json"}, {"list"}, {"review", "list"}, question} {
		c, err := median(func() (cost, error) { return measure(exec.Command(b.binary, append(args, "--dir", home)...)) })
		if err != nil {
			return err
		}
		b.row(strings.Join(args, " "), c)
	}
	fmt.Fprintf(b.out, "  run: until ready, and after these\t\t%.2f\t%.0f\t\n", s.ready.Seconds(), resident(s.Process.Pid))
	return nil
}
