package cli

import (
	"context"
	"fmt"
	"io"

	"hone/auth"
	"hone/db"
	"hone/internal/server"
	"hone/internal/steps"
	"hone/model"
)

// redactCommand reads the secret from standard input, which no process list or shell history shows.
type redactCommand struct {
	server.Storage `embed:""`

	Reason  string `required:"" help:"Why, for the audit log."`
	Project string `default:"default" env:"HONE_PROJECT" help:"Project that holds the secret."`
}

func (c *redactCommand) Run(ctx context.Context, console Console) error {
	text, err := io.ReadAll(io.LimitReader(console.In, 1<<20))
	if err != nil {
		return err
	}
	return operate(ctx, c.Storage, console, func(d *db.DB, s *steps.Steps) error {
		project, err := d.ProjectNamed(ctx, c.Project)
		if err != nil {
			return err
		}
		done, err := s.Redaction.Redact(auth.WithCaller(ctx, model.System(project.ID)), model.RedactInput{Text: string(text), Reason: c.Reason})
		if err != nil {
			return err
		}
		fmt.Fprintf(console.Out, "Overwrote %d values with %s\n", done.Overwritten, done.Tombstone)
		for _, version := range done.Versions {
			skill, err := d.In(project.ID).Skill(ctx, version.SkillID)
			if err != nil {
				return err
			}
			fmt.Fprintf(console.Out, "%s %s is now %s\n", skill.Name, version.Semver, version.Digest)
		}
		for _, column := range done.Kept {
			fmt.Fprintf(console.Out, "The text is still in %s, where it identifies something\n", column)
		}
		return nil
	})
}
