package store

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"docsluice/pkg/bus"
	"docsluice/pkg/role"
)

// Queue is durable work. A job stays in it until a worker has finished it, so
// redelivery is the recovery from every crash.
type Queue[T any] struct {
	table Table[T]
}

// NewQueue returns the queue in stream.
func NewQueue[T any](s *Store, stream role.Stream) Queue[T] { return Queue[T]{NewTable[T](s, stream)} }

// Add queues a job, or returns ErrConflict while one with that key is queued.
func (q Queue[T]) Add(ctx context.Context, key string, job T) error {
	_, err := q.table.Replace(ctx, key, 0, job)
	return err
}

// Peek returns the queued job with that key, or ErrNotFound.
func (q Queue[T]) Peek(ctx context.Context, key string) (Row[T], error) { return q.table.Get(ctx, key) }

// Backlog counts the unfinished jobs and says when the oldest was queued.
func (q Queue[T]) Backlog(ctx context.Context) (n int, oldest time.Time, err error) {
	state, err := q.table.store.State(ctx, q.table.stream)
	if err != nil || state.Msgs == 0 {
		return 0, time.Time{}, err
	}
	return int(state.Msgs), state.FirstTime, nil
}

// Job is one handing-out of queued work.
type Job[T any] struct {
	Value T
	// Attempt counts from 1. It grows when a worker dies or makes the job wait.
	Attempt int
}

const (
	firstWait   = 500 * time.Millisecond
	longestWait = 15 * time.Second
	// handBack is how long a job may go on after the worker is told to stop.
	handBack = 3 * time.Second
)

// Work runs do on up to n jobs at a time until ctx is done. A job for which do
// returns an error comes back later, each time after a longer wait.
func (q Queue[T]) Work(ctx context.Context, n int, log *slog.Logger, do func(context.Context, Job[T]) error) {
	jobCtx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(handBack, cancel) })()

	var workers sync.WaitGroup
	for range n {
		workers.Go(func() {
			var consumer jetstream.Consumer
			for ctx.Err() == nil {
				if msg := q.next(ctx, &consumer); msg != nil {
					q.run(jobCtx, msg, log, do)
				}
			}
		})
	}
	workers.Wait()
}

// next waits a while for one job. Nothing is fetched ahead, so a busy worker
// never sits on a job that an idle one could take.
func (q Queue[T]) next(ctx context.Context, consumer *jetstream.Consumer) jetstream.Msg {
	wait, cancel := context.WithTimeout(ctx, 4*time.Second)
	defer cancel()
	var msg jetstream.Msg
	var err error
	if *consumer == nil {
		*consumer, err = q.table.store.js.Consumer(wait, q.table.stream.Name(), role.WorkConsumer)
	}
	if err == nil {
		msg, err = (*consumer).Next(jetstream.FetchContext(wait))
	}
	if err != nil && !errors.Is(err, nats.ErrTimeout) {
		select { // the broker is away
		case <-wait.Done():
		case <-time.After(firstWait):
		}
	}
	return msg
}

// run ignores errors in acknowledging: the job then comes again, and every job
// can be done twice.
func (q Queue[T]) run(ctx context.Context, msg jetstream.Msg, log *slog.Logger, do func(context.Context, Job[T]) error) {
	job := Job[T]{Attempt: 1}
	if meta, err := msg.Metadata(); err == nil {
		job.Attempt = int(min(meta.NumDelivered, 1<<30))
	}
	if json.Unmarshal(msg.Data(), &job.Value) != nil {
		log.Error("dropped a message that is not a job", "stream", q.table.stream)
		_ = msg.Term()
		return
	}
	stop := bus.Every(ackWait/4, func() { _ = msg.InProgress() })
	err := do(ctx, job)
	stop()
	switch {
	case err == nil:
		_ = msg.Ack()
	case ctx.Err() != nil:
		_ = msg.Nak()
	default:
		_ = msg.NakWithDelay(min(firstWait<<min(job.Attempt-1, 8), longestWait))
	}
}
