package faults

import (
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"hone/model"
)

func (r *run) verify(ctx context.Context) error {
	type event struct {
		Seq     int64
		Subject string
		Topic   model.Topic
	}
	var log []event
	var rows []string
	err := r.with(ctx, func(conn *pgx.Conn) (err error) {
		events, _ := conn.Query(ctx, `SELECT seq - cardinality(subject_ids) + i, subject::text, topic
			FROM events, unnest(subject_ids) WITH ORDINALITY run(subject, i) WHERE seq > $1 ORDER BY 1`, r.from.Seq)
		if log, err = pgx.CollectRows(events, pgx.RowToStructByPos[event]); err != nil {
			return err
		}
		made, _ := conn.Query(ctx, `SELECT id::text FROM (SELECT id FROM versions UNION ALL SELECT id FROM tokens) made
			WHERE id NOT IN (SELECT unnest(subject_ids) FROM events WHERE seq <= $1)`, r.from.Seq)
		rows, err = pgx.CollectRows(made, pgx.RowTo[string])
		return err
	})
	if err != nil {
		return err
	}

	var announced []string
	for i, e := range log {
		if want := r.from.Seq + 1 + int64(i); e.Seq != want {
			return fmt.Errorf("the log has no event %d", want)
		}
		if e.Topic == model.TopicVersion || e.Topic == model.TopicToken {
			announced = append(announced, e.Subject)
		}
	}
	acknowledged := slices.Sorted(slices.Values(r.ledger.made))
	for what, ids := range map[string][]string{"rows": rows, "events": announced} {
		if slices.Sort(ids); !slices.Equal(ids, acknowledged) {
			return fmt.Errorf("the %d %s are not those of the %d acknowledged writes", len(ids), what, len(acknowledged))
		}
	}
	r.report.Writes, r.report.WriteRetries, r.report.Events = len(acknowledged), r.ledger.retries, len(log)

	for i, s := range r.subscribers {
		var want []entry
		for _, e := range log {
			if s.topic == "" || s.topic == e.Topic {
				want = append(want, entry{e.Seq, e.Subject})
			}
		}
		if err := r.compare(ctx, s, want); err != nil {
			return fmt.Errorf("subscriber %d: %w", i, err)
		}
	}
	return nil
}

func (r *run) compare(ctx context.Context, s *subscriber, want []entry) error {
	err := await(ctx, "the last event", func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.cursor.Seq >= want[len(want)-1].Seq
	})
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Equal(s.history, want) {
		return fmt.Errorf("its history of %d events differs from the log's %d", len(s.history), len(want))
	}
	r.report.Subscribers++
	r.report.Deliveries += len(s.history)
	r.report.Reconnections += s.connections - 1
	r.report.ToldToRetry += s.toldToRetry
	return nil
}
