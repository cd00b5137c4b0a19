package slack

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/layout"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

const (
	drawTimeout = 2 * time.Second // for which a reply may wait
	// pictureAttempts is what is left of a response URL's five uses after a reply has needed two.
	pictureAttempts = 3
)

// sendFiles shares files in the channel if they are public and the bot may, and
// otherwise with the sender alone. It returns what the reply should say about that.
func (w *workspace) sendFiles(ctx context.Context, d delivery, reply chat.Reply, files []chat.File) (note string) {
	purpose, uploads := forMember, len(files)
	if reply.ForStaff {
		purpose = forStaff
	}
	if reply.Audience == chat.Public {
		uploads *= 2 // Slack counts an attempt that the channel refuses
	}
	// Waiting for Slack's limit instead would hold up the reply, and a crowd's replies for minutes.
	if wait := w.uploads.take(d.Request, purpose, uploads); wait > 0 {
		return fmt.Sprintf("I've sent too many files just now to send the one that goes with this. "+
			"Please try again in %.0f s.", wait.Seconds())
	}
	note = "I sent you the file in a direct message."
	if reply.Audience == chat.Public {
		files, _ = w.share(ctx, d.Place.Channel, files)
		if len(files) == 0 {
			return ""
		}
		note = "I couldn't share the file here, so I sent it in a direct message to the person who asked."
	}
	dm, _, _, err := w.api(ctx).OpenConversationContext(wire.Repeatable(ctx),
		&slack.OpenConversationParameters{Users: []string{string(d.From.ID)}})
	if err == nil && dm == nil {
		err = errors.New("conversations.open named no channel")
	}
	if err == nil {
		_, err = w.share(ctx, chat.ChannelID(dm.ID), files)
	}
	if err != nil {
		w.log.Warn("could not send a file", "error", wire.Redact(err))
		return "I couldn't deliver the file that goes with this. " +
			"Please try again, or ask an admin whether apps may upload files."
	}
	return note
}

// share uploads files to a channel, and returns those that it could not.
func (w *workspace) share(ctx context.Context, to chat.ChannelID, files []chat.File) ([]chat.File, error) {
	for i, f := range files {
		if _, err := w.store(ctx, to, f); err != nil {
			return files[i:], err
		}
	}
	return nil, nil
}

// store uploads f. Without a channel, the file is shared with nobody.
func (w *workspace) store(ctx context.Context, to chat.ChannelID, f chat.File) (*slack.FileSummary, error) {
	name := layout.Line(f.Name, 255)
	return w.api(ctx).UploadFileContext(ctx, slack.UploadFileParameters{
		Channel: string(to), Filename: name, Title: name, FileSize: len(f.Data), Reader: bytes.NewReader(f.Data),
	})
}

// settlePicture returns the reply's message with its picture drawn and an upload set aside for it, or else
// without. An edit has none: Slack cannot show an upload in it, and one sent apart would outlast the next edit.
func (w *workspace) settlePicture(ctx context.Context, d delivery, reply chat.Reply) chat.Message {
	m := reply.Message
	if m.Picture == nil || m.Picture.Fleeting || reply.Replaces(d.Origin) {
		return m.WithoutPicture()
	}
	if w.uploads.take(d.Request, forPicture, 1) > 0 {
		w.log.Info("going without a picture", "error", "too many pictures lately")
		return m.WithoutPicture()
	}
	png, err := dispatch.Draw(ctx, m.Picture, drawTimeout)
	if err != nil {
		w.log.Info("going without a picture", "error", err)
		return m.WithoutPicture()
	}
	drawn := *m.Picture
	drawn.Draw = func(context.Context) ([]byte, error) { return png, nil }
	m.Picture = &drawn
	return m
}

// illustrate follows a reply with its picture, if it has one, or with the picture's text if Slack refuses that.
func (w *workspace) illustrate(ctx context.Context, d delivery, audience chat.Audience, p *chat.Picture) {
	if p == nil {
		return
	}
	err := w.sendPicture(ctx, d, audience, p)
	if err == nil {
		return
	}
	w.log.Info("going without a picture", "error", loggable(err))
	if len(p.Text) == 0 {
		return
	}
	text := fit(chat.Message{Body: p.Text}, w.slash)
	if d.responseURL != "" && w.send(ctx, d, text, audience, false) == nil {
		return
	}
	// The picture's attempts may have used the response URL up.
	if err := w.answerByPost(ctx, d, text, audience); err != nil {
		w.log.Warn("could not send a picture's text", "error", loggable(err))
	}
}

// sendPicture sends a picture in a message of its own, so that its reply need
// not wait for Slack to process the upload. Only chat.postMessage is known to
// show an upload, so a public picture tries that first, and a private one last.
func (w *workspace) sendPicture(ctx context.Context, d delivery, audience chat.Audience, p *chat.Picture) error {
	file, err := w.storePicture(ctx, p)
	if err != nil {
		return err
	}
	shown := illustration(file.ID, p.Alt)
	shown.Thread = d.thread
	if audience == chat.Public {
		err = w.onceProcessed(ctx, func() error { return w.postTo(ctx, string(d.Place.Channel), shown) })
		if postingFix(err) == "" && !wire.RateLimited(err) {
			return err
		}
	}
	if d.responseURL != "" {
		err = w.onceProcessed(ctx, func() error {
			return w.respond(ctx, d.responseURL, newResponse(shown, audience, false))
		})
		if err == nil {
			return nil
		}
	}
	if audience == chat.Public {
		return err
	}
	shown.Thread = ""
	shown.Blocks = append(shown.Blocks, slack.NewContextBlock("", label("This picture goes with my reply to you.")))
	return w.onceProcessed(ctx, func() error { return w.postTo(ctx, string(d.From.ID), shown) })
}

func (w *workspace) storePicture(ctx context.Context, p *chat.Picture) (*slack.FileSummary, error) {
	png, err := dispatch.Draw(ctx, p, drawTimeout)
	if err != nil {
		return nil, err
	}
	return w.store(ctx, "", chat.File{Name: p.Name, Data: png})
}

// onceProcessed sends a message that shows a fresh upload. Slack refuses it
// until the upload has been processed, and does not say how long that takes.
func (a *Adapter) onceProcessed(ctx context.Context, send func() error) (err error) {
	wait := a.timing.processing
	for range pictureAttempts {
		wire.Sleep(ctx, wait)
		err = send()
		if refusal(err) != "invalid_blocks" {
			break
		}
		wait *= 4
	}
	return err
}
