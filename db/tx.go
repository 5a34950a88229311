package db

import (
	"bytes"
	"context"
	"crypto/sha256"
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
// Locks are taken in this order: request, account, skill, webhook, event log.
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

// request remembers a mutation that came with a requestId.
type request struct {
	ProjectID   model.ID
	AccountID   model.ID `bun:",pk"`
	RequestID   string   `bun:",pk"`
	Fingerprint []byte
	Result      string
	At          time.Time
}

func newRequest[In any](caller *model.Caller, id string, in In, now time.Time) (*request, error) {
	if err := model.CheckText("requestId", id, model.MaxLabel); err != nil {
		return nil, err
	}
	// The input's type is hashed too, so that two mutations never pass for one.
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%T", in)
	if err := json.NewEncoder(hash).Encode(in); err != nil {
		return nil, err
	}
	return &request{
		ProjectID: caller.ProjectID, AccountID: caller.AccountID(), RequestID: id, Fingerprint: hash.Sum(nil), At: now,
	}, nil
}

// claim returns nil if req is new, or else the request that came first. It waits
// for a twin that is still in flight.
func (tx *Tx) claim(ctx context.Context, req *request) (*request, error) {
	if isNew, err := insertNew(ctx, tx, req); isNew || err != nil {
		return nil, err
	}
	first := &request{AccountID: req.AccountID, RequestID: req.RequestID}
	if err := tx.conn.NewSelect().Model(first).WherePK().Scan(ctx); err != nil {
		return nil, err
	}
	return first, req.repeats(first)
}

// repeats refuses a request whose id came first with other input.
func (req *request) repeats(first *request) error {
	if !bytes.Equal(first.Fingerprint, req.Fingerprint) {
		return model.Errorf(model.CodeConflict, "was already used with other input").At("requestId")
	}
	return nil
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

// Insert stores new rows.
func Insert[T any](ctx context.Context, tx *Tx, rows ...*T) error {
	if len(rows) == 0 {
		return nil
	}
	_, err := tx.conn.NewInsert().Model(&rows).Returning("NULL").Exec(ctx)
	return err
}

// Update stores every field of a row, which the transaction should have locked.
func Update[T any](ctx context.Context, tx *Tx, row *T) error {
	_, err := tx.conn.NewUpdate().Model(row).WherePK().Exec(ctx)
	return err
}

// Delete removes a row.
func Delete[T any](ctx context.Context, tx *Tx, row *T) error {
	_, err := tx.conn.NewDelete().Model(row).WherePK().Exec(ctx)
	return err
}

// insertNew stores a row unless one of its unique keys is taken.
func insertNew[T any](ctx context.Context, tx *Tx, row *T) (bool, error) {
	return affected(tx.conn.NewInsert().Model(row).On("CONFLICT DO NOTHING").Returning("NULL").Exec(ctx))
}

// lock returns the row that matches, or nil, and keeps other decisions off it
// until the transaction ends. Rows that merely refer to it are not held up.
func lock[T any](ctx context.Context, tx *Tx, where string, args ...any) (*T, error) {
	return first[T](ctx, from[T](tx.Reader).Where(where, args...).For("NO KEY UPDATE"))
}

func affected(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}
