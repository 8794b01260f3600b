//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"docsluice/pkg/outcome"
	"docsluice/pkg/role"
	"docsluice/pkg/testenv"
)

// drillStack checks a fresh stack, moves it by a backup to one that is scaled out,
// and breaks that one. It runs in the repository's root.
func drillStack(ctx context.Context, d *drill, cluster bool) (err error) {
	p := &project{drill: d, name: fmt.Sprint("docsluice-drill-", os.Getpid()), files: []string{"docker-compose.yml"}}
	if err := p.writeEnv(); err != nil {
		return err
	}
	unmount := func() {}
	defer func() {
		if err != nil {
			p.showLogs(ctx)
		}
		err = errors.Join(err, p.down(ctx))
		unmount()
	}()
	if err := inOrder(ctx, append(p.promises(), step{"a backup is made", p.backUp}, step{"the stack is removed", p.down})...); err != nil {
		return err
	}
	if cluster {
		p.files = append(p.files, "docker-compose.cluster.yml", "docker-compose.tls.yml")
	}
	if err := os.Rename(d.path("archive"), d.path("first-archive")); err != nil {
		return err
	}
	mounted, err := d.mountShare()
	if err != nil {
		return err
	}
	unmount = mounted
	return inOrder(ctx, slices.Concat(
		[]step{{"the backup is restored to a new stack", p.restore}, {"the faults are over", p.faults}},
		d.verdict(),
		[]step{{"no session value remains", p.checkRedis}, {"every container is healthy", p.healthy}, {"every container is locked down", p.checkLocks}},
	)...)
}

func (p *project) backUp(ctx context.Context) error {
	backup, err := p.compose(ctx, "run", "--rm", "-T", "--no-deps", "admin", "backup", "-")
	if err != nil {
		return err
	}
	return os.WriteFile(p.path("drill.backup"), []byte(backup), 0o644)
}

func (p *project) restore(ctx context.Context) error {
	if err := errors.Join(
		os.WriteFile(p.path("docsluice.yaml"), settings(p.model()+":8080"), 0o600),
		testenv.WriteCertificates(p.path("tls"), "nats", "nats-2", "nats-3", "redis"),
	); err != nil {
		return err
	}
	if _, err := execute(ctx, "cp", "--archive", p.path("first-archive")+"/.", p.path("archive")); err != nil {
		return err
	}
	for _, args := range [][]string{
		{"run", "--rm", "-T", "admin"},
		{"run", "--rm", "-T", "--no-deps", "--volume", p.path("drill.backup") + ":/tmp/backup:ro", "admin", "restore", "/tmp/backup"},
	} {
		if _, err := p.compose(ctx, args...); err != nil {
			return err
		}
	}
	if err := p.up(ctx, "--scale", "dispatch=2", "--scale", "parse=2", "--scale", "archive=2"); err != nil {
		return err
	}
	held := samples()[1]
	lines, err := p.await(ctx, held)
	if err != nil {
		return err
	}
	// This reads the original again.
	shown, err := p.command(ctx, "review", "show", string(lines[held.Name][0].Trace))
	return errors.Join(err, expect(lines[held.Name][0].Route == outcome.Quarantine && strings.Contains(shown, "调薪"), "the incident is not held as it was:\n%s", shown),
		p.startModel(ctx))
}

func (p *project) faults(ctx context.Context) error {
	ids, err := p.ids(ctx)
	if err != nil {
		return err
	}
	kill := func(name string, least time.Duration, ids ...string) step {
		return p.outage(name, least, docker(append([]string{"kill"}, ids...)...), docker(append([]string{"start"}, ids...)...))
	}
	nodes := slices.Concat(ids["nats"], ids["nats-2"], ids["nats-3"])
	faults := []step{
		kill("kill NATS", 0, nodes...), kill("kill Redis", 0, ids["redis"]...), kill("take the model away", 2*time.Second, p.model()),
		p.outage("let sessions expire", sessionTTL, docker(append([]string{"pause"}, ids["dispatch"]...)...), docker(append([]string{"unpause"}, ids["dispatch"]...)...)),
		p.fillShare(),
	}
	var stages []string
	for _, r := range role.Workers() {
		faults = append(faults, kill("kill "+string(r), 0, ids[string(r)][0]))
		if len(r.StageCallers()) > 0 && r != role.Egress {
			stages = append(stages, ids[string(r)][0])
		}
	}
	faults = append(faults, step{"cut a worker off", p.onAny(stages, p.cutOff)}, step{"SIGTERM", p.onAny(stages, terminate)})
	if len(nodes) > 1 {
		faults = append(faults, step{"stop one node, and work goes on", p.onAny(nodes, p.stopNode)})
	}
	return p.inflict(ctx, faults)
}

// onAny picks another of the containers each time.
func (p *project) onAny(ids []string, fault func(ctx context.Context, id string) error) func(context.Context) error {
	return func(ctx context.Context) error { return fault(ctx, ids[p.random.IntN(len(ids))]) }
}

// cutOff lasts longer than a caller waits for a sign of life.
func (p *project) cutOff(ctx context.Context, id string) error {
	bus := p.network("bus")
	return p.outage("", 7*time.Second, docker("network", "disconnect", bus, id), docker("network", "connect", bus, id)).do(ctx)
}

func terminate(ctx context.Context, id string) error {
	if err := docker("stop", id)(ctx); err != nil {
		return err
	}
	stopped, err := inspect(ctx, id)
	if err != nil {
		return err
	}
	return errors.Join(expect(stopped[0].State.ExitCode == 0, "%s ended with %d", stopped[0].service(), stopped[0].State.ExitCode), docker("start", id)(ctx))
}

// stopNode keeps a node down until a new delivery has gone all the way without it.
func (p *project) stopNode(ctx context.Context, id string) error {
	witness := minutes(fmt.Sprint("of witness ", p.random.Uint32N(1000)))
	witness.Name = fmt.Sprintf("witness-%x.md", p.random.Uint32())
	if err := errors.Join(docker("kill", id)(ctx), p.drop(witness)); err != nil {
		return err
	}
	_, err := p.await(ctx, witness)
	return errors.Join(err, docker("start", id)(ctx))
}

// checkRedis allows for the values of killed dispatchers, which have to expire.
func (p *project) checkRedis(ctx context.Context) error {
	ids, err := p.ids(ctx)
	if err != nil {
		return err
	}
	return eventually(ctx, time.Second, func() error {
		size, err := execute(ctx, "docker", "exec", ids["redis"][0], "sh", "-c", "REDISCLI_AUTH=$(cat monitor) redis-cli -s /tmp/redis.sock --user monitor dbsize")
		return errors.Join(err, expect(size == "0\n", "Redis holds %s", size))
	})
}
