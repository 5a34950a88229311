package db

import (
	"context"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"
)

// counts is also the tracer of the pool's statements.
type counts struct{ statements, hits, misses atomic.Int64 }

type statementSpanKey struct{}

// TraceQueryStart adds a span to a request that is being traced. bun puts values
// into a statement's text, so the span has neither the text nor an error's message.
func (c *counts) TraceQueryStart(ctx context.Context, _ *pgx.Conn, _ pgx.TraceQueryStartData) context.Context {
	c.statements.Add(1)
	request := trace.SpanFromContext(ctx)
	if !request.IsRecording() {
		return ctx
	}
	_, span := request.TracerProvider().Tracer("hone/db").Start(ctx, "postgresql", trace.WithSpanKind(trace.SpanKindClient))
	return context.WithValue(ctx, statementSpanKey{}, span)
}

func (*counts) TraceQueryEnd(ctx context.Context, _ *pgx.Conn, end pgx.TraceQueryEndData) {
	span, ok := ctx.Value(statementSpanKey{}).(trace.Span)
	if !ok {
		return
	}
	span.SetAttributes(attribute.String("db.system.name", "postgresql"), attribute.String("db.response.tag", end.CommandTag.String()))
	if end.Err != nil {
		span.SetStatus(codes.Error, "")
	}
	span.End()
}

// TraceAcquireStart tells a Witness of any use of a connection. Nothing announces
// a change to what is read that way, so the work's result cannot be reused.
func (*counts) TraceAcquireStart(ctx context.Context, _ *pgxpool.Pool, _ pgxpool.TraceAcquireStartData) context.Context {
	if w, watched := ctx.Value(witnessKey{}).(*Witness); watched {
		w.queried.Store(true)
	}
	return ctx
}

func (*counts) TraceAcquireEnd(context.Context, *pgxpool.Pool, pgxpool.TraceAcquireEndData) {}

var _ pgxpool.AcquireTracer = (*counts)(nil)
