// Package exit carries a command's exit code as an error.
package exit

import (
	"errors"
	"fmt"
)

// Code is an exit code. As an error, it says that the command has already told the user why.
type Code int

// The exit codes that all commands share.
const (
	OK       Code = 0
	Findings Code = 1
	Usage    Code = 2 // or a broken config
	Input    Code = 4 // missing, unreadable or over a limit
	Stale    Code = 5 // a bundle or manifest is older than what it describes

	Interrupted Code = 130
)

func (c Code) Error() string { return fmt.Sprintf("exit code %d", int(c)) }

// Err returns the code as an error, which is nil for [OK].
func (c Code) Err() error {
	if c == OK {
		return nil
	}
	return c
}

// Error is a failure that has yet to be shown, and the code to exit with.
type Error struct {
	Code Code
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// With gives err an exit code. It returns nil for nil.
func With(code Code, err error) error {
	if err == nil {
		return nil
	}
	return &Error{code, err}
}

// Of returns the exit code for a command's error, and what is left to show of it.
// An error that carries no code is bad usage.
func Of(err error) (code Code, unshown error) {
	if err == nil {
		return OK, nil
	}
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Code, err
	}
	if code, ok := errors.AsType[Code](err); ok {
		return code, nil
	}
	return Usage, err
}
