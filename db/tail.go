package db

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"hone/model"
)

const (
	// pollInterval backs up the doorbell, which is lost with its connection.
	pollInterval = 250 * time.Millisecond
	// trustTime is how long after a complete read of the log caches may answer.
	// It bounds how stale a server can be when it is cut off.
	trustTime = time.Second
	// amnesiaTime is how long a server may be cut off before it drops its caches
	// whole, lest the events that it missed have been pruned.
	amnesiaTime = time.Minute
	tailTimeout = 5 * time.Second
	// tailBatch is how many of a project's runs of events are read at a time.
	tailBatch = 200
)

// tail reads every project's log in order, drops what each event makes stale
// from the caches, and only then hands the event to followers.
type tail struct {
	db      *DB
	wake    chan struct{}
	running sync.WaitGroup
	// pool is one connection of the tail's own. Were it to queue behind a flood of
	// requests, the caches would be bypassed just when they are most needed.
	pool *pgxpool.Pool

	epoch time.Time
	// readAt is when the last complete read began, as time since epoch.
	readAt    atomic.Int64
	positions atomic.Pointer[map[model.ID]int64]

	// reading is held while the log is read and followers are called.
	reading   sync.Mutex
	followers []func([]*model.Event)
}

func newTail(d *DB) *tail {
	return &tail{db: d, wake: make(chan struct{}, 1), epoch: time.Now().Add(-trustTime)}
}

// Follow has follower called with each new stretch of one project's events, in
// order, one call at a time. It must be called before Start. A follower must not
// block, and must not modify the events.
func (d *DB) Follow(follower func([]*model.Event)) {
	d.tail.followers = append(d.tail.followers, follower)
}

// Following reports whether this server is up to date with the event log.
func (d *DB) Following() bool { return d.tail.current() }

func (t *tail) current() bool { return t.sinceRead() < trustTime }

func (t *tail) sinceRead() time.Duration { return time.Since(t.epoch) - time.Duration(t.readAt.Load()) }

// start begins at the heads of the logs.
func (t *tail) start(ctx context.Context) error {
	logs, err := all[EventLog](ctx, t.db.bun.NewSelect().Model((*EventLog)(nil)))
	if err != nil {
		return err
	}
	positions := make(map[model.ID]int64, len(logs))
	for _, log := range logs {
		positions[log.ProjectID] = log.Head
	}
	config := t.db.pool.Config()
	config.MinConns, config.MinIdleConns, config.MaxConns = 0, 0, 1
	if t.pool, err = pgxpool.NewWithConfig(ctx, config); err != nil {
		return err
	}
	t.positions.Store(&positions)
	t.running.Go(func() {
		defer t.pool.Close()
		t.poll(ctx)
	})
	t.running.Go(func() { t.listen(ctx) })
	return t.catchUp(ctx, func() bool { return true })
}

// committed lets a caller read its own writes on this server at once.
func (t *tail) committed(events []*model.Event) {
	for _, event := range events {
		t.db.caches.forget(event)
	}
	if len(events) > 0 {
		ring(t.wake)
	}
}

// ring wakes a loop, or leaves it the one call that it has yet to take.
func ring(bell chan<- struct{}) {
	select {
	case bell <- struct{}{}:
	default:
	}
}

func (t *tail) poll(ctx context.Context) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for cutOff := false; ; {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		case <-ticker.C:
		}
		err := t.catchUp(ctx, func() bool { return true })
		switch {
		case err != nil && !cutOff && ctx.Err() == nil:
			t.db.log.Warn("cut off from the event log; bypassing caches", "error", err)
		case err == nil && cutOff:
			t.db.log.Info("following the event log again")
		}
		cutOff = err != nil
	}
}

// listen rings for each notification. Its errors are not reported, since polling
// carries on without it and reports its own.
func (t *tail) listen(ctx context.Context) {
	for ctx.Err() == nil {
		if conn, err := pgx.ConnectConfig(ctx, t.db.pool.Config().ConnConfig); err == nil {
			for _, err = conn.Exec(ctx, "LISTEN "+doorbell); err == nil; _, err = conn.WaitForNotification(ctx) {
				ring(t.wake)
			}
			_ = conn.Close(ctx)
		}
		select {
		case <-ctx.Done():
		case <-time.After(pollInterval):
		}
	}
}

// reach returns once the project's events up to seq have been handled.
func (t *tail) reach(ctx context.Context, project model.ID, seq int64) error {
	behind := func() bool {
		positions := t.positions.Load()
		return positions != nil && (*positions)[project] < seq
	}
	if !behind() {
		return nil
	}
	return t.catchUp(ctx, behind)
}

// catchUp reads to the end of every log, unless by its turn that is not needed.
func (t *tail) catchUp(ctx context.Context, needed func() bool) error {
	t.reading.Lock()
	defer t.reading.Unlock()
	for needed() {
		began := time.Since(t.epoch)
		events, err := t.read(ctx)
		if err != nil {
			return err
		}
		t.deliver(events)
		if len(events) < tailBatch {
			if t.sinceRead() > amnesiaTime {
				t.db.caches.forgetAll()
			}
			t.readAt.Store(int64(began))
			break
		}
	}
	return nil
}

func (t *tail) read(ctx context.Context) ([]*model.Event, error) {
	ctx, cancel := context.WithTimeout(ctx, tailTimeout)
	defer cancel()
	positions := *t.positions.Load()
	projects := slices.Collect(maps.Keys(positions))
	return readEvents(ctx, t.pool, `
		SELECT `+eventColumns+` FROM event_logs log
		LEFT JOIN unnest($1::uuid[], $2::bigint[]) seen(project_id, seq) USING (project_id),
		LATERAL (
			SELECT * FROM events WHERE project_id = log.project_id AND seq > coalesce(seen.seq, 0) ORDER BY seq LIMIT `+strconv.Itoa(tailBatch)+`
		) e
		WHERE log.head > coalesce(seen.seq, 0)
		ORDER BY e.project_id, e.seq`,
		idArray(projects), column(projects, func(id model.ID) int64 { return positions[id] }))
}

// deliver takes events sorted by project and seq.
func (t *tail) deliver(events []*model.Event) {
	if len(events) == 0 {
		return
	}
	positions := maps.Clone(*t.positions.Load())
	start := 0
	for i, event := range events {
		t.db.caches.forget(event)
		if i+1 < len(events) && events[i+1].ProjectID == event.ProjectID {
			continue
		}
		for _, follow := range t.followers {
			follow(events[start : i+1 : i+1])
		}
		positions[event.ProjectID], start = event.Seq, i+1
	}
	t.positions.Store(&positions)
}
