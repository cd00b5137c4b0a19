package playing

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// A Host runs a game's row and level as one that the call's channel plays together.
type Host func(context.Context, command.Call, game.Game) (say.Reply, error)

func (f *Feature) playTogether(ctx context.Context, c command.Call) (say.Reply, error) {
	if opponentOption.In(c.Args) || anyoneOption.Get(c.Args) || gate.OnlyMe.Get(c.Args) ||
		firstOption.Get(c.Args) == they {
		return say.Reply{}, c.Misuse(
			"With %v the whole channel moves first against the bot. Leave out %v, %v, %v and %v.",
			rows.Together.Span(),
			opponentOption.Span(),
			anyoneOption.Span(),
			firstOption.Span(),
			gate.OnlyMe.Span(),
		)
	}
	if c.Request.ReadOnly != "" {
		return say.Reply{}, cannotPlayPeople(c)
	}
	g, notes, err := newGame(ctx, c)
	if err != nil {
		return say.Reply{}, err
	}
	if g.Private {
		return say.Reply{}, say.Refuse("Someone is playing that row here. Wait for their game to end, or use another.").
			Offering(rows.TogetherButton)
	}
	r, err := f.host(ctx, c, g)
	r.Notes(notes)
	return r, err
}

// endedTogether returns a game that the call's channel has played.
func endedTogether(ctx context.Context, c command.Call, quizID id.Quiz) (game.Game, error) {
	l, err := c.DB.Quiz(ctx, c.Room, quizID)
	if err != nil || l.Together == nil || !l.Over() {
		return game.Game{}, cmp.Or(err, store.ErrNotFound)
	}
	return l.Together.Played(), nil
}

// toChannelsGame passes on a move, or a call for the board, if the channel is playing together, and refuses
// what that game has no use for. It is for someone with no game of their own.
func toChannelsGame(ctx context.Context, c command.Call) error {
	if !slices.Contains([]grammar.Verb{takeVerb, boardVerb, hintVerb, undoVerb, resignVerb}, c.Spec.Name) {
		return nil
	}
	switch l, err := c.DB.Quiz(ctx, c.Room, ""); {
	case errors.Is(err, store.ErrNotFound), err == nil && l.Together == nil:
		return nil
	case err != nil:
		return err
	case c.Spec.Name != takeVerb && c.Spec.Name != boardVerb:
		return say.Refuse("%v is for a game of your own. In the channel's game you can vote, "+
			"and whoever started it can end it with %v.", say.Typed("%s", c.Spec.Name), say.Typed("quiz stop")).
			Offering(rows.Vote.Button("The board"), NewGameButton)
	case coinOption.In(c.Args):
		end, err := endWithCoin(c, l.Together.Game.Position(), []chat.Button{rows.Vote.Button("The board")})
		return cmp.Or(err, command.Forward(rows.Vote, sideOption.Is(end)))
	case sideOption.In(c.Args):
		return command.Forward(rows.Vote, sideOption.Is(sideOption.Get(c.Args)))
	}
	return command.Forward(rows.Vote)
}
