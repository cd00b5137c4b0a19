// Package relative solves the games that are set under the same names as coins
// in a line, but with other moves. Each is named by its [Rules], and
// [Rules.Solve] finds its totals and a whole best line.
//
// As in package engine, coins may be zero or negative, indexes count from 0,
// and arithmetic is exact: what would not fit is refused.
package relative

import (
	"errors"
	"fmt"

	"github.com/coinbot/coinbot/engine"
)

// Rules name a game by what a turn may do. In every game two players take
// turns until no coin is left, and play for the largest margin.
type Rules string

// The games, with the problems that they are known by.
const (
	// Ends takes one coin from either end: the game of package engine.
	Ends Rules = "ends"
	// Ring lays the coins in a circle. The first turn takes any coin, and each
	// later one a coin beside the gap (Winkler's pizza).
	Ring Rules = "ring"
	// Front2 takes one or two coins from the left (LintCode's Coins in a Line II).
	Front2 Rules = "front2"
	// Front3 takes one to three coins from the left (LeetCode 1406).
	Front3 Rules = "front3"
	// Doubling takes X coins from the left, for X up to 2M. M starts at 1, and
	// becomes max(M, X) (LeetCode 1140).
	Doubling Rules = "doubling"
	// Runs takes any number of coins from one end (UVa 10891).
	Runs Rules = "runs"
	// Remainder removes an end, and scores the sum of what is left (LeetCode
	// 1690). Only its margin is fixed: best lines may differ in their totals.
	Remainder Rules = "remainder"
	// Greedy is Ends against a second player who always takes the larger end,
	// and the left one on a tie (SPOJ TWENDS).
	Greedy Rules = "greedy"
)

// All returns every game's rules, starting with [Ends].
func All() []Rules { return []Rules{Ends, Ring, Front2, Front3, Doubling, Runs, Remainder, Greedy} }

// Describe says in a few words what a turn does. It is empty for unknown rules.
func (r Rules) Describe() string { return games[r].words }

// Limit returns the most coins that [Rules.Solve] takes: 500 for [Doubling],
// which takes cubic time; 5,000 for [Ring], [Runs] and [Greedy], which take
// quadratic time and at most 27 MB; and 1,000,000 for the rest, which take
// linear time. It is 0 for unknown rules.
func (r Rules) Limit() int { return games[r].limit }

var (
	// ErrTooLong reports a row that is past [Rules.Limit].
	ErrTooLong = errors.New("the row is too long")
	// ErrOverflow reports totals that do not fit in an int64. Only [Remainder],
	// which scores a coin many times, can have them.
	ErrOverflow = errors.New("the totals are too large to hold exactly; use fewer or smaller coins")
)

// A Move is one turn of a game.
type Move struct {
	Player engine.Player
	// End is the end of what remains that the coins come from. A ring's first
	// move is Left, and after it Left is the side of the gap with rising indexes.
	End engine.End
	// The move takes the Count coins of the row that start at Index.
	Index, Count int
	// Score is what it adds to the player's total.
	Score int64
}

// A Solution describes best play on a row.
type Solution struct {
	// Totals are what the players score along Line.
	Totals engine.Totals
	// Line is a complete game in which every move is a best one.
	Line []Move
}

// Solve finds best play. An empty row is a draw with no moves. It fails with
// [ErrTooLong] or [ErrOverflow], or if the rules are unknown.
func (r Rules) Solve(row engine.Row) (Solution, error) { return r.playOut(row, games[r].solve) }

// PlayGreedily returns the totals if both players always make the move that scores most at once. On a tie
// they take fewer coins, and then from the left. It fails as [Rules.Solve] does.
func (r Rules) PlayGreedily(row engine.Row) (engine.Totals, error) {
	played, err := r.playOut(row, greedily)
	return played.Totals, err
}

func (r Rules) playOut(row engine.Row, plan func(board) strategy) (Solution, error) {
	g, known := games[r]
	switch {
	case !known:
		return Solution{}, fmt.Errorf("there are no rules called %q", string(r))
	case row.Len() > g.limit:
		return Solution{}, fmt.Errorf("%w: it has %d coins, and %s takes at most %d", ErrTooLong, row.Len(), r, g.limit)
	case row.Len() == 0:
		return Solution{}, nil
	}
	b := newBoard(g.moves, row)
	choose := plan(b)
	line := make([]Move, 0, row.Len())
	var totals [2]int64
	for p := b.start(); !p.over(); {
		var move Move
		move, p = b.play(p, choose(p))
		line = append(line, move)
		total := totals[move.Player] + move.Score
		if (total < totals[move.Player]) != (move.Score < 0) {
			return Solution{}, ErrOverflow
		}
		totals[move.Player] = total
	}
	// The margin always fits: even under Remainder it is a sum of distinct coins.
	return Solution{engine.Totals{First: totals[engine.First], Second: totals[engine.Second]}, line}, nil
}
