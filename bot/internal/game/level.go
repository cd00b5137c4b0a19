package game

import (
	"math/rand/v2"

	"github.com/coinbot/coinbot/engine"
)

// A Level is the strategy that the bot plays.
type Level string

// The levels, weakest first.
const (
	Random  Level = "random"
	Greedy  Level = "greedy"
	Parity  Level = "parity"
	Perfect Level = "perfect"
)

// Levels lists every level, weakest first.
var Levels = []Level{Random, Greedy, Parity, Perfect}

func (l Level) strategy(rng *rand.Rand) engine.Strategy {
	switch l {
	case Random:
		return engine.Random(rng)
	case Greedy:
		return engine.Greedy
	case Parity:
		return engine.Parity
	default:
		return engine.Perfect
	}
}

// HasParityGuarantee reports whether seat moves on an even number of coins.
func HasParityGuarantee(size int, seat engine.Player) bool {
	return (size%2 == 0) == (seat == engine.First)
}

// Beatable reports whether a person in seat can win a row of at most
// [MaxCoins] against the level; against [Random], with luck.
func (l Level) Beatable(row engine.Row, seat engine.Player) bool {
	var best engine.Totals
	switch {
	case l == Perfect:
		best = engine.BestTotals(row)
	case l == Random:
		best, _ = engine.BestWithHelp(row, seat) // the row is short enough
	case l == Parity && HasParityGuarantee(row.Len(), seat.Other()):
		// Parity gets exactly its class, and the larger end as an opening
		// leaves it the poorest choice of classes.
		best = playOut(row, seat, engine.Greedy, engine.Parity)
	default:
		best, _ = engine.BestAgainstGreedy(row, seat)
	}
	return best.Lead(seat) > 0
}

func playOut(row engine.Row, seat engine.Player, mine, theirs engine.Strategy) engine.Totals {
	if seat == engine.Second {
		mine, theirs = theirs, mine
	}
	_, totals := engine.Play(row, mine, theirs)
	return totals
}
