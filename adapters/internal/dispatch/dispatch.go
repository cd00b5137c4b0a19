// Package dispatch runs an adapter's requests: each once, a bounded number at
// a time, and to their end even when the adapter is told to stop.
package dispatch

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	capacity   = 4096         // a class of 3,000 can press at the same instant
	remembered = 4 * capacity // delivery ids kept to spot repeats

	drainTimeout = 25 * time.Second // outlasts the time limit of [bot.Bot.Handle]
)

// A Fate says whether a job was started, or why not.
type Fate uint8

// The fates.
const (
	Started  Fate = iota
	Repeated      // its id has been seen
	Swamped       // even refusals have piled up
)

// Busy is what a person is told when there is no room for their request.
const Busy = "I'm busy just now, so that didn't go through. Please try again in a moment."

// A Job takes one delivery from request to sent reply. The handler that it is
// given never panics.
type Job func(ctx context.Context, handle chat.Handler)

// A Dispatcher runs jobs. It is safe for concurrent use.
type Dispatcher struct {
	log      *slog.Logger
	seen     *lru.Cache[chat.DeliveryID, struct{}]
	serving  slots
	refusing slots // saying "busy" takes a call too, so it has a bound of its own

	mu       sync.Mutex
	handler  chat.Handler // nil unless open
	inFlight sync.WaitGroup
}

// New returns a dispatcher that is busy until it is opened.
func New(log *slog.Logger) *Dispatcher {
	seen, _ := lru.New[chat.DeliveryID, struct{}](remembered) // fails only for a size below 1
	return &Dispatcher{log: log, seen: seen, serving: make(slots, capacity), refusing: make(slots, capacity)}
}

// Open starts passing requests to h.
func (d *Dispatcher) Open(h chat.Handler) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.handler = h
}

// Drain stops passing requests on, and waits for those in flight.
func (d *Dispatcher) Drain() {
	d.Open(nil)
	drained := make(chan struct{})
	go func() {
		d.inFlight.Wait()
		close(drained)
	}()
	select {
	case <-drained:
	case <-time.After(drainTimeout):
		d.log.Error("stopped with requests unfinished", "requests", len(d.serving))
	}
}

// Go starts job and returns at once. If the dispatcher is full or not open,
// the job gets a handler that only says so.
func (d *Dispatcher) Go(id chat.DeliveryID, job Job) Fate {
	if id != "" {
		if repeat, _ := d.seen.ContainsOrAdd(id, struct{}{}); repeat {
			return Repeated
		}
	}

	d.mu.Lock()
	defer d.mu.Unlock()
	switch h := d.handler; {
	case h != nil && d.serving.take():
		d.inFlight.Go(func() { d.run(job, d.guard(h), d.serving) })
	case d.refusing.take():
		go d.run(job, busy, d.refusing)
	default:
		return Swamped
	}
	return Started
}

func (d *Dispatcher) run(job Job, h chat.Handler, from slots) {
	defer from.release()
	defer func() {
		if cause := recover(); cause != nil {
			d.log.Error("panic while replying", "cause", cause, "stack", string(debug.Stack()))
		}
	}()
	job(context.Background(), h)
}

// guard turns a panic in h into an apology.
func (d *Dispatcher) guard(h chat.Handler) chat.Handler {
	return func(ctx context.Context, req chat.Request) (reply chat.Reply) {
		defer func() {
			if cause := recover(); cause != nil {
				d.log.Error("panic in a command", "cause", cause, "stack", string(debug.Stack()))
				reply = NotTaken(chat.Span{Text: "Something went wrong on my side. Please try again."})
			}
		}()
		return h(ctx, req)
	}
}

func busy(context.Context, chat.Request) chat.Reply { return NotTaken(chat.Span{Text: Busy}) }

// NotTaken is the private reply to a request that the bot has not served. A form may show it and stay open.
func NotTaken(why ...chat.Span) chat.Reply {
	reply := chat.Reply{Message: chat.Message{Body: why}, Problem: new(chat.Problem)}
	for _, s := range why {
		reply.Problem.Text += s.Text
	}
	return reply
}

// slots is a counting semaphore that never waits.
type slots chan struct{}

func (s slots) take() bool {
	select {
	case s <- struct{}{}:
		return true
	default:
		return false
	}
}

func (s slots) release() { <-s }

// Draw returns p as a PNG, or an error if drawing fails, panics or takes
// longer than limit.
func Draw(ctx context.Context, p *chat.Picture, limit time.Duration) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()

	var png []byte
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("panic: %v", cause)
			}
			done <- err
		}()
		png, err = p.Draw(ctx)
	}()
	select {
	case err := <-done:
		if err != nil {
			return nil, err
		}
		return png, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
