package engine

import "fmt"

// BestAgainstGreedy returns the totals when seat plays to collect the most,
// knowing that the opponent is [Greedy]. It takes quadratic time and linear
// memory, and fails with [ErrTooLong].
func BestAgainstGreedy(row Row, seat Player) (Totals, error) {
	return bestAgainst(row, seat, func(ifLeft, ifRight, lefts, rights []int64) {
		for i, total := range ifRight {
			if left := ifLeft[i]; lefts[i] >= rights[i] {
				total = left
			}
			ifRight[i] = total // stored either way, so that no branch is mispredicted
		}
	})
}

// BestWithHelp returns the totals when both players try to make seat's total
// as large as possible, so no game on the row gives seat more. It takes
// quadratic time and linear memory, and fails with [ErrTooLong].
func BestWithHelp(row Row, seat Player) (Totals, error) {
	return bestAgainst(row, seat, func(ifLeft, ifRight, _, _ []int64) {
		for i := range ifRight {
			ifRight[i] = max(ifLeft[i], ifRight[i])
		}
	})
}

// bestAgainst finds seat's total on every stretch of the row, shortest first.
// For the stretches on which the opponent moves, reply is given their end
// coins and seat's total after either move, and leaves its choice in ifRight.
func bestAgainst(row Row, seat Player, reply func(ifLeft, ifRight, lefts, rights []int64)) (Totals, error) {
	n := row.Len()
	if n > MaxQuadratic {
		return Totals{}, ErrTooLong
	}
	best := make([]int64, n+1)
	for length := 1; length <= n; length++ {
		count := n - length + 1
		ifLeft, ifRight := best[1:count+1], best[:count]
		lefts, rights := row.coins[:count], row.coins[length-1:]
		if Player((n-length)&1) != seat {
			reply(ifLeft, ifRight, lefts, rights)
			continue
		}
		for i := range ifRight {
			ifRight[i] = max(lefts[i]+ifLeft[i], rights[i]+ifRight[i])
		}
	}
	return Totals{}.plus(seat, best[0]).plus(seat.Other(), row.Sum()-best[0]), nil
}

// A Judgement is a move with what it did to the game.
type Judgement struct {
	Move
	// Before and After are the final totals that perfect play would reach
	// from just before and from just after the move.
	Before, After Totals
}

// Cost returns how much the move took off its player's final total.
// It is 0 for a best move, and never negative.
func (j Judgement) Cost() int64 { return j.Before.Of(j.Player) - j.After.Of(j.Player) }

// Review judges each move of a whole or partial game, in linear time per move.
// It fails with [ErrTooLong], or if line has more moves than row has coins.
func Review(row Row, line Line) ([]Judgement, error) {
	if row.Len() > MaxQuadratic {
		return nil, ErrTooLong
	}
	if len(line) > row.Len() {
		return nil, fmt.Errorf("there are more moves (%d) than coins (%d)", len(line), row.Len())
	}
	review := make([]Judgement, 0, len(line))
	before := BestTotals(row)
	for p, move := range Start(row).Moves(line) {
		after := p.Take(move.End).Outcome()
		review = append(review, Judgement{move, before, after})
		before = after
	}
	return review, nil
}
