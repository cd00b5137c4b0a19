package slack

import (
	"context"
	"fmt"
	"strings"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

// Post implements [bot.Publisher].
func (a *Adapter) Post(ctx context.Context, to bot.Place, m bot.Message) (bot.MessageRef, error) {
	_, timestamp, err := a.api.PostMessageContext(ctx, string(to.Channel), render(fit(m, a.slash)).options())
	if err != nil {
		return "", publishError(err)
	}
	return bot.MessageRef(timestamp), nil
}

// Edit implements [bot.Publisher].
func (a *Adapter) Edit(ctx context.Context, in bot.Place, ref bot.MessageRef, m bot.Message) error {
	_, _, _, err := a.api.UpdateMessageContext(wire.Repeatable(ctx), string(in.Channel), string(ref), render(fit(m, a.slash)).options())
	if err == nil {
		return nil
	}
	switch refusal(err) {
	case "message_not_found", "cant_update_message", "edit_window_closed",
		// Slack may refuse an edit from outside a channel where it allows a post.
		"not_in_channel", "channel_not_found":
		return bot.ErrMessageGone
	}
	return publishError(err)
}

func publishError(err error) error {
	switch reason := refusal(err); {
	case reason == "not_in_channel", reason == "channel_not_found":
		return &bot.CannotPostError{Fix: "Add me to this channel with /invite, or use a public channel. I can't post in other people's direct messages."}
	case reason == "is_archived":
		return &bot.CannotPostError{Fix: "Unarchive this channel, or start again in another."}
	case strings.HasPrefix(reason, "restricted_action"):
		return &bot.CannotPostError{Fix: "Ask an admin to let me post in this channel."}
	case reason == "missing_scope", reason == "messages_tab_disabled":
		return &bot.CannotPostError{Fix: "Ask whoever runs me to reinstall the app from its manifest."}
	}
	return fmt.Errorf("slack: publishing: %w", wire.Redact(err))
}
