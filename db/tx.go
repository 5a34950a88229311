package db

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"time"

	"hone/model"
)

// Tx is one decision in one project: its state, audit entries, events and jobs
// commit together or not at all. It reads through its own connection, past the
// caches, and is not safe for concurrent use.
//
// Locks are taken in this order: request, arrivals, account, skill, webhook, event log.
type Tx struct {
	Reader
	Caller *model.Caller
	// Now is the transaction's one reading of the clock.
	Now time.Time

	sql    *sql.Tx
	events []*model.Event
	audit  []*model.AuditEntry
}

// Now reads the clock as precisely as Postgres stores it.
func Now() time.Time { return time.Now().UTC().Truncate(time.Microsecond) }

// Transact runs decide in a transaction on behalf of caller.
func (d *DB) Transact(ctx context.Context, caller *model.Caller, decide func(*Tx) error) error {
	conn, err := d.bun.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Rollback() }()

	tx := &Tx{
		Reader: Reader{db: d, conn: conn, raw: conn.Tx, project: caller.ProjectID, inTx: true},
		Caller: caller,
		Now:    Now(),
		sql:    conn.Tx,
	}
	if err := decide(tx); err != nil {
		return err
	}
	if err := tx.react(ctx); err != nil {
		return err
	}
	if err := Insert(ctx, tx, tx.audit...); err != nil {
		return err
	}
	if err := tx.appendEvents(ctx); err != nil {
		return err
	}
	// A commit that reports an error may still have happened.
	defer d.tail.committed(tx.events)
	return conn.Commit()
}

// Write is Transact for a mutation. When requestID is not empty, a repeat of the
// same input returns the first result, and other input is a CONFLICT. The result
// must survive a round trip through JSON, and must hold no secret.
func Write[In, Out any](
	ctx context.Context, d *DB, caller *model.Caller, requestID string, in In, decide func(*Tx) (*Out, error),
) (*Out, error) {
	var out *Out
	err := d.Transact(ctx, caller, func(tx *Tx) (err error) {
		if requestID == "" {
			out, err = decide(tx)
			return err
		}
		req, err := newRequest(caller, requestID, in, tx.Now)
		if err != nil {
			return err
		}
		switch first, err := tx.claim(ctx, req); {
		case err != nil:
			return err
		case first != nil:
			return json.Unmarshal([]byte(first.Result), &out)
		}
		if out, err = decide(tx); err != nil {
			return err
		}
		result, err := json.Marshal(out)
		if err != nil {
			return err
		}
		req.Result = string(result)
		return Update(ctx, tx, req)
	})
	if err != nil {
		return nil, err
	}
	return out, nil
}

// Emit adds an event to the log at commit. It fills in project, time and actor.
func (tx *Tx) Emit(event model.Event) {
	event.ProjectID, event.At, event.ActorID = tx.project, tx.Now, tx.Caller.AccountID()
	tx.events = append(tx.events, &event)
}

// Audit adds an entry to the audit log at commit. Of event it keeps the action,
// the skill and the subject.
func (tx *Tx) Audit(event model.Event, format string, args ...any) {
	tx.audit = append(tx.audit, &model.AuditEntry{
		ID: model.NewID(), ProjectID: tx.project, At: tx.Now, ActorID: tx.Caller.AccountID(),
		Action: event.Action(), SkillID: event.SkillID, SubjectID: event.SubjectID, Summary: fmt.Sprintf(format, args...),
	})
}

// Record emits an event and audits it, as most decisions do.
func (tx *Tx) Record(event model.Event, format string, args ...any) {
	tx.Emit(event)
	tx.Audit(event, format, args...)
}
