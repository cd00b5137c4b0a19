package playing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/command"
	"github.com/coinbot/coinbot/bot/internal/command/gate"
	"github.com/coinbot/coinbot/bot/internal/command/grammar"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/bot/internal/text/wording"
)

type (
	// A period is the time that a table covers.
	period string
	// A contest is what a table ranks.
	contest string
)

const (
	thisWeek period = "week"
	lastWeek period = "last"
	allTime  period = "all"

	puzzles contest = "daily"
	games   contest = "games"
)

var (
	periodOption  = grammar.Choice("period", "This week, last week, or all time", thisWeek, lastWeek, allTime)
	contestOption = grammar.Choice("of", "Only one table", puzzles, games)
)

// top shows eight ranks, of one table or shared between both.
func top(ctx context.Context, c command.Call) (say.Reply, error) {
	const lines = 8
	// A button on the leaderboard edits it in place. Any other button answers in private, so that the
	// readers of a daily post do not flood the channel.
	origin := c.Request.Origin
	r := say.Reply{InPlace: origin != chat.Typed && periodOption.In(c.Args)}
	if origin == chat.Typed || origin == chat.PublicPress && r.InPlace {
		r.Audience = chat.Public
	}
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	if err != nil {
		return r, err
	}
	contests, args := []contest{puzzles, games}, []grammar.Arg(nil)
	if of := contestOption.Get(c.Args); of != "" {
		contests, args = []contest{of}, []grammar.Arg{contestOption.Is(of)}
	}
	shown, monday := periodOption.Or(c.Args, thisWeek), schedule.Today(c.Now).Monday()
	var week game.Day
	var when string
	var others []chat.Button
	for _, p := range []struct {
		period       period
		week         game.Day
		label, title string
	}{
		{thisWeek, monday, "This week", "this week"},
		{allTime, 0, "All time", "of all time"},
		{lastWeek, monday - 7, "Last week", "last week"},
	} {
		if p.period == shown {
			week, when = p.week, p.title
		} else {
			others = append(others, topVerb.Button(p.label, append(args, periodOption.Is(p.period))...))
		}
	}
	r.Title("Top players %s", when)
	for _, of := range contests {
		ranks, err := c.DB.Ranks(ctx, c.Room.Server, game.Leaderboard{Daily: of == puzzles, Week: week},
			lines/len(contests), c.User)
		if err == nil {
			err = updateOwnName(ctx, c, ranks)
		}
		if err != nil {
			return r, err
		}
		r.Say("%v", say.Bold("%s", map[contest]string{puzzles: "Daily puzzle", games: "Games"}[of]))
		if len(ranks) == 0 && shown == lastWeek {
			r.Add(": nobody scored.")
		} else if len(ranks) == 0 {
			r.Add(": nobody has scored yet.")
		}
		for _, rank := range ranks {
			sayRank(&r.Message, rank)
		}
	}
	r.Offer(append(others, scoringVerb.Button("Scoring"), gate.PuzzleButton, NewGameButton)...)
	return r, nil
}

func sayRank(m *say.Message, rank store.Rank) {
	m.Say("%s", say.Thousands(rank.Number))
	if rank.Number == store.LastRank {
		m.Add(" or below")
	}
	m.Add(". ")
	wording.AddNames(m, rank.Named, rank.Count)
	m.Add(": %s", say.Count(rank.Points, "point"))
}

// updateOwnName gives the sender's lines the name that they have now.
func updateOwnName(ctx context.Context, c command.Call, ranks []store.Rank) error {
	if c.Name == string(c.User) { // an id stands in for a missing name
		return nil
	}
	for _, rank := range ranks {
		for i, member := range rank.Named {
			if member.User == c.User && member.Name != c.Name {
				rank.Named[i].Name = c.Name
				return c.DB.RenameStandings(ctx, c.Room.Server, c.User, c.Name)
			}
		}
	}
	return nil
}

func scoring(context.Context, command.Call) (r say.Reply, _ error) {
	r.Title("Scoring")
	r.Say("Par is what you collect if both sides play perfectly.")
	r.Say("%v %d points at par, and else %d.", say.Bold("Daily puzzle:"), game.PuzzlePoints, game.FinishingPoints)
	r.Say("%v %d for par, in your first %d games of a day.",
		say.Bold("The perfect bot:"), game.PerfectPoints, game.PlacesPerDay)
	r.Say("%v %d for par, once for each.", say.Bold("Easier levels:"), game.EasierPoints)
	r.Say(
		"%v %d for beating par, up to %d times against each.",
		say.Bold("People:"),
		game.PersonPoints,
		game.TimesPerPerson,
	)
	r.Aside("A game counts if it was dealt, has %d coins or more, and had no hint or undo.", game.MinRanked)
	r.Offer(gate.PuzzleButton, NewGameButton)
	return r, nil
}

const maxOpponents = 10

func stats(ctx context.Context, c command.Call) (r say.Reply, err error) {
	user := cmp.Or(memberOption.Get(c.Args), c.User)
	results, err := c.DB.Results(ctx, c.Room.Server, user)
	if err != nil {
		return r, err
	}
	begun, err := c.DB.PuzzlesBegun(ctx, c.Room.Server, user)
	if err != nil {
		return r, err
	}
	if len(results) == 0 && begun == 0 {
		return r, say.Refuse("There are no finished games here for %v yet.", say.Mention(user)).Offering(NewGameButton)
	}
	var all game.Record
	for _, result := range results {
		all = all.Plus(result.Record)
	}
	r.Say("Results of %v: %v, %s.", say.Mention(user), say.Bold("%s", say.Count(all.Games(), "game")), recordText(all))
	if all.Moves > 0 {
		r.Say("Best moves: %d%% (%d of %d).", say.Percent(all.BestMoves, all.Moves), all.BestMoves, all.Moves)
	}
	if all.Unaided > 0 {
		r.Say("At par or better: %d%% (%d of %d played out with no hint or undo).",
			say.Percent(all.AtPar, all.Unaided), all.AtPar, all.Unaided)
	}
	schedule, err := c.DB.Schedule(ctx, c.Room.Server)
	if err != nil {
		return r, err
	}
	streak, best, err := streaks(ctx, c, user, schedule, schedule.Today(c.Now))

	var others, daily game.Record
	if i := slices.IndexFunc(results, func(r game.Result) bool { return r.Level == game.Daily }); i >= 0 {
		daily = results[i].Record
	}
	if begun = max(begun, daily.Games()); begun > 0 {
		r.Say(
			"Daily puzzles: %d at par, of %d begun. Streak: %s; best %d.",
			daily.AtPar,
			begun,
			say.Count(streak, "day"),
			best,
		)
	}
	people := 0
	for _, result := range results {
		switch {
		case result.Level == game.Daily:
		case result.Level != "":
			r.Say("Against the %s bot: %s.", result.Level, recordText(result.Record))
		case result.Opponent != "" && people < maxOpponents:
			people++
			r.Say("Against %v: %s.", say.Mention(result.Opponent), recordText(result.Record))
		default:
			others = others.Plus(result.Record)
		}
	}
	if others.Games() > 0 {
		r.Say("Against others: %s.", recordText(others))
	}
	return r, err
}

func recordText(r game.Record) string {
	return fmt.Sprintf("%d won, %d drawn, %d lost", r.Wins, r.Draws, r.Losses)
}
