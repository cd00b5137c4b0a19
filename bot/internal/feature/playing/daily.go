package playing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

var puzzleTopButton = topVerb.Button("Top players", contestOption.Is(puzzles))

const attemptPrefix = "daily-"

func puzzleName(day game.Day) string { return fmt.Sprintf("Daily puzzle #%d", day) }

// puzzleRoom returns the room that holds the sender's attempts at puzzles. Each person has their own, so a
// whole server can play at once, from any channel. Rooms are never deleted, so the name is a keyed hash
// that does not identify the person.
func puzzleRoom(c command.Call) id.Room {
	return id.Room{
		Server:  c.Room.Server,
		Channel: attemptPrefix + strconv.FormatUint(c.SeededRand("\x00puzzle room").Uint64(), 36),
	}
}

// attemptID is the same each time, so that a day has only one attempt.
func attemptID(c command.Call, day game.Day) id.Game {
	return id.Game(fmt.Sprint(puzzleRoom(c).Channel, "-", day))
}

// roomOf returns the room in which the sender would find a game.
func roomOf(c command.Call, gameID id.Game) id.Room {
	if strings.HasPrefix(string(gameID), attemptPrefix) {
		return puzzleRoom(c)
	}
	return c.Room
}

// todaysPuzzle returns today's puzzle. The first call of the day deals it, so nobody can know it earlier.
func todaysPuzzle(ctx context.Context, c command.Call, schedule game.Schedule) (game.Puzzle, error) {
	today := schedule.Today(c.Now)
	puzzle, err := c.DB.Puzzle(ctx, c.Room.Server, today)
	if errors.Is(err, store.ErrNotFound) {
		return c.DB.Repeatable().OfferPuzzle(ctx, c.Room.Server,
			game.DealPuzzle(command.NewRand(), today, schedule.Location()))
	}
	return puzzle, err
}

// daily shows the sender's attempt at today's puzzle, and starts it if there is none.
func (f *Feature) daily(ctx context.Context, c command.Call) (say.Reply, error) {
	if atOption.In(c.Args) || zoneOption.In(c.Args) {
		return f.schedule(ctx, c)
	}
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	if err != nil {
		return say.Reply{}, err
	}
	puzzle, err := todaysPuzzle(ctx, c, schedule)
	if err != nil {
		return say.Reply{}, err
	}
	room, fresh := puzzleRoom(c), puzzle.Attempt(attemptID(c, puzzle.Day), c.User, c.Now)
	var g game.Game
	for err == nil && g.ID != fresh.ID { // an earlier day's attempt may have to be finished or closed first
		g, err = f.updateRoom(ctx, c, c.DB.Repeatable(), room, func(open openGames) (game.Game, error) {
			if own, seated := open.of(c.User); seated && own.ID != fresh.ID && !c.Now.Before(own.Closes()) {
				return own.Lapse(f.timeouts, c.Now), nil
			} else if seated {
				return own, errSeated
			}
			if closed, err := c.DB.ClosedGame(ctx, room, fresh.ID); !errors.Is(err, store.ErrNotFound) {
				return closed, cmp.Or(err, errSeated)
			}
			if erased, err := c.DB.AttemptErased(ctx, fresh.ID); erased || err != nil {
				return fresh, cmp.Or[error](err,
					say.Refuse("You erased your attempt at today's puzzle, and there is only one. "+
						"The next puzzle is ready %v.",
						say.Countdown(puzzle.Ends)).Offering(NewGameButton))
			}
			return fresh, nil
		})
	}
	if err != nil && !errors.Is(err, errSeated) {
		return say.Reply{}, err
	}
	r, err := f.board(ctx, c, g)
	if g.ID != fresh.ID {
		r.Say("This attempt of yours is still open, and ends %v. Finish it, and then play today's.",
			say.Countdown(g.Closes()))
		r.Offer(giveUpButton(g, c.User))
	}
	if err == nil {
		f.sayTrouble(ctx, c, &r.Message, schedule)
	}
	return r, err
}

// sayResult adds the sender's streak to a finished attempt, and how everyone has done.
func sayResult(ctx context.Context, c command.Call, m *say.Message, g game.Game) error {
	turnout, err := c.DB.Turnout(ctx, c.Room.Server, g.Day)
	if err != nil {
		return err
	}
	if err := sayStreak(ctx, c, m, g); err != nil {
		return err
	}
	m.Say("In this server, %s of the %s who began have reached par.",
		say.Thousands(turnout.AtPar), say.Thousands(turnout.Began))
	return addServersStreak(ctx, c.DB, c.Room.Server, m, g.Day)
}

// addServersStreak gives the run of days on which someone reached par, as it stands on a day.
func addServersStreak(ctx context.Context, db *store.Store, server id.Server, m *say.Message, on game.Day) error {
	schedule, err := db.Schedule(ctx, server)
	if err != nil {
		return err
	}
	days, err := db.ParDays(ctx, server)
	if err != nil {
		return err
	}
	outages, err := db.Outages(ctx, time.Now())
	days = slices.DeleteFunc(days, func(day game.Day) bool { return day > on })
	streak, _ := game.Streaks(days, schedule.ExcusedDays(outages), on)
	m.Add(" The server's streak: %s.", say.Count(streak, "day"))
	return err
}

func sayStreak(ctx context.Context, c command.Call, m *say.Message, g game.Game) error {
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	if err != nil {
		return err
	}
	streak, _, err := streaks(ctx, c, c.User, schedule, g.Day)
	m.Say("Streak: %s.", say.Count(streak, "day"))
	return err
}

// streaks returns user's streak as it stood on a day, and their longest until then.
func streaks(
	ctx context.Context,
	c command.Call,
	user id.User,
	s game.Schedule,
	on game.Day,
) (current, best int, _ error) {
	played, err := c.DB.PuzzleDays(ctx, c.Room.Server, user)
	if err != nil {
		return 0, 0, err
	}
	outages, err := c.DB.Outages(ctx, c.Now)
	played = slices.DeleteFunc(played, func(day game.Day) bool { return day > on })
	current, best = game.Streaks(played, s.ExcusedDays(outages), on)
	return current, best, err
}

// shareRemembered is how long a result that was shared cannot be shared again.
const shareRemembered = 7 * 24 * time.Hour

// share posts a result with no coins and no sides in it, once.
func share(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	attempt, err := attemptToShare(ctx, c)
	if err != nil {
		return r, err
	}
	g, err := c.DB.ClosedGame(ctx, puzzleRoom(c), attempt)
	switch {
	case errors.Is(err, store.ErrNotFound), err == nil && g.Status != game.Finished:
		return r, say.Refuse("There is a result to share once you have played the daily puzzle out.").
			Offering(gate.PuzzleButton)
	case err != nil:
		return r, err
	case c.Request.ReadOnly != "":
		return r, say.Refuse("%s. Type %v in one where you can, and share from there.",
			c.Request.ReadOnly, say.Typed("daily"))
	}
	r.Audience = chat.Public
	r.Say("%v: %v\n", say.Bold("%s", puzzleName(g.Day)), say.Named(c.User, c.Name))
	for _, choice := range g.Choices(g.Host) {
		r.Add("%s", wording.Judged(choice))
	}
	r.Add(" %d of a possible %d", g.Position().Totals().Of(g.Host), g.Par(g.Host))
	if g.OverPar(g.Host) == 0 {
		r.Add(" 🏆")
	}
	r.Offer(rows.Daily.Button("Play"))
	if err := sayStreak(ctx, c, &r.Message, g); err != nil {
		return r, err
	}
	first, err := c.DB.MarkShared(ctx, g.ID, c.Now.Add(shareRemembered))
	if err == nil && !first {
		err = say.Refuse("You have already shared that result.").Offering(puzzleTopButton)
	}
	return r, err
}

// attemptToShare returns the attempt that the button names, or else the sender's at today's puzzle.
func attemptToShare(ctx context.Context, c command.Call) (id.Game, error) {
	if rows.Game.In(c.Args) {
		return rows.Game.Get(c.Args), nil
	}
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	if err != nil {
		return "", err
	}
	puzzle, err := todaysPuzzle(ctx, c, schedule)
	return attemptID(c, puzzle.Day), err
}
