package db

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hone/db/ledger"
	"hone/model"
)

const (
	// groupRows is the size at which a group takes no further request.
	groupRows = 2000
	// One writer makes the largest groups, which cost least. Others, up to
	// maxWriters, start only when a backlog of backlogRows waits for each.
	backlogRows = 250
	maxWriters  = 4
	// maxQueuedRows bounds the memory held by evidence that is waiting for Postgres.
	maxQueuedRows = 200_000
)

var errBacklog = &model.Error{
	Code: model.CodeUnavailable, Message: "evidence is arriving faster than it can be stored; try again", RetryAfter: time.Second,
}

// intake commits the evidence of concurrent requests together. It never waits
// for company: a group is whatever arrived while the last one was being written.
type intake struct {
	pool *pgxpool.Pool
	// novel counts the ledgers and requestIds that have been new since one was not.
	novel atomic.Int64
	// paused is held while no further group may begin.
	paused sync.Mutex

	mu      sync.Mutex
	queue   []*submission
	rows    int
	writers int
}

// newWriterPool returns connections for evidence alone, which plan each statement once.
func newWriterPool(ctx context.Context, config *pgxpool.Config) (*pgxpool.Pool, error) {
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, maxWriters
	config.ConnConfig.DefaultQueryExecMode = pgx.QueryExecModeCacheStatement
	limit := config.AfterConnect
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		// A plan is kept for long, and must not be one that suits only a table that is still small.
		_, err := conn.PgConn().Exec(ctx, "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off").ReadAll()
		return errors.Join(err, limit(ctx, conn))
	}
	return pgxpool.NewWithConfig(ctx, config)
}

// submission is one request's evidence.
type submission struct {
	project model.ID
	batch   *ledger.Batch
	// request is nil without a requestId.
	request *request
	// answer makes the result from the rows that are stored.
	answer func(stored *ledger.Batch) any

	// When done is closed, err is set, or else replay, or else result.
	done   chan struct{}
	err    error
	replay *request
	result any
}

// Record is Write for evidence: it returns once the batch and what it adds to the
// roll-ups are durable. It locks only the batch's sessions. The result is what
// answer, which may run more than once, makes of the rows that are stored.
func Record[In, Out any](
	ctx context.Context, d *DB, caller *model.Caller, requestID string, in In, batch *ledger.Batch, answer func(stored *ledger.Batch) *Out,
) (_ *Out, err error) {
	s := &submission{project: caller.ProjectID, batch: batch, answer: func(stored *ledger.Batch) any { return answer(stored) }}
	if requestID != "" {
		if s.request, err = newRequest(caller, requestID, in, time.Now()); err != nil {
			return nil, err
		}
	}
	if err := d.submit(ctx, s); err != nil {
		return nil, err
	}
	if s.replay == nil {
		return s.result.(*Out), nil
	}
	if err := s.request.repeats(s.replay); err != nil {
		return nil, err
	}
	out := new(Out)
	return out, json.Unmarshal([]byte(s.replay.Result), out)
}

// Assign records which arms sessions were given. A repeat changes nothing.
func (r Reader) Assign(ctx context.Context, assignments []*model.Assignment) error {
	if len(assignments) == 0 {
		return nil
	}
	return r.db.submit(ctx, &submission{
		project: r.project, batch: &ledger.Batch{Assignments: assignments}, answer: func(*ledger.Batch) any { return nil },
	})
}

func (d *DB) submit(ctx context.Context, s *submission) error {
	in := &d.intake
	s.done = make(chan struct{})
	in.mu.Lock()
	if in.rows+s.batch.Len() > maxQueuedRows {
		in.mu.Unlock()
		return errBacklog
	}
	in.queue, in.rows = append(in.queue, s), in.rows+s.batch.Len()
	if in.writers < maxWriters && in.rows >= in.writers*backlogRows {
		in.writers++
		go d.drain()
	}
	in.mu.Unlock()

	select {
	case <-s.done:
		return s.err
	case <-ctx.Done():
		in.withdraw(s)
		return ctx.Err()
	}
}

// withdraw drops a submission that no writer has taken. The queue thus holds only what
// requests in flight do, whose bytes are bounded.
func (in *intake) withdraw(s *submission) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if i := slices.Index(in.queue, s); i >= 0 {
		in.queue, in.rows = slices.Delete(in.queue, i, i+1), in.rows-s.batch.Len()
	}
}

// next returns the oldest submissions of one project, or none when the calling writer should end.
func (in *intake) next() []*submission {
	in.paused.Lock()
	defer in.paused.Unlock()
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.queue) == 0 || in.rows < (in.writers-1)*backlogRows {
		in.writers--
		return nil
	}
	group, project, rows := make([]*submission, 0, len(in.queue)), in.queue[0].project, 0
	in.queue = slices.DeleteFunc(in.queue, func(s *submission) bool {
		joins := s.project == project && rows < groupRows
		if joins {
			group, rows = append(group, s), rows+s.batch.Len()
		}
		return joins
	})
	in.rows -= rows
	return group
}

func (d *DB) drain() {
	for group := d.intake.next(); group != nil; group = d.intake.next() {
		// Postgres may refuse a group because of one request. Each then gets a try
		// of its own, unless the group timed out, as each of them would in turn.
		err := d.commitGroup(group)
		for _, s := range group {
			if s.err = err; refused(err) && !TimedOut(err) {
				s.err = d.commitGroup([]*submission{s})
			}
			close(s.done)
		}
	}
}
