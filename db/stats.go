package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"
)

// Stats is what this server has done with the database since it opened it.
type Stats struct {
	Statements, CacheHits, CacheMisses int64
	SinceLogRead                       time.Duration
	Pool                               *pgxpool.Stat
}

// Stats does not touch Postgres.
func (d *DB) Stats() Stats {
	return Stats{
		Statements: d.counts.statements.Load(), CacheHits: d.counts.hits.Load(), CacheMisses: d.counts.misses.Load(),
		SinceLogRead: d.tail.sinceRead(), Pool: d.pool.Stat(),
	}
}

// Workload is the work of all servers together.
type Workload struct {
	Jobs []struct {
		Queue, State string
		Count        int
	}
	Spending []struct {
		Project string
		Tokens  int64
	}
}

// Workload counts unfinished jobs, and each project's model tokens today.
func (d *DB) Workload(ctx context.Context) (w Workload, err error) {
	err = d.bun.NewRaw(`
		SELECT queue, state::text, count(*) FROM river_job
		WHERE state IN ('available', 'running', 'retryable', 'scheduled') GROUP BY 1, 2`).Scan(ctx, &w.Jobs)
	if err != nil {
		return w, err
	}
	return w, d.bun.NewRaw(`
		SELECT p.name AS project, coalesce(s.tokens, 0) AS tokens FROM projects p
		LEFT JOIN token_spending s ON s.project_id = p.id AND s.day = (now() AT TIME ZONE 'UTC')::date`).Scan(ctx, &w.Spending)
}
