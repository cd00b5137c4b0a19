package playing

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// errSeated stops a transition because the sender already has a game, which is
// the one returned with it.
var errSeated = errors.New("already in a game")

func (f *Feature) play(ctx context.Context, c command.Call) (say.Reply, error) {
	if rows.Together.Get(c.Args) {
		return f.playTogether(ctx, c)
	} else if rows.VoteTime.In(c.Args) || rows.Pace.In(c.Args) {
		return say.Reply{}, c.Misuse("%v and %v are for a vote. Add %v, or leave them out.",
			rows.VoteTime.Span(), rows.Pace.Span(), rows.Together.Is(true).Span())
	}
	fresh, notes, err := newGame(ctx, c)
	if err != nil {
		return say.Reply{}, err
	}
	return f.start(ctx, c, fresh, notes)
}

// start opens a new game and shows it, or else the one that the sender already has in the channel.
func (f *Feature) start(ctx context.Context, c command.Call, fresh game.Game, notes []string) (say.Reply, error) {
	g, err := f.updateRoom(ctx, c, c.DB, c.Room, func(open openGames) (game.Game, error) {
		g, err := f.openGame(c, open, fresh)
		if err != nil || !g.NeedsPlace() {
			return g, err
		}
		taken, err := c.DB.PlacesTaken(ctx, c.Room.Server, c.User, g.Day)
		return g.Placed(taken), err
	})
	if errors.Is(err, errSeated) {
		r, err := f.board(ctx, c, g)
		r.Body = slices.Concat(say.Private("%v, you already have this one open. "+
			"Finish it, or give it up to start another.\n", say.Named(c.User, c.Name)).Body, r.Body)
		if fresh.Private {
			r.Audience = chat.Private
		}
		if g.Status == game.Playing {
			r.Offer(giveUpButton(g, c.User))
		}
		return r, err
	} else if err != nil {
		return say.Reply{}, err
	}
	r, err := f.board(ctx, c, g)
	if g.Status == game.Playing && len(g.Line) > 0 {
		r.Aside("The whole row was %s.", g.Row)
	}
	r.Notes(notes)
	casualAgainstBot := g.Level != "" && g.Open() && !g.Rankable && g.Undos == 0
	if casualAgainstBot && !g.Level.Beatable(g.Row, g.Host) {
		r.Aside("Note: from your seat this row can't be won against this level.")
		if rows.Size.In(c.Args) && !coinsOption.In(c.Args) {
			r.Aside("I found no row of %d coins that can; leave %v out for one that does.",
				g.Row.Len(), rows.Size.Span())
		}
	}
	return r, err
}

// newGame returns the game or challenge that the call asks for, and what was assumed in reading its row.
func newGame(ctx context.Context, c command.Call) (g game.Game, notes []string, err error) {
	seat := engine.First
	if firstOption.Get(c.Args) == they {
		seat = engine.Second
	}
	level, err := opponentLevel(ctx, c)
	if err != nil {
		return g, nil, err
	}
	var reading engine.Reading
	var own cleared.Row
	var rankable bool
	if coinsOption.In(c.Args) {
		own, err = ownRow(ctx, c)
		reading = own.Reading()
	} else {
		reading.Row, rankable = deal(c, level, seat)
	}
	if err != nil {
		return g, nil, err
	}
	g = game.Challenge(id.New[id.Game](), reading.Row, c.User, seat, opponentOption.Get(c.Args), c.Now)
	if level != "" {
		g = game.AgainstBot(g.ID, reading.Row, c.User, seat, level, command.NewRand(), c.Now)
	}
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	keptFromChannel := c.Request.ReadOnly != "" || own.IsForSpectator()
	g.Private = gate.OnlyMe.Get(c.Args) || keptFromChannel && level != ""
	g.Dealt, g.Rankable, g.Day = !coinsOption.In(c.Args), rankable, schedule.Today(c.Now)
	return g, reading.Notes, err
}

// optionsOf returns the options of play that deal another game like g, which was against the bot.
func optionsOf(g game.Game) []grammar.Arg {
	if g.Level == game.Daily {
		return []grammar.Arg{gate.OnlyMe.Is(true)}
	}
	args := []grammar.Arg{rows.Level.Is(g.Level)}
	if g.Row.Len() != game.DefaultSize(g.Host) {
		args = append(args, rows.Size.Is(g.Row.Len()))
	}
	if g.Host == engine.Second {
		args = append(args, firstOption.Is(they))
	}
	if g.Private {
		args = append(args, gate.OnlyMe.Is(true))
	}
	return args
}

// retry plays a closed game's row again, from its start or from one of its positions. That is not ranked.
func (f *Feature) retry(ctx context.Context, c command.Call) (say.Reply, error) {
	g, err := closedGame(ctx, c, rows.Game.Get(c.Args))
	switch {
	case err != nil:
		return say.Reply{}, err
	case fromOption.In(c.Args) && fromOption.Get(c.Args) < min(len(g.Line), g.Row.Len()-1):
		if _, err := gate.Row(ctx, c, embargo.InPrivate, embargo.OfGame(g)); err != nil {
			return say.Reply{}, err
		}
		fresh := g.Retry(id.New[id.Game](), c.User, fromOption.Get(c.Args), c.Now)
		fresh.Private = fresh.Private || c.Request.ReadOnly != ""
		return f.start(ctx, c, fresh, nil)
	case g.Level == "":
		return say.Reply{}, command.Forward(rematchVerb, rows.Game.Is(g.ID))
	}
	if err := c.Embargo().Vouch(ctx, c.User, embargo.OfGame(g)); err != nil {
		return say.Reply{}, err
	}
	return say.Reply{}, command.Forward(rows.Play, append(optionsOf(g), coinsOption.Is(rows.Literal(g.Row)))...)
}

func (f *Feature) challenge(ctx context.Context, c command.Call) (say.Reply, error) {
	if !opponentOption.In(c.Args) && !anyoneOption.Get(c.Args) {
		return say.Reply{}, whomToChallenge()
	}
	return f.play(ctx, c)
}

func whomToChallenge() *say.Refusal {
	return say.Refuse("To challenge someone, mention them: type @ and pick them from the list, as in %v.",
		say.Typed("play opponent:@ben")).
		Offering(rows.Play.FormButton("Pick someone"), anyoneButton, NewGameButton)
}

// opponentLevel checks whom the sender wants to play, and returns the bot's level,
// or "" for a person.
func opponentLevel(ctx context.Context, c command.Call) (game.Level, error) {
	guest := opponentOption.Get(c.Args)
	switch {
	case guest == "" && !anyoneOption.Get(c.Args):
		return rows.Level.Or(c.Args, game.Perfect), nil
	case guest != "" && anyoneOption.Get(c.Args):
		return "", c.Misuse("Challenge either one member or anyone, not both.")
	case rows.Level.In(c.Args):
		return "", c.Misuse("%v sets how the bot plays, so leave it out of a challenge.", rows.Level.Span())
	case gate.OnlyMe.Get(c.Args):
		return "", c.Misuse("Only a game against the bot can be private.")
	case guest == c.User:
		return "", say.Refuse("You can't challenge yourself. Play the bot, or let anyone accept.").
			Offering(NewGameButton, anyoneButton)
	case guest == "":
		return "", nil
	}
	who, err := c.Lookup(ctx, guest)
	if err == nil && who.Bot {
		err = say.Refuse("A bot account can't accept a challenge. To play me, leave the name out.").
			Offering(NewGameButton)
	}
	return "", err
}

func deal(c command.Call, level game.Level, seat engine.Player) (row engine.Row, rankable bool) {
	if level == "" {
		seat = engine.First
	}
	return game.Deal(command.NewRand(), rows.Size.Or(c.Args, game.DefaultSize(seat)), level, seat)
}

func ownRow(ctx context.Context, c command.Call) (cleared.Row, error) {
	typed := coinsOption.Get(c.Args)
	mayBeRow := strings.ContainsFunc(typed, unicode.IsDigit) || strings.HasPrefix(typed, "row-")
	if !mayBeRow {
		return cleared.Row{}, whomToChallenge()
	}
	row, err := rows.Read(ctx, c)
	switch n := row.Row().Len(); {
	case err != nil:
	case n < game.MinCoins || n > game.MaxCoins:
		err = say.Refuse("A game takes %d to %d coins, and that row has %s. To have a row dealt: %v",
			game.MinCoins, game.MaxCoins, say.Thousands(n), say.Typed("play size:10"))
	case n != rows.Size.Or(c.Args, n):
		err = say.Refuse("That row has %d coins, which is not the %v that you gave. Leave one of them out.",
			n, rows.Size.Span())
	}
	return row, err
}

// openGame is the transition that opens a new game for the sender.
func (f *Feature) openGame(c command.Call, open openGames, fresh game.Game) (game.Game, error) {
	if own, seated := open.of(c.User); seated {
		return own, errSeated
	}
	if c.Request.ReadOnly != "" && !fresh.Private {
		return fresh, cannotPlayPeople(c)
	}
	theirs, seated := open.of(fresh.Guest())
	challengesSender := seated && theirs.Status == game.Offered && theirs.Guest() == c.User
	if fresh.Guest() != "" && challengesSender {
		return fresh, say.Refuse("%v has already challenged you.", say.Mention(fresh.Guest())).
			Offering(challengeButtons(theirs)...)
	}
	if len(open) >= f.gamesPerChannel {
		return fresh, say.Refuse("This channel has %s, which is the limit. "+
			"Try another channel, or wait for one to end.", say.Count(len(open), "open game"))
	}
	return fresh, nil
}
