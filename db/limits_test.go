package db

import (
	"log/slog"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"hone/db/pgtest"
)

func TestAnIdleTransactionIsEndedAndGivesUpItsLocks(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), pgtest.URL(t)
	d, err := Open(ctx, url, slog.Default())
	require.NoError(t, err)
	defer d.Close()
	d.LimitStatements(2 * time.Second)
	const lock = "SELECT pg_advisory_xact_lock(1, 1)"
	idle, err := d.bun.BeginTx(ctx, nil)
	require.NoError(t, err)
	_, err = idle.ExecContext(ctx, lock)
	require.NoError(t, err)

	_, err = d.bun.ExecContext(ctx, lock)
	require.ErrorContains(t, err, "lock timeout")
	_, err = idle.ExecContext(ctx, lock)
	require.NoError(t, err, "it has idled for less than its limit")

	patient, err := pgx.Connect(ctx, url)
	require.NoError(t, err)
	defer patient.Close(ctx)
	_, err = patient.Exec(ctx, "SET lock_timeout = '1min'; "+lock)
	require.NoError(t, err)
	require.Error(t, idle.Commit())
}
