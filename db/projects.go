package db

import (
	"context"

	"github.com/uptrace/bun"

	"hone/model"
)

// EnsureProject returns the project of that name, creating it if need be.
func (d *DB) EnsureProject(ctx context.Context, name string) (*model.Project, error) {
	_, err := d.bun.NewRaw("WITH created AS (?) INSERT INTO event_logs (project_id) SELECT id FROM created",
		d.bun.NewInsert().Model(model.NewProject(name)).On("CONFLICT DO NOTHING").Returning("id")).Exec(ctx)
	if err != nil {
		return nil, err
	}
	return d.ProjectNamed(ctx, name)
}

// ProjectNamed finds a project before it is known who is asking.
func (d *DB) ProjectNamed(ctx context.Context, name string) (*model.Project, error) {
	project, err := first[model.Project](ctx, projectsOn(d.bun).Where("name = ?", name))
	return named(project, err, "project", name)
}

// Projects lists every project, for work that spans them.
func (d *DB) Projects(ctx context.Context) ([]*model.Project, error) {
	return all[model.Project](ctx, projectsOn(d.bun).Order("name"))
}

// Project returns the reader's project.
func (r Reader) Project(ctx context.Context) (*model.Project, error) {
	return byID(ctx, r, r.db.caches.projects, r.project)
}

// LockProject returns the transaction's project, locked.
func (tx *Tx) LockProject(ctx context.Context) (*model.Project, error) {
	return first[model.Project](ctx, projectsOn(tx.conn).Where("id = ?", tx.project).For("NO KEY UPDATE"))
}

func projectsOn(conn bun.IDB) *bun.SelectQuery { return conn.NewSelect().Model((*model.Project)(nil)) }

func fetchProject(ctx context.Context, r Reader, _ []model.ID) (map[model.ID]*model.Project, error) {
	project, err := first[model.Project](ctx, projectsOn(r.conn).Where("id = ?", r.project))
	if project == nil {
		return nil, err
	}
	return map[model.ID]*model.Project{r.project: project}, nil
}
