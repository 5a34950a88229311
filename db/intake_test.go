package db

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"hone/db/ledger"
	"hone/model"
)

func TestTheIntakeQueueIsBounded(t *testing.T) {
	t.Parallel()
	d := &DB{intake: intake{writers: maxWriters}} // Every writer is stuck.
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	submit := func(rows int) error {
		return d.submit(gone, &submission{batch: &ledger.Batch{Feedback: make([]*model.Feedback, rows)}})
	}

	require.ErrorIs(t, submit(199_999), context.Canceled)
	require.Equal(t, model.CodeUnavailable, model.CodeOf(submit(2)))
	require.ErrorIs(t, submit(1), context.Canceled, "the last row has room")
	require.Equal(t, model.CodeUnavailable, model.CodeOf(submit(1)))

	d.intake.next()
	require.ErrorIs(t, submit(1), context.Canceled, "a writer has made room")
}
