package playing

import (
	"context"
	"slices"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

func sayEnding(m *say.Message, g game.Game) {
	winner, loser := wording.Player(g, g.Loser.Other()), wording.Player(g, g.Loser)
	switch g.Status {
	case game.Resigned:
		if g.Level == game.Daily {
			m.Say("%v you gave it up.", say.Bold("%s is over:", puzzleName(g.Day)))
			return
		}
		m.Say("%v %v resigned, so %v won.", say.Bold("Game over:"), loser, winner)
	case game.Claimed:
		m.Say("%v %v didn't move in time, so %v won.", say.Bold("Game over:"), loser, winner)
	case game.Abandoned:
		if g.Level == game.Daily {
			m.Say("%v its day ended before you had played it out.", say.Bold("%s is over:", puzzleName(g.Day)))
			return
		}
		m.Say("%v nobody moved for too long, so it was closed with no result.", say.Bold("Game over:"))
	default:
		wording.SayResult(m, g)
	}
}

func leader(t engine.Totals) (engine.Player, bool) {
	if t.Margin() < 0 {
		return engine.Second, true
	}
	return engine.First, t.Margin() > 0
}

func sayAfterwards(m *say.Message, g game.Game) {
	if g.Undos > 0 {
		m.Aside("%s taken back.", say.Count(g.Undos, "move"))
	}
	if match, decided := g.Match(); decided {
		title := say.Bold("Both legs:")
		if match.InLegs {
			title = say.Bold("Legs won:")
		}
		m.Say("%v %v %d, %v %d",
			title, wording.Player(g, engine.First), match.First, wording.Player(g, engine.Second), match.Second)
		if seat, won := leader(match.Totals); won {
			m.Add(". %v won the match.", wording.Player(g, seat))
		} else {
			m.Add(". The match is drawn.")
		}
	}
	var buttons []chat.Button
	if g.HasRematch() {
		m.Aside("Seats matter in this game, so the rematch swaps them and scores both legs.")
		buttons = append(buttons, say.Primary(rematchVerb.Button("Rematch", rows.Game.Is(g.ID))))
	}
	if len(g.Line) > 0 {
		buttons = append(buttons, rows.ReviewGame.Button("Review", rows.Game.Is(g.ID)))
	}
	switch {
	case g.Level == game.Daily && g.Status == game.Finished:
		buttons = slices.Concat([]chat.Button{say.Primary(shareVerb.Button("Share", rows.Game.Is(g.ID)))}, buttons,
			[]chat.Button{puzzleTopButton})
		if !g.Since.Before(g.Ends) {
			buttons = append(buttons, gate.PuzzleButton)
		}
	case g.Level == game.Daily:
		buttons = append(buttons, rows.Play.Button("Play the bot", optionsOf(g)...))
		if g.Status == game.Abandoned || !g.Since.Before(g.Ends) {
			buttons = append(buttons, gate.PuzzleButton)
		}
	case g.Level != "":
		if reachedPar := g.Status == game.Finished && g.OverPar(g.Host) >= 0; !reachedPar {
			buttons = slices.Insert(buttons, 0, retryVerb.Button("Try again", rows.Game.Is(g.ID)))
		}
		buttons = append(buttons, rows.Play.Button("New game", optionsOf(g)...))
	case !g.HasRematch():
		buttons = append(buttons, anyoneButton)
	}
	m.Offer(buttons...)
}

// lapse applies the time that has passed to a game, and reminds whoever is to move.
func (f *Feature) lapse(ctx context.Context, d store.Deadline) error {
	var wasReminded bool
	g, err := f.update(ctx, f.env.Store, d.Room, func(open openGames) (game.Game, error) {
		i := open.index(id.Game(d.ID))
		if i < 0 {
			return game.Game{}, store.ErrNotFound
		}
		// Even if nothing changes, saving files the game under its true deadline.
		wasReminded = open[i].Reminded
		return open[i].Lapse(f.timeouts, time.Now()), nil
	})
	if err == nil && g.Reminded && !wasReminded {
		if _, err := f.env.Publish(ctx, d.Room, "", reminderMessage(g, f.timeouts)); err != nil {
			f.env.Log.InfoContext(ctx, "a reminder could not be posted", "error", err)
		}
	}
	return err
}

func reminderMessage(g game.Game, timeouts game.Timeouts) say.Message {
	var m say.Message
	p := g.Position()
	waiting := wording.Player(g, p.Turn().Other())
	m.Say("%v, it's your turn against %v.", say.Ping(g.Seats[p.Turn()]), waiting)
	wording.SayCoinsLeft(&m, p.Remaining())
	m.Say("If you don't move, %v can claim the win %v.", waiting, say.Countdown(g.ClaimFrom(timeouts)))
	m.Offer(takeButtons(g)...)
	m.Offer(claimButton(g))
	return m
}
