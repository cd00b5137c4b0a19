package slack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/wire"
	"github.com/coinbot/coinbot/bot"
)

// A response is a message sent to a response URL. Its switches are always spelt
// out: without them, a reply to a press may overwrite the pressed message for
// all to see.
type response struct {
	message
	Type        string `json:"response_type"`
	Markdown    bool   `json:"mrkdwn"`
	Replace     bool   `json:"replace_original"`
	UnfurlLinks bool   `json:"unfurl_links"`
	UnfurlMedia bool   `json:"unfurl_media"`
}

func newResponse(m message, audience bot.Audience, replace bool) response {
	// Text is shown only where there are no blocks, and then must not act as markup.
	r := response{message: m, Type: slack.ResponseTypeEphemeral, Markdown: m.Blocks != nil, Replace: replace}
	if audience == bot.Public {
		r.Type = slack.ResponseTypeInChannel
	}
	return r
}

// accept starts answering a delivery that has been, or is being, acknowledged.
func (a *Adapter) accept(d delivery) {
	d.Received = time.Now()
	d.Directory = directory{a.accounts, d.Place.Workspace, d.From.ID}
	a.requests.Go(d.ID, func(ctx context.Context, handle bot.Handler) {
		if err := a.answer(ctx, d, handle(ctx, d.Request)); err != nil {
			a.log.Warn("could not reply", "error", wire.Redact(err))
		}
	})
}

func (a *Adapter) answer(ctx context.Context, d delivery, reply bot.Reply) error {
	var note string
	if reply.WantsFile && d.File == nil {
		err := a.openPicker(ctx, d, reply.Message)
		if err == nil {
			return nil
		}
		a.log.Warn("could not open the file picker", "error", wire.Redact(err))
		note = "I couldn't open the file picker. Please try the command again."
	}
	m := fit(reply.Message, a.slash)
	if len(m.Files) > 0 {
		note = a.sendFiles(ctx, d, reply.Audience, m.Files)
	}
	if note != "" {
		m.Body = append(m.Body, bot.Span{Text: "\n" + note})
	}

	out := render(m)
	err := a.respond(ctx, d.responseURL, newResponse(out, reply.Audience, reply.Replaces(d.Origin)))
	switch reason := refusal(err); {
	case reason == "invalid_blocks" || reason == "msg_blocks_too_long":
		// Slack has limits on blocks that it does not publish. The text is complete without them.
		a.log.Warn("sending a reply as text alone", "error", err)
		err = a.respond(ctx, d.responseURL, newResponse(message{Text: out.Text}, reply.Audience, false))
	case err != nil && d.File != nil:
		// The picker may have stood open for longer than the response URL lasts.
		_, _, err = a.api.PostMessageContext(ctx, string(d.From.ID), out.options())
	case err == nil && m.Picture != nil && !m.Picture.Fleeting:
		if err := a.sendPicture(ctx, d, reply.Audience, m.Picture); err != nil {
			a.log.Info("going without a picture", "error", wire.Redact(err))
		}
	}
	return err
}

// respond posts to a response URL. Slack may report failure in the status, in
// JSON or in plain text, and the library's helpers each miss one of those.
func (a *Adapter) respond(ctx context.Context, address string, r response) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if r.Replace {
		ctx = wire.Repeatable(ctx)
	}
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(body))
	if err != nil {
		return err
	}
	req.Header.Set("Content-Type", "application/json")
	resp, err := a.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(resp.Body, 4096)); err != nil {
		return err
	}

	var result slack.SlackResponse
	if text := string(bytes.TrimSpace(body)); json.Unmarshal(body, &result) != nil {
		result.Ok, result.Error = text == "" || text == "ok", text
	}
	if resp.StatusCode != http.StatusOK || !result.Ok {
		return fmt.Errorf("response URL: %w", slack.SlackErrorResponse{Err: cmp.Or(result.Error, resp.Status)})
	}
	return nil
}

// pending is a command that waits for its file. It travels in the picker's
// metadata, so any replica can take it up.
type pending struct {
	Text        string        `json:"text"`
	Origin      bot.Origin    `json:"origin"`
	Channel     bot.ChannelID `json:"channel"`
	ResponseURL string        `json:"response_url"`
}

func (a *Adapter) openPicker(ctx context.Context, d delivery, prompt bot.Message) error {
	metadata, err := json.Marshal(pending{d.Text, d.Origin, d.Place.Channel, d.responseURL})
	if err != nil {
		return err
	}
	if len(metadata) > maxMetadata {
		return errors.New("the command is too long to carry")
	}
	_, err = a.api.OpenViewContext(ctx, d.triggerID, picker(fit(prompt, a.slash).Body, string(metadata)))
	return err
}
