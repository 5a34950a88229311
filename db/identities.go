package db

import (
	"context"

	"hone/model"
)

// LockAccountOf returns the account that is bound to an identity, locked, or nil.
func (tx *Tx) LockAccountOf(ctx context.Context, who model.Identity) (*model.Account, error) {
	return lock[model.Account](ctx, tx, "id = (?)", from[model.Identity](tx.Reader).Column("account_id").
		Where("kind = ? AND issuer = ? AND subject = ?", who.Kind, who.Issuer, who.Subject))
}

// LockOutsideToken returns the record of an outside issuer's token, locked, or nil.
func (tx *Tx) LockOutsideToken(ctx context.Context, digest []byte) (*model.Token, error) {
	return lock[model.Token](ctx, tx, "digest = ?", digest)
}

// CreateOutsideToken stores the record of an outside issuer's token, and drops
// those of its account that have expired, which would otherwise pile up.
func (tx *Tx) CreateOutsideToken(ctx context.Context, token *model.Token) error {
	_, err := tx.conn.ExecContext(ctx,
		"DELETE FROM tokens WHERE account_id = ? AND digest IS NOT NULL AND expires_at < ?", token.AccountID, tx.Now)
	if err != nil {
		return err
	}
	return Insert(ctx, tx, token)
}
