package slack

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/coinbot/coinbot/adapters/internal/wire"
)

// editPatience is how long an edit waits for Slack's limit, which a whole
// workspace shares and which is far lower than that on posts.
const editPatience = 2 * time.Second

// A post that waits for Slack's limit holds a place among the messages in flight, which all workspaces share.
// So in a hosted bot only patientPosts of one workspace wait, for hostedPatience. Others fail, to be tried later.
const (
	patientPosts   = 3
	hostedPatience = 2 * time.Second
)

// Post implements [chat.Publisher].
func (a *Adapter) Post(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageRef, error) {
	w := a.in(to.Workspace)
	if a.host != nil {
		patience := hostedPatience
		if w.posting.Add(1) > patientPosts {
			patience = 0
		}
		defer w.posting.Add(-1)
		ctx = wire.Impatient(ctx, patience)
	}
	m = fit(m.WithoutPicture(), a.slash)
	var timestamp string
	err := a.sendFirst(layouts(m, home{workspace: to.Workspace}, ""), func(m message) (err error) {
		_, timestamp, err = w.api(ctx).PostMessageContext(ctx, string(to.Channel), m.options())
		return err
	})
	if a.host != nil && revoked(refusal(err)) { // the removal's events may have been missed
		err = errors.Join(err, a.host.removeIfRefused(ctx, to.Workspace, revoked))
	}
	return chat.MessageRef(timestamp), publishError(err)
}

// Edit implements [chat.Publisher]. If Slack refuses the edit for any reason, or
// would hold it long for a rate limit, Edit reports [chat.ErrMessageGone], so that
// the message is posted instead. The post shows whether the channel is at fault.
func (a *Adapter) Edit(ctx context.Context, in chat.Place, ref chat.MessageRef, m chat.Message) error {
	ctx = wire.Impatient(wire.Repeatable(ctx), editPatience)
	m = fit(m.WithoutPicture(), a.slash)
	err := a.sendFirst(layouts(m, home{workspace: in.Workspace}, ""), func(m message) error {
		_, _, _, err := a.in(in.Workspace).
			api(ctx).
			UpdateMessageContext(ctx, string(in.Channel), string(ref), m.options())
		return err
	})
	if wire.RateLimited(err) {
		return chat.ErrMessageGone
	}
	if refusal(err) != "" {
		a.log.Info("an edit was refused, so the message will be posted anew", "error", loggable(err))
		return chat.ErrMessageGone
	}
	return publishError(err)
}

func publishError(err error) error {
	if err == nil {
		return nil
	}
	if fix := postingFix(err); fix != "" {
		return &chat.CannotPostError{Fix: fix}
	}
	return fmt.Errorf("slack: publishing: %w", loggable(err))
}

// postingFix says what to do if err means that the bot may not post in a channel.
func postingFix(err error) string {
	switch reason := refusal(err); {
	case reason == "not_in_channel", reason == "channel_not_found":
		return "Add me to this channel with /invite, or use a public channel. " +
			"I can't post in other people's direct messages."
	case reason == "is_archived":
		return "Unarchive this channel, or start again in another."
	case strings.HasPrefix(reason, "restricted_action"):
		return "Ask an admin to let me post in this channel."
	case reason == "missing_scope", reason == "messages_tab_disabled":
		return "Ask whoever runs me to reinstall the app from its manifest."
	}
	return ""
}
