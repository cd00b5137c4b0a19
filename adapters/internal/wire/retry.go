// Package wire holds the network manners that the chat adapters share: time
// limits, retries, rate limits, size caps, and errors that are safe to log.
package wire

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/url"
	"time"
)

const (
	shortestPause = 100 * time.Millisecond
	longestPause  = time.Minute
)

type fatalError struct{ error }

// Fatalf returns an error that trying again cannot cure, and that therefore
// ends [Retry] and [Keep]. Its text should name the cause and the fix.
func Fatalf(format string, args ...any) error {
	return fatalError{fmt.Errorf(format, args...)}
}

func isFatal(err error) bool {
	_, ok := errors.AsType[fatalError](err)
	return ok
}

// Retry calls try, with growing pauses, until it succeeds or fails fatally.
// It returns nil when ctx ends.
func Retry(ctx context.Context, log *slog.Logger, try func(context.Context) error) error {
	for failures := 0; ctx.Err() == nil; failures++ {
		err := try(ctx)
		if err == nil || isFatal(err) {
			return err
		}
		pause(ctx, log, failures, err)
	}
	return nil
}

// A Connection connects, and returns when it needs replacing. It reports
// whether it delivered anything meanwhile.
type Connection func(context.Context) (delivered bool, err error)

// Keep runs one connection after another until one fails fatally. It returns
// nil when ctx ends. Pauses grow for as long as connections prove useless, so a
// server that accepts and then hangs up is not hammered.
func Keep(ctx context.Context, log *slog.Logger, onReconnect func(), connect Connection) error {
	for failures := 0; ctx.Err() == nil; failures++ {
		if failures > 0 && onReconnect != nil {
			onReconnect()
		}
		began := time.Now()
		delivered, err := connect(ctx)
		if isFatal(err) {
			return err
		}
		if delivered || time.Since(began) > longestPause {
			failures = 0
		}
		pause(ctx, log, failures, err)
	}
	return nil
}

func pause(ctx context.Context, log *slog.Logger, failures int, cause error) {
	if ctx.Err() != nil {
		return
	}
	d, level := backoff(failures), slog.LevelWarn
	if failures == 0 {
		level = slog.LevelInfo // platforms recycle connections as a matter of course
	}
	log.Log(ctx, level, "connecting again", "after", d, "cause", Redact(cause))
	Sleep(ctx, d)
}

// backoff doubles with each failure. The jitter keeps replicas out of step.
func backoff(failures int) time.Duration {
	d := min(shortestPause<<min(failures, 16), longestPause)
	return d/2 + rand.N(d/2)
}

// Sleep waits for d, and reports false if ctx ended first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// Redact removes the URL from a failed request's error. Both platforms put
// tokens in URLs.
func Redact(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return Redact(failed.Err)
	}
	return err
}
