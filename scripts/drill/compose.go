//go:build linux

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"time"
)

// project is a Compose project of the drill's own, whose folder is the drill's home.
type project struct {
	*drill
	name  string
	files []string
	// port is the console's.
	port string
}

func (p *project) compose(ctx context.Context, args ...string) (string, error) {
	command := []string{"docker-compose", "--project-name", p.name, "--project-directory", p.home}
	for _, file := range p.files {
		command = append(command, "--file", file)
	}
	return execute(ctx, append(command, args...)...)
}

// docker returns an action that runs a docker command.
func docker(args ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		_, err := execute(ctx, append([]string{"docker"}, args...)...)
		return err
	}
}

// container is what Docker says of one.
type container struct {
	ID     string
	Config struct {
		User   string
		Labels map[string]string
	}
	HostConfig struct {
		ReadonlyRootfs  bool
		CapAdd, CapDrop []string
		Memory          int64
		PortBindings    map[string][]struct{ HostIP string }
	}
	State struct {
		Running  bool
		ExitCode int
		Health   struct{ Status string }
	}
	Mounts []struct {
		Type, Name, Source string
		RW                 bool
	}
	NetworkSettings struct {
		Networks map[string]struct{ IPAddress string }
	}
	RestartCount int
}

func (c container) service() string { return c.Config.Labels["com.docker.compose.service"] }

func inspect(ctx context.Context, ids ...string) ([]container, error) {
	out, err := execute(ctx, append([]string{"docker", "container", "inspect"}, ids...)...)
	if err != nil {
		return nil, err
	}
	var containers []container
	return containers, json.Unmarshal([]byte(out), &containers)
}

// containers lists those that are meant to keep running, in the order of their services.
func (p *project) containers(ctx context.Context) ([]container, error) {
	ids, err := execute(ctx, "docker", "ps", "--all", "--quiet", "--filter", "label=com.docker.compose.project="+p.name)
	if err != nil {
		return nil, err
	}
	all, err := inspect(ctx, strings.Fields(ids)...)
	slices.SortFunc(all, func(a, b container) int { return strings.Compare(a.service(), b.service()) })
	return slices.DeleteFunc(all, func(c container) bool { return c.service() == "setup" || c.service() == "admin" }), err
}

// ids returns the containers of each service.
func (p *project) ids(ctx context.Context) (map[string][]string, error) {
	containers, err := p.containers(ctx)
	ids := map[string][]string{}
	for _, c := range containers {
		ids[c.service()] = append(ids[c.service()], c.ID)
	}
	return ids, err
}

func (p *project) up(ctx context.Context, args ...string) error {
	if _, err := p.compose(ctx, append([]string{"up", "--detach", "--no-build"}, args...)...); err != nil {
		return err
	}
	ids, err := p.ids(ctx)
	if err != nil {
		return err
	}
	p.command = func(ctx context.Context, args ...string) (string, error) {
		return execute(ctx, append([]string{"docker", "exec", ids["review"][0], "docsluice"}, args...)...)
	}
	return nil
}

func (p *project) healthy(ctx context.Context) error {
	return eventually(ctx, time.Second, func() error {
		containers, err := p.containers(ctx)
		for _, c := range containers {
			err = errors.Join(err, expect(c.State.Running && c.State.Health.Status == "healthy", "%s is not healthy", c.service()))
		}
		return err
	})
}

func (p *project) network(name string) string { return p.name + "_" + name }

func (p *project) model() string { return p.name + "-model" }

// startModel runs the drill's model on the outer network.
func (p *project) startModel(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(p.path("model"), 0o700); err != nil {
		return err
	}
	return docker("run", "--detach", "--pull", "never", "--name", p.model(), "--user", "0", "--network", p.network("outside"),
		"--volume", self+":/drill:ro", "--volume", p.path("model")+":/notes", "--entrypoint", "/drill",
		"docsluice-worker:"+imageTag(), "model", ":8080", "/notes/requests")(ctx)
}

func imageTag() string {
	if tag := os.Getenv("DOCSLUICE_TAG"); tag != "" {
		return tag
	}
	return "local"
}

// down removes all that the project has made in Docker.
func (p *project) down(ctx context.Context) error {
	ctx = context.WithoutCancel(ctx)
	// Compose doesn't know the model, nor a one-off container that was interrupted.
	if err := p.remove(ctx, "container", "--all"); err != nil {
		return err
	}
	// Docker 20.10 can lose count of a network's endpoints, and then refuses to
	// remove it until it restarts. An empty network holds no state.
	if err := p.remove(ctx, "network"); err != nil {
		log.Print("a network stays: ", err)
	}
	return p.remove(ctx, "volume")
}

// remove deletes the project's Docker objects of one kind, one at a time, since
// removals that overlap are what makes Docker lose count.
func (p *project) remove(ctx context.Context, kind string, flags ...string) error {
	ids, err := execute(ctx, append([]string{"docker", kind, "ls", "--quiet", "--filter", "name=^" + p.name + "[-_]"}, flags...)...)
	if err != nil {
		return err
	}
	for id := range strings.FieldsSeq(ids) {
		args := []string{kind, "rm", id}
		if kind == "container" {
			args = append(args, "--force", "--volumes")
		}
		err = errors.Join(err, docker(args...)(ctx))
	}
	return err
}

func (p *project) showLogs(ctx context.Context) {
	logs, _ := p.compose(context.WithoutCancel(ctx), "logs", "--no-color", "--tail", "15")
	log.Print("the ends of the logs:\n", logs)
}

// writeEnv picks ports that are free.
func (p *project) writeEnv() error {
	var env []byte
	for _, name := range []string{"DOCSLUICE_NATS_PORT", "DOCSLUICE_REDIS_PORT", "DOCSLUICE_PORT"} {
		var err error
		if p.port, err = freePort(); err != nil {
			return err
		}
		env = fmt.Appendf(env, "%s=%s\n", name, p.port)
	}
	return os.WriteFile(p.path(".env"), env, 0o600)
}
