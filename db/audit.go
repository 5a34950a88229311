package db

import (
	"context"

	"hone/model"
)

// AuditLog lists entries, newest first. A zero skill or actor matches all.
func (r Reader) AuditLog(ctx context.Context, skill, actor model.ID, page model.Page) (*model.AuditEntryConnection, error) {
	return list(ctx, r, r.project, page, newestFirst(func(e *model.AuditEntry) model.ID { return e.ID }),
		whereSet("skill_id = ?", skill), whereSet("actor_id = ?", actor))
}
