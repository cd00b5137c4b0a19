package command

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// refuseUnread words the error from reading a call. cmd is empty if the verb itself is unknown.
func (t *Table) refuseUnread(ctx context.Context, c Call, cmd Command, err error) error {
	switch isPress := c.Request.Origin != chat.Typed && !c.Request.Submitted; {
	case isPress:
		return cmd.OutOfDate()
	case errors.Is(err, grammar.ErrUnknown):
		return t.refuseUnknown(ctx, c)
	case isPhrase(c.Request, cmd):
		return t.refusePhrase(ctx, c, cmd)
	}
	return err
}

// refuseUnknown answers text that names no command.
func (t *Table) refuseUnknown(ctx context.Context, c Call) error {
	text := strings.TrimSpace(say.Clean(c.Request.Text))
	if _, isNumber := numbers.Whole(text); isNumber {
		return say.Refuse("One number needs a verb in front of it: %v or %v?",
			say.Typed("answer %s", text), say.Typed("take %s", text))
	}
	guess := t.Specs.Guess(text)
	return t.refuse(ctx, c, text, guess, t.correction(ctx, c, guess))
}

// UnknownTopic refuses a topic of help, and offers the help that may have been meant.
func (t *Table) UnknownTopic(ctx context.Context, c Call, topic grammar.Verb) error {
	guess := t.Specs.Guess(string(topic))
	return t.refuse(ctx, c, string(topic), guess, helpOn(guess.Verb))
}

// isPhrase reports whether a call that could not be read is more likely plain words, such as "vote for ben",
// than a use of the hidden command that it begins with.
func isPhrase(req chat.Request, cmd Command) bool {
	hasOptions := len(req.Options) > 0 || strings.Contains(req.Text, ":")
	return cmd.Hidden && req.Origin == chat.Typed && !req.Submitted && !hasOptions
}

// refusePhrase answers such words. It offers the hidden command only if there is nothing to type after it.
func (t *Table) refusePhrase(ctx context.Context, c Call, cmd Command) error {
	var guess grammar.Guess
	if _, err := cmd.Check(nil); err == nil && len(cmd.Visible()) == 0 {
		guess.Verb = cmd.Name
	}
	return t.refuse(ctx, c, say.Clean(c.Request.Text), guess, t.correction(ctx, c, guess))
}

// refuse says that text is no command, and offers the button if there is a guess. Unless the text is only
// a typo, it also offers the first steps that help does.
func (t *Table) refuse(ctx context.Context, c Call, text string, guess grammar.Guess, meant chat.Button) error {
	r := say.Refuse("There is no command %s.", say.Quote(cmp.Or(guess.Typo, text)))
	group, _, _ := strings.Cut(strings.ToLower(text), " ")
	switch {
	case guess.Verb != "":
		// A hidden command is for buttons, and Discord does not let it be typed.
		if i := t.Specs.Index(guess.Verb); i < 0 || !t.Specs[i].Hidden {
			r.Add(" Did you mean %v?", say.Typed("%s", guess.Verb))
		}
		r.Offer(say.Primary(meant))
	case t.Specs.GroupSummary(grammar.Verb(group)) != "":
		r.Offer(helpOn(grammar.Verb(group)))
	}
	if guess.Typo != "" {
		return r
	}
	overview, err := t.Overview(ctx, c)
	if err != nil {
		return err
	}
	offered := slices.Concat(r.Buttons...)
	isOffered := func(b chat.Button) bool { return len(offered) > 0 && offered[0].Command == b.Command }
	r.Buttons = nil
	for _, row := range overview.Buttons {
		r.Offer(slices.DeleteFunc(row, isOffered)...)
	}
	if len(offered) > 0 { // help may fill every row
		r.OfferFirst(offered[0])
	}
	return r
}

// correction returns a button that runs the guessed command with what was typed after it. If that would be
// refused, the button leads to the command's help instead.
func (t *Table) correction(ctx context.Context, c Call, guess grammar.Guess) chat.Button {
	i := t.Specs.Index(guess.Verb)
	if i < 0 {
		return helpOn(guess.Verb)
	}
	c.Spec = t.Specs[i]
	typed, err := c.Spec.Read(guess.Rest, c.Request.Options)
	if err != nil {
		return helpOn(guess.Verb)
	}
	delete(typed, Confirmed.Name()) // the guess may be wrong, so the command must still ask
	verb := guess.Verb
	if len(typed) > 0 {
		// Any argument may be long, or be a key or a student's code, so none goes in the button.
		if verb, err = c.saveDraft(ctx, typed, nil); err != nil {
			return helpOn(guess.Verb)
		}
	}
	return verb.Button("Run " + string(guess.Verb))
}

func helpOn(topic grammar.Verb) chat.Button {
	return grammar.HelpButton("Help on "+string(topic), topic)
}
