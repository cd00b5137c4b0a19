package discord

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	maxNonce = 25

	codeAutoModBlock = 200000
	codeTooManyEdits = 30046 // of messages over an hour old
)

// Post implements [chat.Publisher]. Like [Adapter.Edit], it waits its turn under
// Discord's rate limit for as long as ctx allows.
func (a *Adapter) Post(ctx context.Context, to chat.Place, m chat.Message) (chat.MessageRef, error) {
	if strings.HasPrefix(string(to.Workspace), groupPrefix) { // Discord would refuse, and count that against the bot
		return "", &chat.CannotPostError{Fix: "Use a server that I have been added to.", Absent: true}
	}
	out := render(a.adapt(ctx, to.Workspace, m.WithoutPicture()), a.slash, nil).withoutUploads()
	ref, err := a.post(ctx, to.Channel, m.Key, out)
	return ref, a.publishError(to.Channel, err)
}

// Edit implements [chat.Publisher].
func (a *Adapter) Edit(ctx context.Context, in chat.Place, ref chat.MessageRef, m chat.Message) error {
	out := render(a.adapt(ctx, in.Workspace, m.WithoutPicture()), a.slash, nil).withoutUploads()
	return a.publishError(in.Channel, a.edit(ctx, in.Channel, ref, out))
}

// post sends a message with a nonce, so that for a few minutes a repeat posts
// nothing new. Calls with the same key, if they have one, count as repeats.
func (a *Adapter) post(ctx context.Context, to chat.ChannelID, key string, m message) (chat.MessageRef, error) {
	digest := sha256.Sum256([]byte(string(to) + " " + cmp.Or(key, rand.Text())))
	m.Nonce, m.EnforceNonce = hex.EncodeToString(digest[:])[:maxNonce], true
	body, err := a.rest.inTurn.send(wire.Repeatable(ctx), http.MethodPost,
		discordgo.EndpointChannelMessages(string(to)), m, m.uploads...)
	if err != nil {
		return "", err
	}
	var posted struct {
		ID chat.MessageRef `json:"id"`
	}
	err = json.Unmarshal(body, &posted)
	return posted.ID, err
}

func (a *Adapter) edit(ctx context.Context, in chat.ChannelID, ref chat.MessageRef, m message) error {
	_, err := a.rest.inTurn.send(ctx, http.MethodPatch, discordgo.EndpointChannelMessage(string(in), string(ref)), m,
		m.uploads...)
	return err
}

// publishError puts the outcome of a call in the terms of [chat.Publisher].
func (a *Adapter) publishError(in chat.ChannelID, err error) error {
	if err == nil || errors.Is(err, errBadToken) {
		return err
	}
	switch _, code := refusal(err); code {
	case discordgo.ErrCodeUnknownMessage, codeTooManyEdits:
		return chat.ErrMessageGone
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions:
		fix, _ := a.accessFixes.Get(in)
		return &chat.CannotPostError{Fix: cmp.Or(fix, anyAccessFix)}
	case discordgo.ErrCodeUnknownChannel:
		return &chat.CannotPostError{Fix: "That channel is gone. Start again in another.", Gone: true}
	case discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		return &chat.CannotPostError{Fix: "Reopen this thread, or start again in another."}
	case discordgo.ErrCodeCannotSendMessagesToThisUser:
		return &chat.CannotPostError{Fix: "Allow direct messages from me, or use a server's channel."}
	case codeAutoModBlock:
		return &chat.CannotPostError{Fix: "Ask an admin to exempt me from this server's AutoMod rules."}
	}
	return fmt.Errorf("discord: publishing: %w", err)
}
