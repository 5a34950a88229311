package db

import (
	"context"
	"encoding/binary"
	"time"

	"hone/model"
)

// LatestUsage returns an account's newest usage of a skill since a time, or nil.
// An empty session matches all.
func (r Reader) LatestUsage(ctx context.Context, account, skill model.ID, session string, since time.Time) (*model.Usage, error) {
	// An ID begins with its time in milliseconds, so this bounds the scan of the index.
	var oldest model.ID
	binary.BigEndian.PutUint64(oldest[:], uint64(since.UnixMilli())<<16)
	return first[model.Usage](ctx, from[model.Usage](r).Where("skill_id = ? AND account_id = ? AND id > ?", skill, account, oldest).
		Apply(whereSet("session = ?", session)).Order("id DESC"))
}

// UsagesByID finds many usages at once.
func (r Reader) UsagesByID(ctx context.Context, ids []model.ID) (map[model.ID]*model.Usage, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	return rowsBy("id", func(u *model.Usage) model.ID { return u.ID })(ctx, r, ids)
}
