package playing

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/embargo"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/feature/rows"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
	"github.com/coinbot/coinbot/engine"
)

// postPuzzle claims today's post, sends it, and records what went wrong, if anything.
func (f *Feature) postPuzzle(ctx context.Context, d store.Deadline) error {
	const timeout = 30 * time.Second
	// A post that has been claimed is finished even if the bot is stopping.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), timeout)
	defer cancel()
	db, server := f.env.Store, d.Room.Server
	var claimed bool
	claim, err := db.UpdateSchedule(ctx, server, time.Now(), func(s *game.Schedule) { claimed = s.Claim(time.Now()) })
	if err != nil || !claimed {
		return err
	}
	failure := f.announce(ctx, id.Room{Server: server, Channel: claim.Channel}, claim.Posted)
	if failure != nil {
		f.env.Log.InfoContext(ctx, "the daily puzzle could not be posted", "error", failure)
	} else if claim.Missed == 0 {
		return nil
	}
	cannot, refused := errors.AsType[*chat.CannotPostError](failure)
	_, err = db.UpdateSchedule(ctx, server, time.Now(), func(s *game.Schedule) {
		switch {
		case s.Channel != claim.Channel || !s.Due.Equal(claim.Due): // an admin has set it anew
		case failure == nil:
			s.Recover()
		case refused:
			s.Miss(cmp.Or(cannot.Fix, "The post was refused."), cannot.Gone)
		default:
			if retrying := s.Retry(time.Now()); !retrying {
				s.Miss("It didn't go through, though I tried for a few minutes.", false)
			}
		}
	})
	return err
}

// announce makes one attempt at a day's post.
func (f *Feature) announce(ctx context.Context, room id.Room, day game.Day) error {
	m, err := announcement(ctx, f.env.Store, room.Server, day)
	if err != nil {
		return err
	}
	m.Key = puzzleName(day)
	_, err = f.env.Publish(ctx, room, "", m)
	if errors.Is(err, chat.ErrMessageGone) { // an earlier attempt arrived, and someone deleted it
		return nil
	}
	return err
}

// sayTrouble tells the first admin who comes that the latest post was missed.
// A failure is only logged, and leaves the news for the next.
func (f *Feature) sayTrouble(ctx context.Context, c command.Call, m *say.Message, s game.Schedule) {
	if s.Trouble == "" {
		return
	}
	admin, err := c.IsAdmin(ctx)
	if admin {
		_, err = c.DB.Repeatable().UpdateSchedule(ctx, c.Room.Server, c.Now, func(s *game.Schedule) { s.Trouble = "" })
	}
	if err != nil {
		f.env.Log.WarnContext(ctx, "could not report a missed daily post", "error", err)
	}
	if !admin {
		return
	}
	m.Gap()
	m.Say("%v I couldn't post puzzle #%d. %s", say.Bold("For admins:"), s.Posted, s.Trouble)
	if s.Channel == "" {
		clock := s.Posted.At(s.Clock, time.UTC).Format("15:04")
		m.Say("The posts have stopped. To start them again, type this where they should go: %v",
			say.Typed("daily at:%s", clock))
	} else {
		m.Say("I'll try again each day, and stop after missing %d in a row.", game.MaxMissedDays)
	}
}

// announcement returns a day's post, which leads with yesterday.
func announcement(ctx context.Context, db *store.Store, server id.Server, today game.Day) (m say.Message, _ error) {
	m.Title("%s", puzzleName(today))
	buttons := []chat.Button{say.Primary(rows.Daily.Button("Play")), puzzleTopButton}
	yesterday, err := db.Puzzle(ctx, server, today-1)
	if err == nil {
		err = sayYesterday(ctx, db, server, &m, yesterday.Day)
	}
	list := embargo.List{DB: db, Server: server, Now: time.Now()}
	switch row, ended := list.EndedPuzzle(yesterday); {
	case errors.Is(err, store.ErrNotFound): // nobody opened it
		err = nil
	case err != nil:
	case ended:
		saySolution(&m, row)
	default:
		m.Aside("Some may still be finishing yesterday's. Its solution is ready %v.", say.Countdown(yesterday.Closes()))
		buttons = append(buttons, solutionVerb.Button("Yesterday's solution", dayOption.Is(int(yesterday.Day))))
	}
	if err == nil && today == today.Monday() {
		err = sayLeaders(ctx, db, server, &m, today-7)
	}
	m.Say(
		"%v Can you reach par? You have one attempt, and only you see it.",
		say.Bold("%s's row is ready.", today.Weekday()),
	)
	m.Offer(buttons...)
	return m, err
}

// sayYesterday names some who reached par, and never anyone who missed it.
func sayYesterday(ctx context.Context, db *store.Store, server id.Server, m *say.Message, day game.Day) error {
	turnout, err := db.Turnout(ctx, server, day)
	if err != nil {
		return err
	}
	named, err := db.FirstAtPar(ctx, server, day, wording.MostNamed)
	if err != nil {
		return err
	}
	m.Say("%v %s tried, and %s reached par",
		say.Bold("Yesterday"), say.Thousands(turnout.Began), say.Thousands(turnout.AtPar))
	if len(named) > 0 {
		m.Add(": ")
		wording.AddNames(m, named, turnout.AtPar)
	}
	m.Add(".")
	return addServersStreak(ctx, db, server, m, day+1)
}

// showSolution answers the button on a post that came too early to hold the solution.
func showSolution(ctx context.Context, c command.Call) (r say.Reply, _ error) {
	puzzle, err := c.DB.Puzzle(ctx, c.Room.Server, game.Day(dayOption.Get(c.Args)))
	switch row, ended := c.Embargo().EndedPuzzle(puzzle); {
	case errors.Is(err, store.ErrNotFound):
		return r, say.Refuse("I keep a puzzle for a week, and don't have that one.").Offering(gate.PuzzleButton)
	case err != nil:
		return r, err
	case !ended:
		return r, say.Refuse("Some may still be playing that puzzle. Its solution is ready %v.",
			say.Countdown(puzzle.Closes()))
	default:
		r.Title("%s", puzzleName(puzzle.Day))
		saySolution(&r.Message, row)
		r.Offer(rows.PrivateButton(rows.ByHand, "By hand", rows.Literal(puzzle.Row)))
		return r, c.Embargo().Vouch(ctx, c.User, embargo.OfPuzzle(puzzle))
	}
}

func saySolution(m *say.Message, row cleared.Row) {
	solution := engine.Solve(row.Row())
	line, _ := wording.Line(row.Row(), solution.Line, 400)
	wording.SayCoinsLeft(m, row.Row())
	m.Say("Par was %d: %s.", solution.Totals.First, line)
}

// sayLeaders names the first three on each of a week's tables.
func sayLeaders(ctx context.Context, db *store.Store, server id.Server, m *say.Message, week game.Day) error {
	const leaders = 3
	for _, of := range []contest{puzzles, games} {
		ranks, err := db.Ranks(ctx, server, game.Leaderboard{Daily: of == puzzles, Week: week}, leaders, "")
		if err != nil {
			return err
		}
		for i, rank := range ranks {
			if rank.Number > leaders {
				break
			}
			if i == 0 {
				where := map[contest]string{puzzles: "on the puzzle", games: "in games"}[of]
				m.Say("%v ", say.Bold("Last week's leaders %s:", where))
			} else {
				m.Add("; ")
			}
			wording.AddNames(m, rank.Named, rank.Count)
			m.Add(" (%s)", say.Count(rank.Points, "point"))
		}
	}
	return nil
}
