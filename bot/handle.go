package bot

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

const (
	requestTimeout = 20 * time.Second
	// repeatWindow outlasts the time for which a platform's signature is accepted.
	repeatWindow = 20 * time.Minute
)

// Handle answers a request. A person's mistake gets a private reply that says
// what to do instead. A failure of the bot's own is logged and gets a
// private apology; the command can then be sent again.
func (b *Bot) Handle(ctx context.Context, req chat.Request) chat.Reply {
	began := time.Now()
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()

	name, written, err := b.serve(ctx, req, began)
	err = command.RefuseIfFull(err)
	reply := written.Chat()
	event := Event{Platform: req.Place.Platform, Command: cmp.Or(string(name), "unknown")}
	refused, isRefusal := errors.AsType[*say.Refusal](err)
	switch {
	case isRefusal:
		reply = refused.Chat()
	case errors.Is(err, command.ErrBusy):
		reply = say.Private("I'm busy with other large requests. Try again in a few seconds.").Chat()
	case errors.Is(err, store.ErrRepeat):
		reply = say.Private("That reached me twice. It counted once.").Chat()
	case err != nil:
		event.Failed = true
		b.log.ErrorContext(ctx, "command failed", "platform", event.Platform, "command", event.Command, "error", err)
		reply = say.Private("Sorry, that didn't go through, try again in a moment.").Chat()
	}
	if rationed := b.limits.Ration(reply.Picture, req.Place); rationed != nil {
		reply.Picture = rationed
	} else {
		reply.Message = reply.WithoutPicture()
	}

	event.Took = time.Since(began)
	b.log.DebugContext(ctx, "command", "platform", event.Platform, "command", event.Command, "took", event.Took)
	if b.observe != nil {
		b.observe(event)
	}
	return reply
}

// serve returns the name of the request's command too, if it has one.
func (b *Bot) serve(ctx context.Context, req chat.Request, now time.Time) (name grammar.Verb, r say.Reply, err error) {
	defer command.Catch(&err)
	if req.From.ID == "" {
		return "", r, errors.New("the request has no sender")
	}
	if req.Received.IsZero() {
		req.Received = now
	}
	c := command.Call{
		Request: req,
		Room:    command.RoomOf(req.Place),
		User:    id.User(req.From.ID),
		Name:    command.StoredName(req.From),
		Now:     now,
		DB:      b.store,
	}
	b.usage.note(c.Room.Server, provesInstall(req), now)
	if req.ID != "" {
		c.DB = c.DB.Once(string(c.Room.Server)+":"+string(req.ID), now.Add(repeatWindow))
	}
	ctx, c.Heavy = b.limits.NewSlot(ctx, c.Room.Server, c.User)
	defer c.Heavy.Release()
	if err := b.limits.Count(c); err != nil {
		return "", r, err
	}
	if err := b.links.Admit(ctx, c.Room); err != nil {
		return "", r, err
	}
	if err := checkSize(ctx, req, c.Heavy); err != nil {
		return "", r, err
	}
	if req.Focus != "" {
		r.Suggestions, err = b.table.Suggest(ctx, c)
		return "suggest", r, err
	}
	return b.table.Serve(ctx, c)
}

// checkSize refuses a request with too much text, and makes one with a lot heavy work.
func checkSize(ctx context.Context, req chat.Request, heavy *command.Slot) error {
	const roomForVerb = 100
	size := len(req.Text)
	for _, value := range req.Options {
		size += len(value)
	}
	switch {
	case size > command.MaxInput+roomForVerb:
		return say.Refuse("That's more than 2 MiB of text, which is the limit in chat. "+
			"The program's %v takes longer rows.", say.Code("coinbot solve"))
	case size > command.MaxLightInput:
		return heavy.Acquire(ctx)
	}
	return nil
}
