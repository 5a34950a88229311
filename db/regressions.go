package db

import (
	"context"

	"hone/model"
)

var (
	regressionOrder  = newestFirst(regressionID)
	fetchWatches     = rowsBy("skill_id", func(w *model.Watch) model.ID { return w.SkillID })
	fetchStanding    = groupsBy("skill_id", regressionSkill, where("cleared_at IS NULL"))
	fetchUnrecovered = groupsBy("skill_id", regressionSkill, where("cleared_by IS DISTINCT FROM ?", model.ClearanceRecovered))
)

// Watch returns what a skill's current version is measured against.
func (r Reader) Watch(ctx context.Context, skill model.ID) (*model.Watch, error) {
	watch, err := load(ctx, r, "watch", skill, fetchWatches)
	if watch == nil && err == nil {
		watch = &model.Watch{SkillID: skill, ProjectID: r.project}
	}
	return watch, err
}

// Watches is Watch for many skills. It may leave out those that have had only one version.
func (r Reader) Watches(ctx context.Context, skills []model.ID) (map[model.ID]*model.Watch, error) {
	return fetchWatches(ctx, r, skills)
}

// SaveWatch stores the watch of a locked skill.
func (tx *Tx) SaveWatch(ctx context.Context, watch *model.Watch) error {
	_, err := tx.conn.NewInsert().Model(watch).On("CONFLICT (skill_id) DO UPDATE").Returning("NULL").Exec(ctx)
	return err
}

// Regression finds a warning by ID.
func (r Reader) Regression(ctx context.Context, id model.ID) (*model.Regression, error) {
	regression, err := load(ctx, r, "regression", id, rowsBy("id", regressionID))
	return identified(regression, err, "regression warning")
}

// Standing returns the warnings that stand on a skill, oldest first.
func (r Reader) Standing(ctx context.Context, skill model.ID) ([]*model.Regression, error) {
	return r.db.caches.standing.get(ctx, r, skill)
}

// StandingOn is Standing for many skills at once.
func (r Reader) StandingOn(ctx context.Context, skills []model.ID) (map[model.ID][]*model.Regression, error) {
	return r.db.caches.standing.getAll(ctx, r, skills)
}

// Regressions lists the project's warnings, newest first. A nil standing matches all.
func (r Reader) Regressions(ctx context.Context, standing *bool, page model.Page) (*model.RegressionConnection, error) {
	return list(ctx, r, r.project, page, regressionOrder, whereSet("(cleared_at IS NULL) = ?", standing))
}

// RegressionsOf lists a skill's warnings, newest first.
func (r Reader) RegressionsOf(ctx context.Context, skill model.ID, page model.Page) (*model.RegressionConnection, error) {
	return list(ctx, r, skill, page, regressionOrder, where("skill_id = parent.id"))
}

// Unrecovered returns a skill's warnings that stand, or that stood until their version was no longer current, oldest first.
func (r Reader) Unrecovered(ctx context.Context, skill model.ID) ([]*model.Regression, error) {
	return r.db.caches.unrecovered.get(ctx, r, skill)
}

func regressionSkill(r *model.Regression) model.ID { return r.SkillID }

func regressionID(r *model.Regression) model.ID { return r.ID }
