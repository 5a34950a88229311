package cli

import (
	"context"
	"fmt"

	"hone/internal/server"
)

type serveCommand struct {
	server.Config `embed:""`
}

func (c *serveCommand) Run(ctx context.Context, console Console) error {
	running, err := server.Start(ctx, c.Config, c.Telemetry.Logger(console.Err))
	if err != nil {
		return err
	}
	fmt.Fprintln(console.Out, "Hone is listening at", running.URL)
	if running.SignInLink != "" {
		fmt.Fprintf(console.Out, "\nSign in with this link, which works once (hone link makes another):\n\n  %s\n\n", running.SignInLink)
	}
	<-ctx.Done()
	return running.Close()
}
