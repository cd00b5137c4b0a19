package discord

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coinbot/coinbot/adapters/internal/layout"

	"github.com/coinbot/coinbot/bot/chat"

	"github.com/bwmarrin/discordgo"

	"github.com/coinbot/coinbot/adapters/internal/dispatch"
	"github.com/coinbot/coinbot/adapters/internal/wire"
)

// A callback is the first response to an interaction. It is due within three
// seconds, and fixes for good who can see the message that it makes.
type callback struct {
	Type discordgo.InteractionResponseType `json:"type"`
	Data any                               `json:"data,omitempty"` // a message, a modal or completions, as Type says
}

// An exchange is one interaction on its way to being answered.
type exchange struct {
	*Adapter
	in      *interaction
	req     chat.Request
	arrived time.Time
	// inline is set in HTTP mode. It takes one callback to send as the HTTP response, or nil if the
	// callback was sent by a separate call.
	inline    chan<- *callback
	postponed bool
}

// accept starts answering in, and reports whether it did.
func (a *Adapter) accept(in *interaction, inline chan<- *callback) bool {
	req, ok := in.request(a.rest)
	if !ok || !in.isFor(a.slash) {
		return false
	}
	arrived := time.Now()
	req.Received = a.rest.clock.made(in.ID, arrived)
	a.learn(in, req)
	x := &exchange{Adapter: a, in: in, req: req, arrived: arrived, inline: inline}
	fate := a.requests.Go(req.ID, func(ctx context.Context, handle chat.Handler) {
		defer x.respondInline(nil)
		if in.onlyByUserInstall() && !a.userInstall {
			handle = refuseUserInstall
		}
		if req.Focus != "" {
			if err := x.suggest(ctx, handle); err != nil {
				a.log.Warn("could not suggest", "error", err)
			}
		} else if err := x.answer(ctx, handle); err != nil {
			a.log.Warn("could not reply", "error", errors.Join(err, x.apologise(ctx, err)))
		}
	})
	return fate == dispatch.Started
}

// learn caches the names and channel permissions that come with an interaction.
func (a *Adapter) learn(in *interaction, req chat.Request) {
	a.names.learn(req.Place.Workspace, req.From)
	for id, user := range in.Data.Resolved.Users {
		if user != nil {
			a.names.learn(req.Place.Workspace, person(user, in.Data.Resolved.Members[id]))
		}
	}
	a.accessFixes.Add(req.Place.Channel, in.accessFix())
}

// answer races the handler against Discord's deadline.
func (x *exchange) answer(ctx context.Context, handle chat.Handler) error {
	// The audience is not known yet, so the deferral shows the channel nothing.
	deferred := make(chan error, 1)
	timer := time.AfterFunc(x.timing.deferAfter, func() {
		deferred <- x.postpone(ctx, x.req.Origin != chat.Typed, chat.Private)
	})
	reply := withinRights(x.req, handle(ctx, x.req))
	drafts := x.drafts(ctx, reply.Message)
	if timer.Stop() {
		return x.answerInTime(ctx, reply, drafts)
	}
	if err := <-deferred; err != nil {
		// It may have arrived all the same, and the reply is worth the attempt.
		x.log.Warn("could not defer", "error", err)
	}
	return x.answerLate(ctx, reply, drafts)
}

func (x *exchange) answerInTime(ctx context.Context, reply chat.Reply, drafts []message) error {
	if reply.Form != nil && !x.req.Submitted {
		err := x.tryCallBack(ctx, callback{discordgo.InteractionResponseModal, renderForm(*reply.Form)})
		if err == nil || isVoid(err) {
			return err
		}
		x.log.Warn("could not open a form", "error", err)
	}
	inPlace := reply.Replaces(x.req.Origin)
	if x.in.isPick() && !inPlace { // the callback is needed to clear the menu
		if err := x.postpone(ctx, true, reply.Audience); err != nil {
			return err
		}
		return x.answerLate(ctx, reply, drafts)
	}
	if drafts[0].hasFiles() { // their upload could outlast the deadline
		if err := x.postpone(ctx, inPlace, reply.Audience); err != nil {
			return err
		}
		return x.sendBest(ctx, drafts, x.editOriginal)
	}
	return x.sendBest(ctx, drafts, func(ctx context.Context, m message) error {
		c := callback{discordgo.InteractionResponseUpdateMessage, &m}
		if !inPlace {
			c.Type, m.Flags = discordgo.InteractionResponseChannelMessageWithSource, flags(reply.Audience)
		}
		if len(m.uploads) > 0 {
			return x.tryCallBack(ctx, c, m.uploads...)
		}
		return x.respond(ctx, c)
	})
}

// answerLate sends the message even if the reply has a form, which only a callback can open.
func (x *exchange) answerLate(ctx context.Context, reply chat.Reply, drafts []message) error {
	typed := x.req.Origin == chat.Typed
	if reply.Replaces(x.req.Origin) || typed && reply.Audience == chat.Private {
		return x.sendBest(ctx, drafts, x.editOriginal)
	}
	if typed {
		// A follow-up sent now would replace the private placeholder and stay private. So fill the
		// placeholder first.
		if err := x.editOriginal(ctx, x.notice("Done. The answer follows.")); err != nil {
			x.log.Warn("could not complete a placeholder", "error", err)
		}
	}
	return x.sendBest(ctx, drafts, func(ctx context.Context, m message) error {
		return x.followUp(ctx, m, reply.Audience)
	})
}

// apologise tells the sender if Discord would not show the reply, as a server's
// AutoMod rules can cause. They would otherwise take the command to have failed.
func (x *exchange) apologise(ctx context.Context, cause error) error {
	if status, _ := refusal(cause); status != http.StatusBadRequest && status != http.StatusForbidden {
		return nil
	}
	m := x.notice("That went through, but Discord would not show my reply here.")
	if x.postponed {
		return x.followUp(ctx, m, chat.Private)
	}
	m.Flags = flags(chat.Private)
	return x.callBack(ctx, callback{discordgo.InteractionResponseChannelMessageWithSource, &m})
}

func (x *exchange) notice(text string) message {
	return render(chat.Message{Body: []chat.Span{{Text: text}}}, x.slash, nil)
}

// drafts renders m in full, and then in simpler versions to try if Discord refuses it.
func (x *exchange) drafts(ctx context.Context, written chat.Message) []message {
	var drafts []message
	m := x.adapt(ctx, x.req.Place.Workspace, written)
	if m.Picture != nil {
		if png, err := dispatch.Draw(ctx, m.Picture, x.timing.drawing); err != nil {
			x.log.Debug("going without a picture", "error", err)
		} else {
			drafts = append(drafts, render(m, x.slash, png))
		}
		if len(m.Picture.Text) > 0 {
			m = x.adapt(ctx, x.req.Place.Workspace, written.WithoutPicture())
		}
	}
	plain := render(m, x.slash, nil)
	drafts = append(drafts, plain)
	if plain.hasFiles() {
		m.Body = append([]chat.Span{{Text: "I couldn't attach the file that goes with this.\n"}}, m.Body...)
		drafts = append(drafts, render(m, x.slash, nil).withoutUploads())
	}
	return drafts
}

// sendBest sends the first draft that Discord accepts.
func (x *exchange) sendBest(ctx context.Context, drafts []message, send func(context.Context, message) error) error {
	last := len(drafts) - 1
	for _, m := range drafts[:last] {
		err := send(ctx, m)
		if err == nil || isVoid(err) {
			return err
		}
		x.log.Warn("could not send an attachment", "error", err)
	}
	return send(ctx, drafts[last])
}

// isVoid reports whether Discord has rejected an interaction's token. It never works again, and further
// calls with it count towards a ban.
func isVoid(err error) bool {
	status, _ := refusal(err)
	return status == http.StatusNotFound || status == http.StatusUnauthorized
}

// postpone defers the response, which gives the bot fifteen minutes. It shows a placeholder unless the
// pressed message is to be edited. It is never sent inline, since the next call must not overtake it.
func (x *exchange) postpone(ctx context.Context, silently bool, audience chat.Audience) error {
	defer x.respondInline(nil)
	x.postponed = true
	if silently && x.in.isPick() {
		// An update that changes nothing clears the menu, whose item could not otherwise be picked again.
		return x.callBack(ctx, callback{discordgo.InteractionResponseUpdateMessage, &message{}})
	}
	if silently {
		return x.callBack(ctx, callback{Type: discordgo.InteractionResponseDeferredMessageUpdate})
	}
	return x.callBack(ctx, callback{
		discordgo.InteractionResponseDeferredChannelMessageWithSource, &message{Flags: flags(audience)},
	})
}

// respond makes a callback by the quickest route.
func (x *exchange) respond(ctx context.Context, c callback) error {
	if x.inline == nil {
		return x.callBack(ctx, c)
	}
	x.respondInline(&c)
	return nil
}

// tryCallBack sends a callback that Discord may refuse, with a short timeout so that plain text can still
// be sent instead. It is never sent inline, where a refusal would go unseen.
func (x *exchange) tryCallBack(ctx context.Context, c callback, uploads ...chat.File) error {
	ctx, cancel := context.WithDeadline(ctx, x.arrived.Add(x.timing.deferAfter*3/2))
	defer cancel()
	return x.callBack(ctx, c, uploads...)
}

func (x *exchange) callBack(ctx context.Context, c callback, uploads ...chat.File) error {
	// Discord takes one callback and refuses the rest, so a repeat is harmless.
	_, err := x.rest.byToken.send(wire.Repeatable(ctx), http.MethodPost,
		discordgo.EndpointInteractionResponse(x.in.ID, x.in.Token), c, uploads...)
	if _, code := refusal(err); code == discordgo.ErrCodeInteractionHasAlreadyBeenAcknowledged {
		return nil
	}
	return err
}

func (x *exchange) editOriginal(ctx context.Context, m message) error {
	_, err := x.rest.byToken.send(ctx, http.MethodPatch,
		discordgo.EndpointInteractionResponseActions(x.in.AppID, x.in.Token), m, m.uploads...)
	return err
}

func (x *exchange) followUp(ctx context.Context, m message, audience chat.Audience) error {
	m.Flags = flags(audience)
	_, err := x.rest.byToken.send(ctx, http.MethodPost, discordgo.EndpointFollowupMessage(x.in.AppID, x.in.Token), m,
		m.uploads...)
	return err
}

// respondInline ends the HTTP request that brought the interaction, if there is
// one. Only the first call counts.
func (x *exchange) respondInline(c *callback) {
	select {
	case x.inline <- c:
	default:
	}
}

func flags(audience chat.Audience) discordgo.MessageFlags {
	if audience == chat.Public {
		return 0
	}
	return discordgo.MessageFlagsEphemeral
}

type completions struct {
	Choices []discordgo.ApplicationCommandOptionChoice `json:"choices"`
}

// suggest completes an option. That cannot be deferred, and has no way to show
// a message, so a reply that is late or a refusal suggests nothing.
func (x *exchange) suggest(ctx context.Context, handle chat.Handler) error {
	gaveUp := make(chan error, 1)
	timer := time.AfterFunc(x.timing.deferAfter, func() { gaveUp <- x.respond(ctx, complete(nil)) })
	reply := handle(ctx, x.req)
	if !timer.Stop() {
		return <-gaveUp
	}
	return x.respond(ctx, complete(reply.Suggestions))
}

func complete(suggestions []chat.Suggestion) callback {
	choices := make([]discordgo.ApplicationCommandOptionChoice, len(suggestions))
	for i, s := range suggestions {
		choices[i].Name, choices[i].Value = layout.Line(s.Label, maxItem), s.Value
	}
	return callback{discordgo.InteractionApplicationCommandAutocompleteResult, completions{choices}}
}
