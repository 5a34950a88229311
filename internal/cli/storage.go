package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"

	"hone/db"
	"hone/db/localpg"
	"hone/internal/server"
	"hone/internal/steps"
)

// operate runs work straight on the database, whether or not a server is running on it.
func operate(ctx context.Context, storage server.Storage, console Console, work func(*db.DB, *steps.Steps) error) error {
	if err := requireData(storage); err != nil {
		return err
	}
	return operateOrCreate(ctx, storage, console, work)
}

// operateOrCreate is operate for a command that may come before the first `hone serve`.
func operateOrCreate(ctx context.Context, storage server.Storage, console Console, work func(*db.DB, *steps.Steps) error) error {
	return attach(ctx, storage, func(url string) error {
		log := slog.New(slog.NewTextHandler(console.Err, nil))
		d, err := db.Open(ctx, url, log)
		if err != nil {
			return err
		}
		defer d.Close()
		s, err := steps.New(d, steps.Config{}, log)
		if err != nil {
			return err
		}
		return work(d, s)
	})
}

// attach runs work with the address of the database, starting the local Postgres if need be.
func attach(ctx context.Context, storage server.Storage, work func(url string) error) (err error) {
	url := storage.DatabaseURL
	if url == "" {
		var postgres *localpg.Server
		if postgres, err = localpg.Attach(ctx, storage.Data); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, postgres.Stop()) }()
		url = postgres.URL()
	}
	return work(url)
}

// requireData keeps a mistyped data folder from being created and read as empty.
func requireData(storage server.Storage) error {
	if _, err := os.Stat(storage.Data); storage.DatabaseURL == "" && err != nil {
		return fmt.Errorf("give --data or --database-url: %w", err)
	}
	return nil
}
