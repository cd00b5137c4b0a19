// Package command is what a feature needs to declare commands and serve them:
// who may call, the call itself, and the limits that all callers share.
package command

import (
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Command is a line of the command table.
type Command struct {
	grammar.Spec
	Handler
	// Light marks a command that need not queue as heavy work, because a benchmark holds it to a small cost
	// on the largest store. Answers and moves must be light.
	Light bool
	// Opening, if set, runs when the command's form is opened, and can give the form a title and text, and a
	// field another Hint and Lines. It sees only the arguments that are valid so far.
	Opening Handler
}

// A Handler serves a command. It checks that the sender is allowed before every use, whether typed or
// pressed.
type Handler struct {
	// Who describes the people who may use the command, for help. It is empty if anyone may.
	Who string
	// admit checks access, and returns what does the work.
	admit func(context.Context, Call) (work, error)
	staff bool
}

// work is a command that has been allowed.
type work func(context.Context, Call) (say.Reply, error)

// run waits for a turn unless the work is light, checks access, and does the work.
func (h Handler) run(ctx context.Context, c Call, light bool) (say.Reply, error) {
	c.Heavy.staff = h.staff
	if h.staff && !light { // nobody else may use the queue for staff
		if _, err := h.admit(ctx, c); err != nil {
			return say.Reply{}, err
		}
	}
	if !light {
		if err := c.Heavy.Acquire(ctx); err != nil {
			return say.Reply{}, err
		}
		c.Now = time.Now()
	}
	do, err := h.admit(ctx, c) // only now, since what it finds may have changed during the wait
	if err != nil {
		return say.Reply{}, err
	}
	reply, err := do(ctx, c)
	reply.ForStaff = h.staff
	return reply, err
}

// Anyone returns a handler that is open to all.
func Anyone(run func(context.Context, Call) (say.Reply, error)) Handler {
	return Handler{admit: func(context.Context, Call) (work, error) { return run, nil }}
}

// An Access says who may use a command, and finds what it gives them access to.
type Access[T any] struct {
	Who string
	// Staff gives the call the capacity that is reserved for teachers and assistants, such as their own
	// queue for heavy work.
	Staff bool
	// Check returns the thing that the call is about, or a refusal.
	Check func(context.Context, Call) (T, error)
}

// To returns a handler that is handed what the check found.
func (a Access[T]) To(run func(context.Context, Call, T) (say.Reply, error)) Handler {
	admit := func(ctx context.Context, c Call) (work, error) {
		found, err := a.Check(ctx, c)
		return func(ctx context.Context, c Call) (say.Reply, error) { return run(ctx, c, found) }, err
	}
	return Handler{Who: a.Who, admit: admit, staff: a.Staff}
}

// Group sets the group's summary on each command whose name has two words, such as "quiz start".
func Group(summary string, commands []Command) []Command {
	for i := range commands {
		if commands[i].Name.Group() != "" {
			commands[i].GroupSummary = summary
		}
	}
	return commands
}

// Catch is deferred to turn a panic into an error, so that it costs one
// request or one deadline rather than the process.
func Catch(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

// NewRand returns a generator whose numbers nobody can predict.
func NewRand() *rand.Rand {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // it never fails
	return rand.New(rand.NewChaCha8(seed))
}

// A Table lists every command. The parser, help, forms, autocomplete, registration with the platforms and
// the command reference are all derived from it.
type Table struct {
	Commands     []Command
	Specs        grammar.Specs // Specs[i] belongs to Commands[i]
	Autocomplete map[grammar.Noun]Autocompleter
	// Overview returns the first page of help. Text that is no command gets its buttons.
	Overview func(context.Context, Call) (say.Message, error)
}

// Add appends commands.
func (t *Table) Add(commands ...Command) {
	for _, cmd := range commands {
		t.Commands, t.Specs = append(t.Commands, cmd), append(t.Specs, &cmd.Spec)
	}
}

// Serve parses the call's request, and runs the command that it names. It also returns that command's
// name, if it found one.
func (t *Table) Serve(ctx context.Context, c Call) (_ grammar.Verb, _ say.Reply, err error) {
	var opening bool
	c.Request.Text, opening = strings.CutPrefix(c.Request.Text, string(grammar.FormPrefix))
	c.Request, err = expand(ctx, c)
	if err != nil {
		return "", say.Reply{}, err
	}
	cmd, typed, err := t.read(c.Request)
	if err != nil {
		return cmd.Name, say.Reply{}, t.refuseUnread(ctx, c, cmd, err)
	}
	c.Spec = &cmd.Spec
	c.Args, err = t.check(ctx, c, typed)

	var reply say.Reply
	switch {
	case opening && !c.Request.Submitted:
		reply, err = t.openForm(ctx, c, cmd, typed)
		return cmd.Name, reply, err
	case err == nil:
		reply, err = cmd.run(ctx, c, cmd.Light)
	case isPhrase(c.Request, cmd):
		return cmd.Name, reply, t.refusePhrase(ctx, c, cmd)
	}
	if next, ok := errors.AsType[forward](err); ok {
		c.Request.Text, c.Request.Options = string(next.verb), next.typed
		return t.Serve(ctx, c)
	}
	if refusal, ok := errors.AsType[*say.Refusal](err); ok {
		offerForm(ctx, c, refusal, typed)
	}
	return cmd.Name, reply, err
}

func (t *Table) read(req chat.Request) (Command, grammar.Typed, error) {
	i, rest, err := t.Specs.Find(say.Clean(req.Text))
	if err != nil {
		return Command{}, nil, err
	}
	typed, err := t.Commands[i].Read(rest, req.Options)
	return t.Commands[i], typed, err
}

type forward struct {
	verb  grammar.Verb
	typed grammar.Typed
}

func (forward) Error() string { return "forwarded" }

// Forward returns an error by which a handler passes its call to another
// feature's command, which makes its own check of who may.
func Forward(verb grammar.Verb, args ...grammar.Arg) error {
	return forward{verb, grammar.AsTyped(args...)}
}
