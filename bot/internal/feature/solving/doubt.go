package solving

import (
	"context"
	"errors"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/input/statement"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine/relative"
)

// A rowHandler answers about the row that a problem was read as.
type rowHandler func(context.Context, command.Call, cleared.Row) (say.Reply, error)

// onCoins makes a handler that answers the problem in the option [rows.Coins].
func onCoins(answer rowHandler) command.Handler {
	return command.Anyone(func(ctx context.Context, c command.Call) (say.Reply, error) {
		f, err := rows.ReadProblem(ctx, c)
		if err != nil {
			return say.Reply{}, err
		}
		return answerProblem(ctx, c, f, answer)
	})
}

// answerProblem answers about the problem's row. If the paste may be about another game, it puts that
// warning above the answer, and buttons for the other readings before the usual ones.
func answerProblem(ctx context.Context, c command.Call, f statement.Finding, answer rowHandler) (say.Reply, error) {
	spectator := f.Cleared().IsForSpectator()
	if spectator {
		c.Args = c.Args.With(gate.OnlyMe.Is(true))
	}
	r, err := answer(ctx, c, f.Cleared())
	if err != nil {
		return r, err
	}
	if spectator {
		r.Aside("Only you see this: that row is being played here.")
	}
	hasWarning := f.Doubt != "" || spectator
	if hasWarning && c.Spec.Name == rows.Solve { // the warning takes the picture's room
		r.Message = r.WithoutPicture()
	}
	if f.Doubt != "" {
		r.Body = belowDoubt(f.Doubt, r.Body)
	}
	offers, err := offerButtons(ctx, c, f)
	if errors.Is(err, store.ErrRepeat) { // after any other error, the answer is still worth sending
		return say.Reply{}, err
	}
	usual := r.Buttons
	r.Buttons = nil
	r.Offer(offers...)
	for _, buttons := range usual {
		r.Offer(buttons...)
	}
	return r, nil
}

func belowDoubt(doubt string, body []chat.Span) []chat.Span {
	var m say.Message
	m.Say("%v", say.Bold("This may answer another question"))
	m.Say("%s", doubt)
	m.Gap()
	for _, span := range body {
		if span.Kind == chat.TitleSpan {
			span.Kind = chat.BoldSpan
		}
		m.Body = append(m.Body, span)
	}
	return m.Body
}

// offerButtons repeats the call on each other reading of its problem. It offers
// solve instead where the call cannot take that reading: for a file, for rules
// that the command lacks, and for another example than the one that was answered.
func offerButtons(ctx context.Context, c command.Call, f statement.Finding) (buttons []chat.Button, err error) {
	refs := map[string]string{} // by row, so that a long one is saved once
	_, takesRules := c.Spec.Option("rules")
	for _, offer := range f.Offers {
		row := offer.Row.String()
		if refs[row] == "" {
			refs[row], err = rows.Ref(ctx, c, offer.Row)
			if err != nil {
				return buttons, err
			}
		}
		args := []grammar.Arg{rows.Coins.Just(refs[row]), gate.OnlyMe.Is(true)}
		if offer.Rules != rows.Rules.Or(c.Args, relative.Ends) || offer.Rules != relative.Ends {
			args = append(args, rows.Rules.Is(offer.Rules))
		}
		isAboutOneExample := c.Spec.Name == rows.Check && offer.IsLater
		needsOtherRules := offer.Rules != relative.Ends && !takesRules
		if !rows.Coins.In(c.Args) || isAboutOneExample || needsOtherRules {
			buttons = append(buttons, rows.Solve.Button(offer.Label, args...))
			continue
		}
		label := offer.Label
		if c.Spec.Name == rows.Check {
			label = strings.Replace(label, "Solve", "Check", 1)
		}
		again, err := c.Again(ctx, nil, command.Choice{Label: label, Args: args})
		if err != nil {
			return buttons, err
		}
		buttons = append(buttons, again...)
	}
	return buttons, nil
}
