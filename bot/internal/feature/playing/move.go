package playing

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/input/numbers"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

// errStale stops a transition whose button is for an earlier turn.
var errStale = errors.New("the button is for an earlier turn")

// errNoGame stops a transition in a room that has no game to pick.
var errNoGame = errors.New("no game in this room")

func (f *Feature) undo(ctx context.Context, c command.Call) (say.Reply, error) {
	return f.move(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) {
		return g.Undo(c.User, c.Now)
	})
}

func (f *Feature) claim(ctx context.Context, c command.Call) (say.Reply, error) {
	return f.move(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) {
		return g.Claim(c.User, f.timeouts, c.Now)
	})
}

func (f *Feature) resign(ctx context.Context, c command.Call) (say.Reply, error) {
	return f.move(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) {
		if seat, seated := g.Seat(c.User); seated && g.Open() && int(seat) != seatOption.Or(c.Args, int(seat)) {
			return g, say.Refuse("That button is your opponent's. To give the game up yourself: %v",
				say.Typed("resign"))
		}
		if g.Level == game.Daily && !rows.Game.In(c.Args) { // they may have meant a game in another channel
			return g, say.Refuse("You have no game open in this channel. Give up today's puzzle? "+
				"There is no second attempt.").
				Offering(gate.PuzzleButton, giveUpButton(g, c.User))
		}
		return g.Resign(c.User, c.Now)
	})
}

func (f *Feature) showBoard(ctx context.Context, c command.Call) (say.Reply, error) {
	// Nothing is stored when a transition fails.
	g, err := f.change(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) { return g, errSeated })
	if err != nil && !errors.Is(err, errSeated) {
		return say.Reply{}, err
	}
	return f.board(ctx, c, g)
}

// A picker finds the game that a person means when they name none.
type picker func(openGames, id.User) (game.Game, bool)

// A transition changes one game, given the room's open ones.
type transition func(game.Game, openGames) (game.Game, error)

// updateRoom is [Feature.update] for a call. It also stores the sender's current name in the game.
func (f *Feature) updateRoom(
	ctx context.Context,
	c command.Call,
	db *store.Store,
	room id.Room,
	next func(openGames) (game.Game, error),
) (game.Game, error) {
	return f.update(ctx, db, room, func(open openGames) (game.Game, error) {
		g, err := next(open)
		return g.Named(c.User, c.Name), err
	})
}

// change applies a transition to the game that a button names. Without a name, it uses the game that pick
// finds in the channel, or failing that the sender's puzzle. For a closed game it fails with game.ErrOver.
func (f *Feature) change(ctx context.Context, c command.Call, pick picker, apply transition) (game.Game, error) {
	db := c.DB
	if turnOption.In(c.Args) { // a repeat is stale, so the delivery need not be recorded
		db = db.Repeatable()
	}
	inTime := func(g game.Game, open openGames) (game.Game, error) {
		if g.Level == game.Daily && !c.Now.Before(g.Closes()) {
			return g.Lapse(f.timeouts, c.Now), nil
		}
		return apply(g, open)
	}
	if gameID := rows.Game.Get(c.Args); gameID != "" {
		return f.changeNamed(ctx, c, db, gameID, inTime)
	}
	var none *say.Refusal // the refusal from the call's channel, which may mention a challenge there
	for _, room := range []id.Room{c.Room, puzzleRoom(c)} {
		g, err := f.updateRoom(ctx, c, db, room, func(open openGames) (game.Game, error) {
			if g, found := pick(open, c.User); found {
				return inTime(g, open)
			}
			none = cmp.Or(none, noGame(c, open))
			return game.Game{}, errNoGame
		})
		if !errors.Is(err, errNoGame) {
			return g, err
		}
	}
	return game.Game{}, cmp.Or[error](toChannelsGame(ctx, c), none)
}

func (f *Feature) changeNamed(
	ctx context.Context,
	c command.Call,
	db *store.Store,
	gameID id.Game,
	apply transition,
) (game.Game, error) {
	return f.updateRoom(ctx, c, db, roomOf(c, gameID), func(open openGames) (game.Game, error) {
		i := open.index(gameID)
		if i < 0 {
			g, err := closedGame(ctx, c, gameID)
			return g, cmp.Or(err, game.ErrOver)
		}
		if _, seated := open[i].Seat(c.User); seated && turnOption.Or(c.Args, open[i].Turn) != open[i].Turn {
			return open[i], errStale
		}
		return apply(open[i], open)
	})
}

// move calls change, and replies with the board. A press on an outdated board redraws it instead of
// failing, so a double tap never takes a second coin, and a board whose update was lost catches up.
func (f *Feature) move(ctx context.Context, c command.Call, pick picker, apply transition) (say.Reply, error) {
	g, err := f.change(ctx, c, pick, apply)
	movedOn := errors.Is(err, errStale) || errors.Is(err, game.ErrOver) || errors.Is(err, game.ErrStarted)
	outdated := movedOn && slices.Contains(g.Seats[:], c.User)
	if err != nil && !outdated {
		return say.Reply{}, f.explainRule(c, g, err)
	}
	r, err := f.board(ctx, c, g)
	r.InPlace = rows.Game.In(c.Args)
	switch {
	case outdated && g.Open():
		r.Aside("That button was out of date. This is the board now.")
	case outdated && g.Status == game.Finished:
		r.Aside("This game is over.")
	case !outdated && notifiesHost(c, g):
		r.InPlace = false // an edit notifies nobody
	}
	return r, err
}

// board returns the reply that shows a game, to those who may see it.
func (f *Feature) board(ctx context.Context, c command.Call, g game.Game) (r say.Reply, _ error) {
	if !g.Private {
		r.Audience = chat.Public
	}
	sayBoard(&r.Message, g, f.timeouts, c.Now, notifiesHost(c, g))
	if g.Level == game.Daily && g.Status == game.Finished {
		return r, sayResult(ctx, c, &r.Message, g)
	}
	return r, sayHowToPlay(ctx, c, &r.Message, g)
}

// sayHowToPlay is for the opening board of a game with someone who has never finished one.
func sayHowToPlay(ctx context.Context, c command.Call, m *say.Message, g game.Game) error {
	for _, user := range g.Seats {
		if user == "" || !isOpening(g) {
			continue
		}
		if hasPlayed, err := c.DB.HasResult(ctx, c.Room.Server, user); !hasPlayed {
			m.Say("%s", wording.HowToPlay)
			return err
		}
	}
	return nil
}

// notifiesHost reports whether the call has accepted a challenge whose host is to move.
func notifiesHost(c command.Call, g game.Game) bool {
	accepts := c.Spec.Name == acceptVerb || c.Spec.Name == rematchVerb
	justBegun := g.Status == game.Playing && len(g.Line) == 0
	return accepts && justBegun && g.Seats[engine.First] != c.User
}

func noGame(c command.Call, open openGames) *say.Refusal {
	if offer, invited := open.offeredTo(c.User); invited {
		return say.Refuse("You have no game in this channel yet, but %v has challenged you.",
			say.Mention(offer.Seats[offer.Host])).
			Offering(challengeButtons(offer)...)
	}
	return say.Refuse("You have no game open in this channel. Start one with %v.", say.Typed("play")).
		Offering(NewGameButton)
}

func closedGame(ctx context.Context, c command.Call, gameID id.Game) (game.Game, error) {
	g, err := c.DB.ClosedGame(ctx, roomOf(c, gameID), gameID)
	if quizID, isShared := strings.CutPrefix(string(gameID), quiz.GamePrefix); isShared {
		g, err = endedTogether(ctx, c, id.Quiz(quizID))
	}
	if errors.Is(err, store.ErrNotFound) {
		err = say.Refuse("I don't know that game any more. " +
			"It may have been erased, or played before a restart that kept nothing.").Offering(NewGameButton)
	}
	return g, err
}

// spokenMove matches a side, a coin or both, as a board shows them: "left (5)", "left: 5".
var spokenMove = regexp.MustCompile(`(?i)^[*_]*(left|right|l|r)?[\s:(]*([-−]?\pN+)?[)*_]*$`)

func isSide(text string) bool {
	m := spokenMove.FindStringSubmatch(text)
	return m != nil && m[1] != ""
}

func nameCoin(text string) string {
	if m := spokenMove.FindStringSubmatch(strings.TrimSpace(text)); m != nil && m[2] != "" {
		return m[1] + " coin:" + m[2]
	}
	return text
}

func (f *Feature) take(ctx context.Context, c command.Call) (say.Reply, error) {
	if !sideOption.In(c.Args) && !coinOption.In(c.Args) {
		return say.Reply{}, sideOption.Blame(c.Misuse("Say which end to take: left or right."))
	}
	return f.move(ctx, c, openGames.of, func(g game.Game, _ openGames) (game.Game, error) {
		end := sideOption.Get(c.Args)
		seat, seated := g.Seat(c.User)
		isToMove := seated && g.Status == game.Playing && seat == g.Position().Turn()
		if isToMove && coinOption.In(c.Args) {
			var err error
			end, err = endWithCoin(c, g.Position(), takeButtons(g))
			if err != nil {
				return g, err
			}
		}
		return g.Take(c.User, end, command.NewRand(), c.Now)
	})
}

// endWithCoin returns the one end that fits all that the call says. Otherwise it refuses, and offers the moves.
func endWithCoin(c command.Call, p engine.Position, moves []chat.Button) (engine.End, error) {
	coin, _ := numbers.Whole(coinOption.Get(c.Args))
	ends := slices.DeleteFunc([]engine.End{engine.Left, engine.Right}, func(end engine.End) bool {
		return p.Peek(end).Coin != coin || sideOption.Or(c.Args, end) != end
	})
	switch len(ends) {
	case 1:
		return ends[0], nil
	case 2:
		return 0, say.Refuse("Both ends are %d. Which one?", coin).Offering(moves...)
	}
	return 0, say.Refuse("You can take %s or %s.",
		wording.Move(p.Peek(engine.Left)), wording.Move(p.Peek(engine.Right))).Offering(moves...)
}
