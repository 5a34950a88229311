package db

import (
	"context"
	"time"
)

// SpendTokens adds tokens, which may be negative, to what the project has spent on a day.
func (r Reader) SpendTokens(ctx context.Context, day time.Time, tokens int) error {
	_, err := r.conn.ExecContext(ctx,
		"UPDATE token_spending SET tokens = tokens + ? WHERE project_id = ? AND day = ?", tokens, r.project, dateOf(day))
	return err
}

// ReserveTokens starts a day's spending or adds to it, unless it would pass limit.
func (r Reader) ReserveTokens(ctx context.Context, day time.Time, tokens, limit int) (bool, error) {
	return affected(r.conn.ExecContext(ctx, `
		INSERT INTO token_spending AS spent SELECT ?0, ?1, ?2 WHERE ?2 <= ?3
		ON CONFLICT (project_id, day) DO UPDATE SET tokens = spent.tokens + ?2 WHERE spent.tokens + ?2 <= ?3`,
		r.project, dateOf(day), tokens, limit))
}

// TokensSpent returns what the project has spent or reserved on a day.
func (r Reader) TokensSpent(ctx context.Context, day time.Time) (tokens int, err error) {
	err = r.conn.NewRaw("SELECT coalesce(sum(tokens), 0) FROM token_spending WHERE project_id = ? AND day = ?",
		r.project, dateOf(day)).Scan(ctx, &tokens)
	return tokens, err
}

func dateOf(t time.Time) string { return t.UTC().Format(time.DateOnly) }
