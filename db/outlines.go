package db

import (
	"context"

	"hone/model"
)

type outline struct {
	VersionID model.ID
	ProjectID model.ID
	Sections  []model.Section `bun:"type:jsonb"`
}

// Sections returns where a version's points lie, in the order of its text.
func (r Reader) Sections(ctx context.Context, version model.ID) ([]model.Section, error) {
	row, err := r.db.caches.outlines.get(ctx, r, version)
	return model.Value(row).Sections, err
}

// StoreSections stores the sections of a new version.
func (tx *Tx) StoreSections(ctx context.Context, version model.ID, sections []model.Section) error {
	return Insert(ctx, tx, &outline{VersionID: version, ProjectID: tx.project, Sections: sections})
}
