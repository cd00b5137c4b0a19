package embargo

import (
	"context"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/bot/internal/rules/game"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/store"
	"github.com/coinbot/coinbot/engine"
)

// atStake returns the reason if one of rows overlaps the server's puzzle, or a puzzle or ranked game that
// user is playing anywhere. A solution would earn unfair points there. One of a channel's game would
// settle its votes. Otherwise it returns [None].
func (l List) atStake(ctx context.Context, user id.User, rows []engine.Row) (reason Reason, _ error) {
	stakes, err := l.DB.Stakes(ctx, l.Server, user, l.Now)
	for _, s := range stakes {
		switch {
		case anyOverlap(rows, s.Shared):
			return SharedGame, nil
		case !anyOverlap(rows, s.Row):
		case s.Puzzle && !s.Played && !l.Now.Before(s.Ends):
			return LatePuzzle, nil
		case s.Puzzle && !s.Played, s.Level == game.Daily:
			return Puzzle, nil
		case s.Puzzle:
			reason = max(reason, Spoiler)
		case s.Status == game.Playing && s.Ranked():
			reason = OwnGame
		}
	}
	return reason, err
}

// watches reports whether the asker is a spectator of a game on one of rows, in their channel, that matters.
func (l List) watches(ctx context.Context, who Asker, rows []engine.Row, matters func(game.Game) bool) (bool, error) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row engine.Row) bool { return row.Len() > game.MaxCoins })
	if len(rows) == 0 {
		return false, nil
	}
	room, err := l.DB.Refresh(ctx, id.Room{Server: l.Server, Channel: who.Channel}, store.Snapshot{})
	return slices.ContainsFunc(room.Games, func(g game.Game) bool {
		_, plays := g.Seat(who.User)
		watched := g.Status == game.Playing && !g.Private && !plays
		return watched && matters(g) && anyOverlap(rows, g.Row)
	}), err
}

func anyOverlap(rows []engine.Row, protected engine.Row) bool {
	return slices.ContainsFunc(rows, func(row engine.Row) bool { return overlap(row, protected) })
}

// The table of a longer row contains that of each stretch of it, and a game's position is a stretch of its
// row. So a row on which points are at stake is recognised as a stretch too.

// overlap reports whether the shorter row is a stretch of the longer, even if it is
// reversed, scaled or shifted. Where such a disguise would often match by chance,
// with three coins or in a very long row, only reversing counts.
func overlap(a, b engine.Row) bool {
	const longestTable = 500
	if a.Len() > b.Len() {
		a, b = b, a
	}
	if a.Len() < 3 || b.Len() > longestTable && a.Len() < 5 {
		return false
	}
	exactOnly, reversed := a.Len() == 3 || b.Len() > longestTable, a.Reverse()
	for i := 0; i+a.Len() <= b.Len(); i++ {
		stretch := b.Slice(i, i+a.Len())
		switch {
		case equal(stretch, a), equal(stretch, reversed):
			return true
		case exactOnly, !proportional(stretch, a) && !proportional(stretch, reversed):
		case quiz.FingerprintOf(stretch) == quiz.FingerprintOf(a):
			return true
		}
	}
	return false
}

func equal(a, b engine.Row) bool {
	for i := range a.Len() {
		if a.At(i) != b.At(i) {
			return false
		}
	}
	return true
}

// proportional is a quick test that every scaled and shifted copy passes, and few
// other rows do. An overflow cannot fail a copy, since equal products wrap alike.
func proportional(a, b engine.Row) bool {
	return (a.At(1)-a.At(0))*(b.At(2)-b.At(0)) == (b.At(1)-b.At(0))*(a.At(2)-a.At(0))
}
