package discord

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

const permissionFix = "Ask an admin to give me the View Channel and Send Messages permissions here (in a thread, Send Messages in Threads)."

const (
	maxNonce = 25

	codeAutoModBlock = 200000
	codeTooManyEdits = 30046 // of messages over an hour old
)

// Post implements [bot.Publisher].
func (a *Adapter) Post(ctx context.Context, to bot.Place, m bot.Message) (bot.MessageRef, error) {
	out := render(m, a.slash, nil).withoutUploads()
	out.Nonce, out.EnforceNonce = rand.Text()[:maxNonce], true // so a repeat posts nothing new
	body, err := a.rest.asBot.send(wire.Repeatable(ctx), http.MethodPost, discordgo.EndpointChannelMessages(string(to.Channel)), out)
	if err != nil {
		return "", publishError(err)
	}
	var posted struct {
		ID bot.MessageRef `json:"id"`
	}
	if err := json.Unmarshal(body, &posted); err != nil {
		return "", publishError(err)
	}
	return posted.ID, nil
}

// Edit implements [bot.Publisher].
func (a *Adapter) Edit(ctx context.Context, in bot.Place, ref bot.MessageRef, m bot.Message) error {
	out := render(m, a.slash, nil).withoutUploads()
	if _, err := a.rest.asBot.send(ctx, http.MethodPatch, discordgo.EndpointChannelMessage(string(in.Channel), string(ref)), out); err != nil {
		return publishError(err)
	}
	return nil
}

func publishError(err error) error {
	switch _, code := refusal(err); code {
	case discordgo.ErrCodeUnknownMessage, codeTooManyEdits:
		return bot.ErrMessageGone
	case discordgo.ErrCodeMissingAccess, discordgo.ErrCodeMissingPermissions:
		return &bot.CannotPostError{Fix: permissionFix}
	case discordgo.ErrCodeUnknownChannel:
		return &bot.CannotPostError{Fix: "That channel is gone. Start again in another."}
	case discordgo.ErrCodePerformedOperationOnArchivedThread, discordgo.ErrCodeThreadIsLocked:
		return &bot.CannotPostError{Fix: "Reopen this thread, or start again in another."}
	case discordgo.ErrCodeCannotSendMessagesToThisUser:
		return &bot.CannotPostError{Fix: "Allow direct messages from me, or use a server's channel."}
	case codeAutoModBlock:
		return &bot.CannotPostError{Fix: "Ask an admin to exempt me from this server's AutoMod rules."}
	}
	return fmt.Errorf("discord: publishing: %w", err)
}
