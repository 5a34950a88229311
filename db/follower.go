package db

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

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
	// After so many turns with more left over, writers wait for the follow-up to catch up.
	// Evidence on very many versions at once is quicker to store than to count and check.
	maxTurnsBehind = 8
)

// FollowUp does what evidence calls for, in the transaction that counts and announces
// it, on whichever server. It is given the skills that have new reports, and those
// whose scorecards have changed. If it fails, the evidence is counted and announced
// without it, and it is given the same skills again.
type FollowUp func(ctx context.Context, tx *Tx, reported, measured []model.ID) error

// follower moves committed evidence into the counters, and then follows it up.
type follower struct {
	followUp FollowUp
	wake     chan struct{}
	// settling is held until the events of a follow-up have reached the caches.
	settling sync.Mutex
}

// OnArrival sets the follow-up. It must be called before Start.
func (d *DB) OnArrival(followUp FollowUp) {
	d.follower.followUp = func(ctx context.Context, tx *Tx, reported, measured []model.ID) (err error) {
		// The evidence is durable, so a panic would end every server in turn, at each start.
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		return followUp(ctx, tx, reported, measured)
	}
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
	var complained time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.follower.wake:
		case <-ticker.C:
		}
		began := time.Now()
		err := d.Settle(ctx)
		rest := min(max(restFactor*time.Since(began), minRest), maxRest)
		err = errors.Join(err, d.horizon.advance(ctx, d.pool, began))
		// The tail reports a database that cannot be reached.
		if err != nil && ctx.Err() == nil && (TimedOut(err) || !Unavailable(err)) && time.Since(complained) > time.Minute {
			complained = time.Now()
			d.log.Error("could not follow up evidence; will try again", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(rest):
		}
	}
}

// Settle follows up all the evidence that was committed before the call. A
// started DB does so by itself. Projects take turns, so one's backlog holds up no other.
func (d *DB) Settle(ctx context.Context) error {
	if d.follower.followUp == nil {
		return nil
	}
	d.follower.settling.Lock()
	defer d.follower.settling.Unlock()
	for turn := 0; ; turn++ {
		if turn == maxTurnsBehind {
			d.intake.paused.Lock()
			defer d.intake.paused.Unlock()
		}
		var projects []model.ID
		err := d.bun.NewRaw(`
			SELECT p.id FROM projects p, LATERAL (SELECT FROM arrivals WHERE project_id = p.id AND id > ? ORDER BY id LIMIT 1) a`,
			d.horizon.Load()).Scan(ctx, &projects)
		backlog := false
		for _, project := range projects {
			more, failed := d.settle(ctx, project, d.follower.followUp)
			if failed != nil {
				// Else reads would slow as arrivals piled up, and other servers' scorecards would stay stale.
				_, _ = d.settle(ctx, project, postpone)
			}
			backlog, err = backlog || more && failed == nil, errors.Join(err, failed)
		}
		if !backlog {
			return err
		}
	}
}

// settle follows up a project's oldest arrivals, and reports whether it may have left any.
func (d *DB) settle(ctx context.Context, project model.ID, followUp FollowUp) (more bool, _ error) {
	err := d.Transact(ctx, model.System(project), func(tx *Tx) (err error) {
		var bodies [][]byte
		if bodies, more, err = tx.takeArrivals(ctx); len(bodies) == 0 {
			return err
		}
		reported, measured, err := tx.count(ctx, bodies)
		if err != nil {
			return err
		}
		tx.settled = true
		return followUp(ctx, tx, reported, measured)
	})
	return more, err
}
