package slack

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/slack-go/slack"

	"github.com/coinbot/coinbot/adapters/internal/wire"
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

func newResponse(m message, audience chat.Audience, replace bool) response {
	// Text is shown only where there are no blocks, and then must not act as markup.
	r := response{message: m, Type: slack.ResponseTypeEphemeral, Markdown: m.Blocks != nil, Replace: replace}
	if replace {
		r.Thread = "" // the message stays where it is
	}
	if audience == chat.Public {
		r.Type = slack.ResponseTypeInChannel
	}
	return r
}

func (w *workspace) answer(ctx context.Context, d delivery, reply chat.Reply) error {
	var apology string
	if form := w.formFor(d, reply); form != nil {
		err := w.openForm(ctx, d, form)
		if err == nil {
			return nil
		}
		w.log.Warn("could not open a form", "error", loggable(err))
		apology = "I couldn't open the form just now. Please try again in a moment."
	}
	m := fit(w.settlePicture(ctx, d, reply), w.slash)
	m.Body = noted(m.Body, apology)
	if len(m.Files) > 0 {
		m.Body = noted(m.Body, w.sendFiles(ctx, d, reply, m.Files))
	}
	return w.send(ctx, d, m, reply.Audience, reply.Replaces(d.Origin))
}

// send sends a fitted message by the best route, and then its picture.
func (w *workspace) send(ctx context.Context, d delivery, m chat.Message, to chat.Audience, replaces bool) error {
	if d.diverted && to == chat.Public && !replaces {
		return w.answerByPost(ctx, d, m, to)
	}
	// Only a post is known to land in a thread. Where Slack refuses that, the response URL still works.
	if d.thread != "" && !replaces && w.postInChannel(ctx, d, m, to) == nil {
		w.illustrate(ctx, d, to, m.Picture)
		return nil
	}
	err := w.answerByURL(ctx, d, m, to, replaces)
	if err != nil && d.Submitted {
		// A form may stand open for longer than its opener's response URL lasts.
		return w.answerByPost(ctx, d, m, to)
	}
	return err
}

// answerByURL sends a reply to the delivery's response URL, and then its picture.
func (w *workspace) answerByURL(
	ctx context.Context,
	d delivery,
	m chat.Message,
	to chat.Audience,
	replaces bool,
) error {
	var caption string
	if to == chat.Public && !replaces {
		caption = d.askedBy()
	}
	err := w.sendFirst(layouts(m, d.home(to), caption), func(m message) error {
		return w.respond(ctx, d.responseURL, newResponse(m, to, replaces))
	})
	if refusedLayout(err) {
		// This replaces nothing, so that a board keeps the buttons that redraw it.
		w.log.Warn("sending a reply as text alone", "error", err)
		text := plain(fit(m.WithoutPicture(), w.slash).Body)
		return w.respond(ctx, d.responseURL, newResponse(message{Text: text}, to, false))
	}
	if err == nil {
		w.illustrate(ctx, d, to, m.Picture)
	}
	return err
}

// answerByPost sends a reply for which the response URL is of no use, and then
// its picture. If the channel refuses it, the reply is diverted to a direct
// message, where its buttons still act on the channel's games and classes.
func (w *workspace) answerByPost(ctx context.Context, d delivery, m chat.Message, to chat.Audience) error {
	d.responseURL = ""
	err := w.postInChannel(ctx, d, m, to)
	if err == nil {
		w.illustrate(ctx, d, to, m.Picture)
		return nil
	}
	w.log.Info("diverting a reply to a direct message", "error", loggable(err))
	if to == chat.Public {
		note := "I couldn't post this in the channel, so only you see it. " + postingFix(err)
		m.Body = noted(m.Body, strings.TrimSpace(note))
	}
	d.diverted, d.thread = true, ""
	err = w.sendFirst(layouts(m, d.home(to), ""), func(m message) error {
		return w.postTo(ctx, string(d.From.ID), m)
	})
	if err == nil {
		w.illustrate(ctx, d, chat.Private, m.Picture)
	}
	return err
}

// postInChannel posts a reply in the delivery's channel. Slack takes a private
// one only where the bot is a member.
func (w *workspace) postInChannel(ctx context.Context, d delivery, m chat.Message, to chat.Audience) error {
	channel, here := string(d.Place.Channel), home{workspace: d.Place.Workspace, thread: d.thread}
	if to == chat.Public {
		return w.sendFirst(layouts(m, here, d.askedBy()), func(m message) error { return w.postTo(ctx, channel, m) })
	}
	return w.sendFirst(layouts(m, here, ""), func(m message) error {
		_, err := w.api(ctx).PostEphemeralContext(ctx, channel, string(d.From.ID), m.options())
		return err
	})
}

// postTo posts in a channel, or by direct message if it is given a person's id.
func (w *workspace) postTo(ctx context.Context, id string, m message) error {
	_, _, err := w.api(ctx).PostMessageContext(ctx, id, m.options())
	return err
}

// askedBy returns the caption of a new public reply, which names who asked. It leaves the command out,
// since that may contain answers.
func (d delivery) askedBy() string { return "Asked by " + d.From.Name }

// noted adds a line, if there is one, above a body's small print.
func noted(body []chat.Span, note string) []chat.Span {
	if note == "" {
		return body
	}
	end := slices.IndexFunc(body, func(s chat.Span) bool { return s.Kind == chat.SmallPrintSpan })
	if end < 0 {
		end = len(body)
	}
	return slices.Insert(body, end, chat.Span{Text: "\n" + note})
}

// sendFirst sends the first layout that Slack does not refuse. Slack has limits
// on blocks that it does not publish.
func (a *Adapter) sendFirst(layouts []message, send func(message) error) (err error) {
	for _, m := range layouts {
		err = send(m)
		if !refusedLayout(err) {
			break
		}
		a.log.Warn("a layout was refused", "error", loggable(err))
	}
	return err
}

// refusedLayout reports whether a message may fare better in a simpler form.
func refusedLayout(err error) bool {
	reason := refusal(err)
	bareStatus := strings.HasPrefix(reason, "400 ") || strings.HasPrefix(reason, "500 ")
	return strings.Contains(reason, "block") || reason == "invalid_payload" || bareStatus
}

// respond posts to a response URL.
func (a *Adapter) respond(ctx context.Context, address string, r response) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if r.Replace {
		ctx = wire.Repeatable(ctx)
	}
	if _, err := a.post(ctx, address, "", body); err != nil {
		return fmt.Errorf("response URL: %w", err)
	}
	return nil
}
