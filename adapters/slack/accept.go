package slack

import (
	"context"
	"sync"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"
)

// An acknowledger tells Slack that a delivery has arrived, and reports whether that worked. The payload is
// nil unless a form is to stay open.
type acknowledger func(payload *slack.ViewSubmissionResponse) bool

// once returns an acknowledger that heeds only its first call.
func (ack acknowledger) once() acknowledger {
	var first sync.Once
	return func(payload *slack.ViewSubmissionResponse) (sent bool) {
		first.Do(func() { sent = ack(payload) })
		return sent
	}
}

// accept starts answering a delivery, and makes sure that it is acknowledged once and in time. A nil
// delivery is only acknowledged. For a form's submission the acknowledgement waits for the handler, since
// only it can show an error under a field. If the handler is too slow, the form closes and the error comes
// as a message. A repeated submission waits as long, so that it does not close the form first.
func (a *Adapter) accept(d *delivery, ack acknowledger) {
	ack = ack.once()
	if d != nil && d.Submitted {
		time.AfterFunc(a.timing.validation, func() { ack(nil) })
	} else {
		ack(nil) // if this fails the person still meant it, and can still be answered
	}
	if d == nil {
		return
	}
	w := a.in(d.Place.Workspace)
	d.Directory, d.Hosted = directory{w.accounts, d.Place.Workspace, d.From.ID}, a.host != nil
	fate := a.requests.Go(d.ID, func(ctx context.Context, handle chat.Handler) {
		reply := w.replyTo(ctx, d, handle)
		if objection := d.objection(reply.Problem); objection != nil && ack(objection) {
			return
		}
		ack(nil)
		if err := w.answer(ctx, *d, reply); err != nil {
			a.log.Warn("could not reply", "error", loggable(err))
		}
	})
	if fate == dispatch.Swamped {
		ack(d.objection(&chat.Problem{Text: dispatch.Busy}))
	}
}

func (w *workspace) replyTo(ctx context.Context, d *delivery, handle chat.Handler) chat.Reply {
	if d.declined != "" {
		return dispatch.NotTaken(chat.Span{Text: d.declined})
	}
	if w.host != nil {
		if why := w.host.admit(ctx, w); why != nil {
			return dispatch.NotTaken(why...)
		}
	}
	return handle(ctx, d.Request)
}
