//go:build linux

package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
)

// execute runs a program and returns its standard output.
func execute(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.2000s%s", strings.Join(args, " "), err, out, &stderr)
	}
	return string(out), err
}

// process is a program that is killed and started again, with one log.
type process struct {
	args []string
	log  string
	cmd  *exec.Cmd
}

func (p *process) start(context.Context) error {
	log, err := os.OpenFile(p.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	p.cmd = exec.Command(p.args[0], p.args[1:]...)
	p.cmd.Stdout, p.cmd.Stderr = log, log
	return p.cmd.Start()
}

func (p *process) signal(s syscall.Signal) func(context.Context) error {
	return func(context.Context) error { return p.cmd.Process.Signal(s) }
}

func (p *process) kill(context.Context) error {
	if p.cmd == nil || p.cmd.Process == nil {
		return nil
	}
	err := p.cmd.Process.Kill()
	_ = p.cmd.Wait() // it says "killed"
	return err
}

// terminate asks the program to stop, which it must do without an error.
func (p *process) terminate(context.Context) error {
	if err := p.cmd.Process.Signal(syscall.SIGTERM); err != nil {
		return err
	}
	return p.cmd.Wait()
}

// logged counts the times that the log has the text.
func (p *process) logged(text string) int {
	log, _ := os.ReadFile(p.log)
	return bytes.Count(log, []byte(text))
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}
