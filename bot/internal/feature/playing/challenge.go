package playing

import (
	"context"
	"errors"

	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
)

// takeSeat is the transition by which the sender accepts a challenge.
func takeSeat(c command.Call, open openGames, challenge game.Game) (game.Game, error) {
	g, err := challenge.Accept(c.User, c.Now)
	if own, seated := open.of(c.User); err == nil && seated {
		return g, alreadySeated(c, own)
	}
	if err == nil && c.Request.ReadOnly != "" {
		return g, cannotPlayPeople(c)
	}
	return g, err
}

func cannotPlayPeople(c command.Call) *say.Refusal {
	return say.Refuse("%s, so here you can only play the bot, in private.", c.Request.ReadOnly).
		Offering(NewGameButton)
}

func alreadySeated(c command.Call, own game.Game) *say.Refusal {
	return say.Refuse("You already have a game open in this channel. Finish it or give it up first.").
		Offering(boardButton, giveUpButton(own, c.User))
}

func (f *Feature) accept(ctx context.Context, c command.Call) (say.Reply, error) {
	return f.move(ctx, c, openGames.challengeFor, func(g game.Game, open openGames) (game.Game, error) {
		return takeSeat(c, open, g)
	})
}

func (f *Feature) decline(ctx context.Context, c command.Call) (say.Reply, error) {
	return f.move(ctx, c, openGames.challengeFor, func(g game.Game, _ openGames) (game.Game, error) {
		return g.Decline(c.User, c.Now)
	})
}

// rematch offers the second leg, or accepts it if the opponent has offered it.
// Either way it posts a new message, which leaves the first leg readable.
func (f *Feature) rematch(ctx context.Context, c command.Call) (say.Reply, error) {
	gameID := rows.Game.Get(c.Args)
	if gameID == "" {
		last, err := c.DB.LastGame(ctx, c.Room.Server, c.User)
		if err == nil && last.Level != "" {
			err = command.Forward(rows.Play, optionsOf(last)...)
		} else if err == nil {
			_, err = c.DB.ClosedGame(ctx, c.Room, last.ID)
		}
		if errors.Is(err, store.ErrNotFound) {
			err = say.Refuse("A rematch follows your last game, in the channel where you played it.").
				Offering(NewGameButton)
		}
		gameID = last.ID
		if err != nil {
			return say.Reply{}, err
		}
	}
	first, err := closedGame(ctx, c, gameID)
	if err != nil {
		return say.Reply{}, err
	}
	challenge, err := first.Rematch(c.User, c.Now)
	if err != nil {
		return say.Reply{}, f.explainRule(c, first, err)
	}
	g, err := f.updateRoom(ctx, c, c.DB, c.Room, func(open openGames) (game.Game, error) {
		if i := open.index(challenge.ID); i >= 0 {
			return takeSeat(c, open, open[i])
		}
		switch earlier, err := c.DB.ClosedGame(ctx, c.Room, challenge.ID); {
		case err == nil && earlier.Started():
			return earlier, say.Refuse("That rematch has been played.").
				Offering(rows.ReviewGame.Button("Review it", rows.Game.Is(earlier.ID)))
		case err != nil && !errors.Is(err, store.ErrNotFound):
			return earlier, err
		}
		return f.openGame(c, open, challenge)
	})
	if errors.Is(err, errSeated) {
		return say.Reply{}, alreadySeated(c, g)
	} else if err != nil {
		return say.Reply{}, f.explainRule(c, g, err)
	}
	return f.board(ctx, c, g)
}
