//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sync/errgroup"

	"docsluice/pkg/outcome"
	"docsluice/pkg/sample"
)

// promises are what a stack must keep as it comes from a clean clone.
func (p *project) promises() []step {
	return []step{
		{"the stack starts with no earlier step", func(ctx context.Context) error { return p.up(ctx) }},
		{"a contract is archived and the incident is held", p.checkSamples},
		{"every container is locked down", p.checkLocks},
		{"only egress and intake reach the outer network", p.checkReach},
		{"the console, doctor and ask answer", p.checkCommands},
		{"every container is healthy", p.healthy},
	}
}

func samples() []paper {
	return []paper{{sample.EnglishContract(), outcome.Archive}, {sample.SalaryMail(), outcome.Quarantine}}
}

func (p *project) checkSamples(ctx context.Context) error {
	papers := samples()
	if err := p.drop(papers...); err != nil {
		return err
	}
	lines, err := p.await(ctx, papers...)
	if err != nil {
		return err
	}
	files, err := p.shareFiles()
	contract, incident := lines[papers[0].Name][0], lines[papers[1].Name][0]
	if err := errors.Join(err,
		expect(contract.Route == outcome.Archive, "the contract took the route %s: %v", contract.Route, contract.Reasons),
		expect(incident.Route == outcome.Quarantine, "the incident took the route %s", incident.Route)); err != nil {
		return err
	}
	for name := range files {
		err = errors.Join(err, expect(!strings.Contains(name, incident.Trace.Short()), "the incident left %s in the share", name))
	}
	filed := contract.Documents[0].Path
	info, statErr := os.Stat(p.path("archive", filed))
	if statErr != nil {
		return statErr
	}
	return errors.Join(err, expect(digest(files[filed]) == digest(papers[0].Data), "the contract is not whole"),
		expect(info.Sys().(*syscall.Stat_t).Uid == 1000, "the contract does not belong to the stack's user"))
}

func (p *project) checkLocks(ctx context.Context) error {
	containers, err := p.containers(ctx)
	for _, c := range containers {
		if faults := p.locks(c); faults != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", c.service(), faults))
		}
	}
	return err
}

func (p *project) locks(c container) error {
	host, service := c.HostConfig, c.service()
	faults := []error{
		expect(c.Config.User == "1000:1000", "it runs as %q", c.Config.User),
		expect(host.ReadonlyRootfs, "it is not read-only"),
		expect(slices.Equal(host.CapDrop, []string{"ALL"}) && len(host.CapAdd) == 0, "it has capabilities"),
		expect(host.Memory > 0, "it has no memory limit"),
		expect(c.RestartCount == 0, "it crashed %d times", c.RestartCount),
	}
	for port, bindings := range host.PortBindings {
		faults = append(faults, expect(len(bindings) == 1 && bindings[0].HostIP == "127.0.0.1", "port %s is published beyond loopback", port))
	}
	own := map[string]string{"nats": "store", "nats-2": "store-2", "nats-3": "store-3", "parse": "cache", "review": "index"}[service]
	for _, m := range c.Mounts {
		folder, _, _ := strings.Cut(service, "-")
		allowed := m.Name == p.name+"_"+folder && !m.RW || m.Name == p.name+"_"+own ||
			m.Source == p.path("mailbox") && service == "intake" ||
			m.Source == p.path("archive") && (service == "archive" || service == "review" && !m.RW)
		faults = append(faults, expect(allowed, "it mounts %s", m.Source))
	}
	return errors.Join(faults...)
}

// checkReach has each container try the drill's own, on the outer network.
func (p *project) checkReach(ctx context.Context) error {
	if err := p.startModel(ctx); err != nil {
		return err
	}
	target, err := inspect(ctx, p.model())
	if err != nil {
		return err
	}
	address := target[0].NetworkSettings.Networks[p.network("outside")].IPAddress
	try := func(id string) (reached bool, err error) {
		out, err := execute(ctx, "docker", "exec", id, "bash", "-c", `timeout 2 bash -c ": </dev/tcp/$0/8080" && echo reached || true`, address)
		return out == "reached\n", err
	}
	ids, err := p.ids(ctx)
	if err != nil {
		return err
	}
	for _, service := range []string{"egress", "intake"} {
		err = errors.Join(err, eventually(ctx, 0, func() error {
			reached, err := try(ids[service][0])
			return errors.Join(err, expect(reached, "%s has no way out", service))
		}))
		delete(ids, service)
	}
	var closed errgroup.Group
	for service, id := range ids {
		closed.Go(func() error {
			reached, err := try(id[0])
			return errors.Join(err, expect(!reached, "%s has a way out", service))
		})
	}
	return errors.Join(err, closed.Wait())
}

func (p *project) checkCommands(ctx context.Context) error {
	response, err := http.Get("http://127.0.0.1:" + p.port + "/healthz")
	if err != nil {
		return err
	}
	defer response.Body.Close()
	checks, doctorErr := p.command(ctx, "doctor")
	answer, askErr := p.command(ctx, "ask", "What is the total contract price of the Supply Agreement?")
	return errors.Join(doctorErr, askErr,
		expect(response.StatusCode == http.StatusOK, "the console answers %s", response.Status),
		expect(strings.Contains(checks, "chi_sim"), "parse has no OCR for Chinese:\n%s", checks),
		expect(strings.Contains(answer, "214,500"), "ask answers:\n%s", answer))
}
