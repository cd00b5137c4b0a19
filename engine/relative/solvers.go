package relative

import (
	"math"
	"slices"

	"github.com/coinbot/coinbot/engine"
)

// greedily looks no further than the score of one turn.
func greedily(b board) strategy {
	return func(p position) (best turn) {
		most := int64(math.MinInt64)
		for t := range b.turns(p) {
			if move, _ := b.play(p, t); move.Score > most {
				best, most = t, move.Score
			}
		}
		return best
	}
}

func solveEnds(b board) strategy { return follow(engine.Solve(b.row).Line) }

func follow(line engine.Line) strategy {
	return func(p position) turn { return turn{end: line[p.played], count: 1} }
}

// solveRemainder uses that each score of the first player's exceeds the reply's
// by the coin that the reply removes. So the margin is the sum of the second
// player's coins, and both players want to remove as little as they can.
func solveRemainder(b board) strategy {
	coins := b.row.Coins()
	for i := range coins {
		coins[i] = -coins[i]
	}
	negated, _ := engine.NewRow(coins...) // the sizes are the same
	return follow(engine.Solve(negated).Line)
}

// solveRing tries each first coin, which leaves an ordinary row.
func solveRing(b board) strategy {
	coins := b.row.Coins()
	var bestCut int
	least := int64(math.MaxInt64)
	for cut := range coins {
		var rest engine.Stream
		_, _ = rest.Add(coins[cut+1:]...), rest.Add(coins[:cut]...) // part of a row cannot overflow
		if conceded := rest.Totals().First; conceded < least {
			bestCut, least = cut, conceded
		}
	}
	rest, _ := engine.NewRow(slices.Concat(coins[bestCut+1:], coins[:bestCut])...)
	line := engine.Solve(rest).Line
	return func(p position) turn {
		if p.played == 0 {
			return turn{engine.Left, 1, bestCut}
		}
		return turn{end: line[p.played-1], count: 1}
	}
}

// solveFront finds the mover's margin for every start and reach, from the right.
func solveFront(b board) strategy {
	n, width := b.row.Len(), 1
	if b.doubles {
		width = (n + 1) / 2 // reaches are even, and those past n are all alike
	}
	margins := make([]int64, (n+1)*width)
	cell := func(p position) int { return p.lo*width + min(p.reach/2, width) - 1 }
	choose := func(p position) (best turn, margin int64) {
		margin = math.MinInt64
		for t := range b.turns(p) {
			move, next := b.play(p, t)
			if m := move.Score - margins[cell(next)]; m > margin {
				best, margin = t, m
			}
		}
		return best, margin
	}
	for lo := n - 1; lo >= 0; lo-- {
		for k := range min(width, max(lo, 1)) { // no turn so far took more than lo coins
			p := position{lo: lo, hi: n, reach: b.reach + 2*k}
			_, margins[cell(p)] = choose(p)
		}
	}
	return func(p position) turn {
		best, _ := choose(p)
		return best
	}
}

// A plan holds at [lo][hi-lo-1] how many coins to take from the stretch lo to
// hi: from the left if positive, and else from the right. It is a quarter the
// size of a table of totals.
type plan [][]int16

func (pl plan) turn(p position) turn {
	count := int(pl[p.lo][p.hi-p.lo-1])
	if count < 0 {
		return turn{end: engine.Right, count: -count}
	}
	return turn{end: engine.Left, count: count}
}

// solveRuns leaves the opponent the stretch that is worth least to its mover.
// Running minimums, one for each end that may stay, make that quadratic.
func solveRuns(b board) strategy {
	type leftover struct {
		worth int64
		edge  int // its other end
	}
	n := b.row.Len()
	pl := make(plan, n)
	endingAt := make([]leftover, n+1)
	for lo := n - 1; lo >= 0; lo-- {
		pl[lo] = make([]int16, n-lo)
		endingAt[lo+1] = leftover{0, lo + 1}
		startingHere := leftover{0, lo}
		for hi := lo + 1; hi <= n; hi++ {
			least, count := endingAt[hi].worth, endingAt[hi].edge-lo
			if startingHere.worth < least {
				least, count = startingHere.worth, startingHere.edge-hi
			}
			pl[lo][hi-lo-1] = int16(count)
			worth := b.sum(lo, hi) - least
			if worth < endingAt[hi].worth {
				endingAt[hi] = leftover{worth, lo}
			}
			if worth < startingHere.worth {
				startingHere = leftover{worth, hi}
			}
		}
	}
	return pl.turn
}

// solveGreedy finds the first player's total on every stretch.
func solveGreedy(b board) strategy {
	coins, n := b.row.Coins(), b.row.Len()
	pl := make(plan, n)
	totals := make([]int64, n+1) // by hi: for this lo up to the hi in hand, and for lo+1 past it
	for lo := n - 1; lo >= 0; lo-- {
		pl[lo] = make([]int16, n-lo)
		for hi := lo + 1; hi <= n; hi++ {
			ifLeft, ifRight := totals[hi], totals[hi-1]
			left := coins[lo] >= coins[hi-1]
			if firstMoves := (n-hi+lo)&1 == 0; firstMoves {
				ifLeft, ifRight = ifLeft+coins[lo], ifRight+coins[hi-1]
				left = ifLeft >= ifRight
			}
			total, count := ifRight, int16(-1)
			if left {
				total, count = ifLeft, 1
			}
			totals[hi], pl[lo][hi-lo-1] = total, count
		}
	}
	return pl.turn
}
