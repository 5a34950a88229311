package db

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"hone/db/ledger"
	"hone/model"
)

const (
	// arrivalPoll finds what another server committed and did not live to follow up.
	arrivalPoll = 500 * time.Millisecond
	// After a follow-up, the next waits restFactor times as long as it took, within
	// these bounds. That coalesces counts and events, and keeps their share of the work small.
	minRest, maxRest = 50 * time.Millisecond, 600 * time.Millisecond
	restFactor       = 12
	// One transaction follows up at most so many arrivals, and about so many bytes of them.
	followUpRows, followUpBytes = 5000, 16 << 20
	// Scorecards are read past the dead rows in arrivals, of which a busy server makes
	// too many in the minute that autovacuum may take to come.
	maxLitter = 8 << 20
)

// Arrivals is what committed evidence is about.
type Arrivals struct {
	// Reports is the new feedback, oldest first.
	Reports []ledger.Mention
	// Versions is those whose scorecards have changed.
	Versions []ledger.Mention
}

// FollowUp does what evidence calls for once it is in the counters. It is told of
// each piece in exactly one transaction that commits, on whichever server.
type FollowUp func(ctx context.Context, tx *Tx, arrivals Arrivals) error

// follower moves committed evidence into the counters, and then follows it up.
type follower struct {
	followUp FollowUp
	wake     chan struct{}

	// settling is held until the events of a follow-up have reached the caches. It guards litter.
	settling sync.Mutex
	// litter is the bytes of arrivals that this server has deleted since it last vacuumed them.
	litter int
}

// OnArrival sets the follow-up. It must be called before Start.
func (d *DB) OnArrival(followUp FollowUp) { d.follower.followUp = followUp }

// Revisit has the follow-up look at a version after the transaction commits, as
// though evidence on it had arrived.
func (tx *Tx) Revisit(ctx context.Context, skill, version model.ID) error {
	return tx.arrive(ctx, skill, &ledger.Arrival{Revisits: []ledger.Mention{{SkillID: skill, ID: version}}})
}

const insertArrival = "INSERT INTO arrivals (project_id, skill_ids, body) VALUES ($1, $2, $3)"

func (tx *Tx) arrive(ctx context.Context, skill model.ID, arrival *ledger.Arrival) error {
	_, err := tx.raw.ExecContext(ctx, insertArrival, pgx.QueryExecModeCacheStatement, tx.project, idArray([]model.ID{skill}), arrival.Encode())
	return err
}

// arrived lets a caller read its own evidence on this server at once, and wakes the follower.
func (d *DB) arrived(project model.ID, versions []ledger.Mention) {
	for _, version := range versions {
		d.caches.scorecards.forget(project, model.Subject{SkillID: version.SkillID, VersionID: version.ID})
	}
	ring(d.follower.wake)
}

func (d *DB) followArrivals(ctx context.Context) {
	ticker := time.NewTicker(arrivalPoll)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.follower.wake:
		case <-ticker.C:
		}
		began := time.Now()
		// The tail reports an unavailable database.
		if err := d.Settle(ctx); err != nil && ctx.Err() == nil && !Unavailable(err) {
			d.log.Error("could not follow up evidence; will try again", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(min(max(restFactor*time.Since(began), minRest), maxRest)):
		}
	}
}

// Settle follows up all the evidence that was committed before the call. A
// started DB does so by itself.
func (d *DB) Settle(ctx context.Context) (err error) {
	if d.follower.followUp == nil {
		return nil
	}
	d.follower.settling.Lock()
	defer d.follower.settling.Unlock()
	var projects []model.ID
	err = d.bun.NewRaw("SELECT p.id FROM projects p, LATERAL (SELECT FROM arrivals WHERE project_id = p.id ORDER BY id LIMIT 1) a").
		Scan(ctx, &projects)
	for _, project := range projects {
		err = errors.Join(err, d.settle(ctx, project))
	}
	if err == nil && d.follower.litter > maxLitter {
		d.follower.litter = 0
		_, err = d.bun.ExecContext(ctx, "VACUUM (SKIP_LOCKED, TRUNCATE false) arrivals")
	}
	return err
}

func (d *DB) settle(ctx context.Context, project model.ID) (err error) {
	for more := true; more && err == nil; {
		err = d.Transact(ctx, model.System(project), func(tx *Tx) (err error) {
			var bodies [][]byte
			if bodies, more, err = tx.takeArrivals(ctx); len(bodies) == 0 {
				return err
			}
			arrivals, err := tx.count(ctx, bodies)
			if err != nil {
				return err
			}
			tx.settled = true
			return d.follower.followUp(ctx, tx, arrivals)
		})
	}
	return err
}

// takeArrivals removes the oldest arrivals, and reports whether it may have left any.
func (tx *Tx) takeArrivals(ctx context.Context) (bodies [][]byte, more bool, _ error) {
	if err := tx.advisoryLock(ctx, arrivalLock, tx.project); err != nil {
		return nil, false, err
	}
	rows, err := tx.raw.QueryContext(ctx, `
		WITH queue AS (
			SELECT id, sum(size) OVER (ORDER BY id) - size AS ahead
			FROM (SELECT id, octet_length(body) AS size FROM arrivals WHERE project_id = $1 ORDER BY id LIMIT $2) oldest
		), taken AS (
			DELETE FROM arrivals WHERE project_id = $1 AND id = ANY (ARRAY(SELECT id FROM queue WHERE ahead < $3)) RETURNING id, body
		)
		SELECT body FROM taken ORDER BY id`, pgx.QueryExecModeCacheDescribe, tx.project, followUpRows, followUpBytes)
	if err != nil {
		return nil, false, err
	}
	defer rows.Close()
	size := 0
	for rows.Next() {
		var body []byte
		if err := rows.Scan(&body); err != nil {
			return nil, false, err
		}
		bodies, size = append(bodies, body), size+len(body)
	}
	if err := rows.Err(); err != nil {
		return nil, false, err
	}
	tx.db.follower.litter += size
	return bodies, len(bodies) == followUpRows || size >= followUpBytes, nil
}

// count adds arrivals to the counters, and returns what they are about.
func (tx *Tx) count(ctx context.Context, bodies [][]byte) (arrivals Arrivals, _ error) {
	deltas := ledger.Counters{}
	for _, body := range bodies {
		reports, revisits, err := ledger.ReadArrival(body, deltas.Add)
		if err != nil {
			return arrivals, err
		}
		arrivals.Reports, arrivals.Versions = append(arrivals.Reports, reports...), append(arrivals.Versions, revisits...)
	}
	_, counted := deltas.Touched()
	arrivals.Versions = append(arrivals.Versions, counted...)
	return arrivals, tx.addToCounters(ctx, deltas)
}
