package db

import (
	"context"

	"hone/model"
)

// Token finds a token's record by ID.
func (r Reader) Token(ctx context.Context, id model.ID) (*model.Token, error) {
	return byID(ctx, r, r.db.caches.tokens, id)
}

// LockToken finds a token's record by ID and locks it.
func (tx *Tx) LockToken(ctx context.Context, id model.ID) (*model.Token, error) {
	token, err := lock[model.Token](ctx, tx, "id = ?", id)
	return identified(token, err, "token")
}

// Tokens lists tokens, newest first. A zero account matches all.
func (r Reader) Tokens(ctx context.Context, account model.ID, includeEnded bool, page model.Page) (*model.TokenConnection, error) {
	return list(ctx, r, r.project, page, newestFirst(func(t *model.Token) model.ID { return t.ID }),
		whereSet("account_id = ?", account), where("? OR "+tokenWorks, includeEnded))
}

// WorkingTokens returns an account's tokens that are neither expired nor revoked.
func (r Reader) WorkingTokens(ctx context.Context, account model.ID) ([]*model.Token, error) {
	return all[model.Token](ctx, from[model.Token](r).Where("account_id = ?", account).Where(tokenWorks))
}

const tokenWorks = "revoked_at IS NULL AND expires_at > now()"

// TakeSignInLink deletes a link and returns it, or nil if it is gone already.
func (tx *Tx) TakeSignInLink(ctx context.Context, id model.ID) (*model.SignInLink, error) {
	link, err := lock[model.SignInLink](ctx, tx, "id = ?", id)
	if link == nil {
		return nil, err
	}
	return link, Delete(ctx, tx, link)
}
