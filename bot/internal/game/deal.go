package game

import (
	"math/rand/v2"

	"github.com/coinbot/coinbot/engine"
)

// The sizes of row that can be played.
const (
	MinCoins = 2
	MaxCoins = 40
)

const highestDealt = 30

// DefaultSize returns the size to deal when none is asked for. It is odd when
// the person moves second, or they could not win; and odd against [Parity],
// which has no strategy of its own as player 2 on an even row.
func DefaultSize(level Level, seat engine.Player) int {
	if seat == engine.Second || level == Parity {
		return 7
	}
	return 8
}

// Deal returns the most instructive row that a bounded search finds for a
// person in seat: one that they can win but that greedy play loses, else one
// on which level can be beaten, else any.
func Deal(rng *rand.Rand, size int, level Level, seat engine.Player) engine.Row {
	greedyLosesTo := func(row engine.Row, opponent engine.Strategy) bool {
		return playOut(row, seat, engine.Greedy, opponent).Lead(seat) < 0
	}
	row, found := engine.Deal(rng, size, highestDealt, func(row engine.Row) bool {
		return level.Beatable(row, seat) && greedyLosesTo(row, engine.Greedy) &&
			// Against Random, a win that needs no luck.
			(level != Random || Perfect.Beatable(row, seat)) &&
			greedyLosesTo(row, engine.Perfect)
	})
	if !found {
		row, _ = engine.Deal(rng, size, highestDealt, func(row engine.Row) bool { return level.Beatable(row, seat) })
	}
	return row
}
