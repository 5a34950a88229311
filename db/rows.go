package db

import (
	"context"
	"database/sql"
)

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
