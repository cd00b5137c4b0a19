package playing

import (
	"context"
	"errors"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

func (f *Feature) hint(ctx context.Context, c command.Call) (say.Reply, error) {
	var wasRanked bool
	var allowed cleared.Row
	g, err := f.change(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) {
		wasRanked = g.Ranked()
		hinted, err := g.Hint(c.User)
		if err != nil {
			return g, err
		}
		allowed, err = clearPosition(ctx, c, g)
		return hinted, err
	})
	if err != nil {
		return say.Reply{}, f.explainRule(c, g, err)
	}
	if !g.Open() { // a puzzle whose day has ended
		return f.board(ctx, c, g)
	}
	r := hintReply(g, allowed)
	if wasRanked {
		r.Aside("This game no longer counts for the table.")
	}
	return r, nil
}

// clearPosition clears a game's row for a hint. The coins that are left are solved too, and may be held back
// when the whole row is not.
func clearPosition(ctx context.Context, c command.Call, g game.Game) (cleared.Row, error) {
	row, err := gate.Row(ctx, c, embargo.AsHint, embargo.OfGame(g))
	if err != nil {
		return row, err
	}
	first := strings.Count(g.Line.String(), engine.Line{engine.Left}.String())
	left := embargo.PartOf(row, first, first+g.Position().Remaining().Len())
	_, err = gate.Row(ctx, c, embargo.AsHint, left)
	return row, err
}

// hintReply is private against the bot. Against a person it is public, so that
// nobody gets help unseen.
func hintReply(g game.Game, row cleared.Row) say.Reply {
	var r say.Reply
	p := engine.Start(row.Row()).After(g.Line)
	seat, best := p.Turn(), engine.Perfect(p)
	good, bad := p.Take(best).Outcome(), p.Take(best.Other()).Outcome()
	if g.Level == "" {
		r.Audience = chat.Public
		r.Say("Hint %d for %v: ", g.Hints[seat], wording.Player(g, seat))
	} else {
		r.Say("Hint: ")
	}
	if good == bad {
		r.Add("both ends are equally good. With perfect play from here you finish on %d against %d.",
			good.Of(seat), good.Of(seat.Other()))
	} else {
		r.Add("take %s. With perfect play from here you finish on %d against %d; taking %s gets only %d.",
			wording.Move(p.Peek(best)), good.Of(seat), good.Of(seat.Other()), wording.Move(p.Peek(best.Other())),
			bad.Of(seat))
	}
	return r
}

func reviewGame(ctx context.Context, c command.Call) (r say.Reply, err error) {
	var g game.Game
	if rows.Game.In(c.Args) {
		g, err = closedGame(ctx, c, rows.Game.Get(c.Args))
	} else if g, err = c.DB.LastGame(ctx, c.Room.Server, c.User); errors.Is(err, store.ErrNotFound) {
		err = say.Refuse("You have no finished game to review yet. For any other game: %v",
			say.Typed("check 5 10 25 10 moves:RRLL")).Offering(NewGameButton)
	}
	if err != nil {
		return r, err
	}
	row, err := gate.Row(ctx, c, embargo.InPrivate, embargo.OfGame(g))
	switch {
	case err != nil:
		return r, err
	case len(g.Line) == 0:
		return r, say.Refuse("That game ended before its first move, so there is nothing to review.").
			Offering(NewGameButton)
	}
	seat, seated := g.Seat(c.User)
	if !seated {
		seat = g.Host
	}
	slip, slipped := g.FirstLoss(seat)
	this := rows.Game.Is(g.ID)
	switch {
	case rows.Detail.Get(c.Args):
		wording.SayEveryMove(&r.Message, row, g.Line)
		return r, nil
	case slipped && whyOption.Get(c.Args):
		r.Say("Before move %d:", slip.Number())
		wording.SayByHand(&r.Message, row, g.Line[:slip.From.Taken()])
		r.Offer(retryButton(g, slip), grammar.HelpButton("How to fuse", rows.HandTopic))
		return r, nil
	}
	players := wording.Players{wording.Player(g, engine.First), wording.Player(g, engine.Second)}
	r.Message = wording.Review(row, g.Line, players)
	var buttons []chat.Button
	if slipped {
		sayFirstLoss(&r.Message, g, slip)
		buttons = append(buttons, retryButton(g, slip), rows.ReviewGame.Button("Why?", this, whyOption.Is(true)))
	}
	r.Offer(append(buttons, rows.ReviewGame.Button("Every move", this, rows.Detail.Is(true)))...)
	return r, nil
}

func sayFirstLoss(m *say.Message, g game.Game, slip lesson.Slip) {
	verdict := say.Bold("Move %d could have got more", slip.Number())
	if slip.After.Of(slip.Player) < g.Par(slip.Player) {
		verdict = say.Bold("Par was lost at move %d", slip.Number())
	}
	m.Say("%v for %v.", verdict, wording.Player(g, slip.Player))
}

func retryButton(g game.Game, slip lesson.Slip) chat.Button {
	return say.Primary(retryVerb.Button("Retry from here", rows.Game.Is(g.ID), fromOption.Is(slip.From.Taken())))
}
