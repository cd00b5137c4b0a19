// Package advice makes the errors that are about a person's input.
package advice

import "fmt"

// An Error is in whole sentences that name the cause and the fix, and is shown
// to the person as it is.
type Error string

func (e Error) Error() string { return string(e) }

// Errorf formats an [Error].
func Errorf(format string, args ...any) error { return Error(fmt.Sprintf(format, args...)) }
