package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/spf13/cobra"

	"docsluice/pkg/session"
	"docsluice/pkg/state"
)

// pulseVariable names the file in which a worker says how it is. A stage worker
// listens on no port, so a health check has no other way to ask this very process.
const pulseVariable = "DOCSLUICE_PULSE"

const (
	pulseEvery = 2 * time.Second
	pulseLasts = 30 * time.Second
	pulseWell  = "ok"
)

func (a *app) healthCommand() *cobra.Command {
	return &cobra.Command{
		Use: "health", Short: "Succeed if this container's worker is serving and reaches NATS and Redis", Args: cobra.NoArgs,
		Example: "  docker-compose exec parse docsluice health",
		RunE: func(*cobra.Command, []string) error {
			file := os.Getenv(pulseVariable)
			if file == "" {
				return exitError{errors.New("set " + pulseVariable + " to the same file for the worker and for this command; for run, ask the console's /healthz"), exitUsage}
			}
			info, err := os.Stat(file)
			if err != nil || time.Since(info.ModTime()) > pulseLasts {
				return errors.New("the worker has not started, or has stopped answering; see its log")
			}
			said, err := os.ReadFile(file)
			if err == nil && string(said) != pulseWell {
				return errors.New(string(said))
			}
			fmt.Fprintln(a.stdout, string(said))
			return err
		},
	}
}

// pulse keeps the pulse file fresh until ctx is done.
func pulse(n *node) loop {
	return func(ctx context.Context) {
		file := os.Getenv(pulseVariable)
		if file == "" {
			return
		}
		defer os.Remove(file)
		ticker := time.NewTicker(pulseEvery)
		defer ticker.Stop()
		for {
			_ = state.WriteFile(file, []byte(n.condition(ctx))) // without it the check fails, as it should
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
		}
	}
}

func (n *node) condition(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := n.conn.NATS().FlushWithContext(ctx); err != nil {
		return "NATS doesn't answer: " + err.Error()
	}
	if redis, ok := n.scratch.(*session.Redis); ok {
		if err := redis.Ping(ctx); err != nil {
			return "Redis doesn't answer: " + err.Error()
		}
	}
	return pulseWell
}
