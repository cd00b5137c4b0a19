// Package chat holds what passes between the bot and an adapter: requests,
// replies and published messages, free of any platform's markup.
package chat

import (
	"context"
	"io"
	"time"
)

// A Platform names a chat service. Ids mean something only within their
// platform and workspace.
type Platform string

// The platforms that have an adapter in this module.
const (
	Discord  Platform = "discord"
	Slack    Platform = "slack"
	Terminal Platform = "terminal"
)

type (
	// A WorkspaceID identifies a Discord server or a Slack workspace.
	// Workspaces never see each other's data.
	WorkspaceID string
	// A ChannelID identifies a channel, a thread or a direct conversation.
	ChannelID string
	// A UserID identifies an account. It holds no white space, '<', '>' or '|'.
	UserID string
	// A DeliveryID identifies one command or press, so that a delivery that
	// is repeated changes stored state only once.
	DeliveryID string
)

// A Place is where a conversation happens.
type Place struct {
	Platform  Platform
	Workspace WorkspaceID
	Channel   ChannelID
}

// A Person is an account on a platform.
type Person struct {
	ID   UserID
	Name string // for display only
	Bot  bool
}

// An Origin says how a request was made.
type Origin uint8

// The origins of a request.
const (
	Typed        Origin = iota
	PublicPress         // a button on a message that the channel sees
	PrivatePress        // a button on a message that only the sender sees
)

// A Request is one command or button press.
type Request struct {
	ID       DeliveryID // empty if the platform never repeats one
	Place    Place
	From     Person
	Origin   Origin
	Received time.Time // when it was made, or else when it arrived; deadlines are judged by this

	// Parent is the channel that holds the place, if that is a thread.
	Parent ChannelID

	// Text is what follows the slash command, or a [Button]'s Command. It is
	// free of platform markup, except that a mention is written <@ID>.
	Text string
	// Options holds, by [Option] name, values that the platform has already
	// told apart. They are written as they would be typed.
	Options map[string]string
	// File is the attached file, if any.
	File *Upload
	// Submitted marks the submission of a [Form].
	Submitted bool
	// Focus names an option that is still being typed. The command is not run,
	// and the reply has only its Suggestions.
	Focus string

	// Directory is asked only when a command needs it. If it is nil, nobody
	// is an admin and nobody is a bot.
	Directory Directory
	// CannotPost is set if the adapter already knows that [Publisher.Post]
	// would be refused in this place.
	CannotPost *CannotPostError
	// ReadOnly is set if the sender may use the bot in this place, but may not have it post there for them.
	// It says why, as a sentence without its full stop.
	ReadOnly string
	// Hosted is set if anyone may have added the bot to this workspace, and account ids are
	// not unique across workspaces. An id alone then says nothing of who the sender is.
	Hosted bool
	// MaxFields is how many fields a [Form] can show here, if there is a limit.
	// The values of the fields that do not fit are kept in the form's Command.
	MaxFields int
}

// A Directory answers questions about the workspace of one request, at the
// possible cost of a call to the platform.
type Directory interface {
	// IsAdmin reports whether the sender administers the workspace.
	IsAdmin(ctx context.Context) (bool, error)
	// Lookup describes an account that the request mentions.
	Lookup(ctx context.Context, id UserID) (Person, error)
	// Zone returns the sender's IANA time zone, or "" if the platform does not tell it.
	Zone(ctx context.Context) (string, error)
}

// An Upload is a file sent with a request. The bot opens it only once the
// sender is allowed to use the command, and stops reading at its own limit.
type Upload struct {
	Name string
	Size int64 // in bytes, or 0 if unknown
	// Open fails with a [WithheldError] if trying again would not help.
	Open func(context.Context) (io.ReadCloser, error)
}

// A WithheldError tells the sender, in whole sentences, why the platform will not give the bot their
// file, and what to do instead.
type WithheldError string

func (e WithheldError) Error() string { return string(e) }

// A Handler answers a request, as the bot's Handle does. It always has a reply,
// and is safe for concurrent use.
type Handler func(context.Context, Request) Reply
