package model

import (
	"errors"
	"fmt"
	"time"
)

// Code classifies an Error. Clients see it as extensions.code.
type Code string

// The codes that a client can be given.
const (
	CodeUnauthenticated Code = "UNAUTHENTICATED"
	CodeForbidden       Code = "FORBIDDEN"
	CodeNotFound        Code = "NOT_FOUND"
	CodeInvalid         Code = "INVALID"
	CodeConflict        Code = "CONFLICT"
	CodeTooLarge        Code = "TOO_LARGE"
	CodeRateLimited     Code = "RATE_LIMITED"
	CodeCursorExpired   Code = "CURSOR_EXPIRED"
	CodeUnavailable     Code = "UNAVAILABLE"
	CodeInternal        Code = "INTERNAL"
)

// Error is a failure that is safe to show to the caller. Any other error is
// logged and masked at the edge.
type Error struct {
	Code    Code
	Message string
	// Field names the argument or input field at fault, when there is one.
	Field string
	// ChangeIDs names the changes that a CONFLICT is about.
	ChangeIDs []ID
	// RetryAfter is set with RATE_LIMITED.
	RetryAfter time.Duration
}

// Errorf returns an Error that is about no field in particular.
func Errorf(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// Invalid returns an INVALID Error about one field.
func Invalid(field, format string, args ...any) *Error {
	return Errorf(CodeInvalid, format, args...).At(field)
}

// NotFound returns a NOT_FOUND Error about the field that named the missing thing.
func NotFound(field, format string, args ...any) *Error {
	return Errorf(CodeNotFound, format, args...).At(field)
}

// At returns a copy of e that blames field.
func (e *Error) At(field string) *Error {
	blamed := *e
	blamed.Field = field
	return &blamed
}

func (e *Error) Error() string {
	if e.Field == "" {
		return e.Message
	}
	return e.Field + ": " + e.Message
}

// CodeOf returns the code of the Error in err's chain: INTERNAL if there is
// none, and "" for nil.
func CodeOf(err error) Code {
	if err == nil {
		return ""
	}
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.Code
	}
	return CodeInternal
}

// Blame attributes a coded error to field. Any other error, nil included, is
// returned as it is.
func Blame(field string, err error) error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.At(field)
	}
	return err
}

// BlameItem attributes a coded error about a field to that field of one item of a list.
func BlameItem(list string, i int, err error) error {
	if coded, ok := errors.AsType[*Error](err); ok {
		return coded.At(fmt.Sprintf("%s[%d].%s", list, i, coded.Field))
	}
	return err
}

// IfFound turns a lookup's NOT_FOUND into nil.
func IfFound[T any](found *T, err error) (*T, error) {
	if CodeOf(err) == CodeNotFound {
		return nil, nil
	}
	return found, err
}

// RateLimited returns a RATE_LIMITED Error that says how long to wait.
func RateLimited(wait time.Duration, format string, args ...any) *Error {
	return &Error{Code: CodeRateLimited, Message: fmt.Sprintf(format, args...), RetryAfter: wait}
}
