package slack

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

const (
	drawTimeout = 5 * time.Second
	// pictureAttempts is what the reply leaves of a response URL's five uses.
	pictureAttempts = 4
)

// sendFiles shares files in the channel if they are public and the bot may, and
// otherwise with the sender alone. It returns what the reply should say about that.
func (a *Adapter) sendFiles(ctx context.Context, d delivery, audience bot.Audience, files []bot.File) (note string) {
	// Waiting for Slack's limit instead would hold up the reply, and a crowd's replies for minutes.
	if !a.uploads.AllowN(time.Now(), len(files)) {
		return "I've sent too many files just now to send the one that goes with this. Please try again in a minute."
	}
	note = "I sent you the file in a direct message."
	if audience == bot.Public {
		if files, _ = a.share(ctx, d.Place.Channel, files); len(files) == 0 {
			return ""
		}
		a.uploads.ReserveN(time.Now(), len(files)) // Slack counts the failed attempt too
		note = "I couldn't share the file here, so I sent it in a direct message to the person who asked."
	}
	dm, _, _, err := a.api.OpenConversationContext(wire.Repeatable(ctx), &slack.OpenConversationParameters{Users: []string{string(d.From.ID)}})
	if err == nil && dm == nil {
		err = errors.New("conversations.open named no channel")
	}
	if err == nil {
		_, err = a.share(ctx, bot.ChannelID(dm.ID), files)
	}
	if err != nil {
		a.log.Warn("could not send a file", "error", wire.Redact(err))
		return "I couldn't deliver the file that goes with this. Please try again, or ask an admin whether apps may upload files."
	}
	return note
}

// share uploads files to a channel, and returns those that it could not.
func (a *Adapter) share(ctx context.Context, to bot.ChannelID, files []bot.File) ([]bot.File, error) {
	for i, f := range files {
		if _, err := a.store(ctx, to, f); err != nil {
			return files[i:], err
		}
	}
	return nil, nil
}

// store uploads f. Without a channel, the file is shared with nobody.
func (a *Adapter) store(ctx context.Context, to bot.ChannelID, f bot.File) (*slack.FileSummary, error) {
	name := layout.Line(f.Name, 255)
	return a.api.UploadFileContext(ctx, slack.UploadFileParameters{
		Channel: string(to), Filename: name, Title: name, FileSize: len(f.Data), Reader: bytes.NewReader(f.Data),
	})
}

// sendPicture follows a reply with its picture, in a message of its own. Slack
// refuses a whole message that shows an upload before it has been processed,
// and does not say how long that takes, so the reply must not wait for it.
func (a *Adapter) sendPicture(ctx context.Context, d delivery, audience bot.Audience, p *bot.Picture) error {
	if !a.pictures.Allow() {
		return errors.New("too many pictures lately")
	}
	png, err := dispatch.Draw(ctx, p, drawTimeout)
	if err != nil {
		return err
	}
	file, err := a.store(ctx, "", bot.File{Name: p.Name, Data: png})
	if err != nil {
		return err
	}
	shown := newResponse(illustration(file.ID, p.Alt), audience, false)
	wait := a.timing.processing
	for range pictureAttempts {
		wire.Sleep(ctx, wait)
		if err = a.respond(ctx, d.responseURL, shown); refusal(err) != "invalid_blocks" {
			break
		}
		wait *= 3
	}
	return err
}
