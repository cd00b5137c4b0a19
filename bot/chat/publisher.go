package chat

import (
	"context"
	"errors"
	"time"
)

// A MessageRef is an adapter's name for a message that it posted. It is
// stored, so it must stay valid across restarts.
type MessageRef string

// A Publisher sends public messages that no request asked for: quiz questions
// and reminders. They carry no files or pictures. After any error but the two
// below, the bot tries again later.
type Publisher interface {
	// Post sends a message. It fails with a [*CannotPostError] if trying
	// again would not help, or with [ErrMessageGone] if a message with the
	// same Key was posted and has been deleted.
	Post(ctx context.Context, to Place, m Message) (MessageRef, error)
	// Edit replaces the whole of a posted message. It fails as Post does, or
	// with [ErrMessageGone].
	Edit(ctx context.Context, in Place, ref MessageRef, m Message) error
	// Link returns the connection over which the platform reaches the bot.
	Link() Link
}

// A Link is the connection over which a platform delivers commands and presses. A quiz waits while it is down,
// and questions and homework then get the time back. A socket can fall silent without closing, so the bot probes
// the link before it closes a question or homework. One that cannot be probed always counts as heard.
type Link interface {
	// Receiving reports whether commands and presses can arrive now, and since
	// when they could without an outage. An adapter that has not been run cannot
	// know, and reports the zero time and true.
	Receiving() (since time.Time, ok bool)
	// LastHeard returns when the link last delivered anything, which is when
	// an outage is taken to have begun.
	LastHeard() time.Time
	// Probe waits until everything that the platform sent before the given
	// moment has been read. It reports false if the link goes down or ctx ends
	// first. Any number of callers may probe at once, and share the traffic.
	Probe(ctx context.Context, moment time.Time) bool
}

// ErrMessageGone reports that a message was deleted or can no longer be edited.
var ErrMessageGone = errors.New("the message can no longer be edited")

// A CannotPostError reports that the bot is not able to post in a place.
type CannotPostError struct {
	Fix string // a sentence that tells a member what to do about it
	// Gone is set if the channel has been deleted. Any other refusal can be
	// undone, so the bot tries the next day's puzzle there again.
	Gone bool
	// Absent is set if the bot is not in the server or conversation at all, but came with the sender's account.
	Absent bool
	// Invite is the address at which an admin can add a bot that is Absent, if it is known.
	Invite string
}

func (e *CannotPostError) Error() string { return "cannot post in this channel: " + e.Fix }
