package cli

import (
	"context"
	"fmt"

	"hone/auth"
	"hone/db"
	"hone/internal/server"
	"hone/internal/steps"
	"hone/model"
)

type rebuildRollupsCommand struct {
	server.Storage `embed:""`
}

func (c *rebuildRollupsCommand) Run(ctx context.Context, console Console) error {
	return operate(ctx, c.Storage, console, func(d *db.DB, s *steps.Steps) error {
		projects, err := d.Projects(ctx)
		if err != nil {
			return err
		}
		for _, project := range projects {
			mismatches, err := s.Evidence.Rebuild(auth.WithCaller(ctx, model.System(project.ID)))
			if err != nil {
				return err
			}
			for _, mismatch := range mismatches {
				fmt.Fprintf(console.Out, "%s/%s: %d roll-ups rebuilt\n", project.Name, mismatch.Skill.Name, mismatch.Rollups)
			}
		}
		fmt.Fprintln(console.Out, "Every roll-up matches the raw evidence.")
		return nil
	})
}
