package engine

import "math/rand/v2"

// A Strategy chooses a move in a position that is not over.
type Strategy func(Position) End

// Greedy takes the larger end, and the left one on a tie.
func Greedy(p Position) End {
	if p.Peek(Left).Coin >= p.Peek(Right).Coin {
		return Left
	}
	return Right
}

// Parity collects every other coin. It belongs to the seat that moves on an
// even number of coins: at that seat's first turn it picks the odd or the even
// positions of the row, whichever add up to more (odd on a tie), and it gets
// exactly those whatever the opponent does. In the other seat it is [Greedy].
func Parity(p Position) End {
	if p.Remaining().Len()&1 == 1 {
		return Greedy(p)
	}
	if wantEven, leftIsEven := p.evenLead >= 0, p.lo&1 == 0; wantEven == leftIsEven {
		return Left
	}
	return Right
}

// Perfect makes a best move, and [Greedy]'s when both ends are best.
// Each move takes linear time; [Solve] gives a whole line in the same time.
func Perfect(p Position) End {
	end, mover := Greedy(p), p.Turn()
	if p.Take(end.Other()).Outcome().Of(mover) > p.Take(end).Outcome().Of(mover) {
		return end.Other()
	}
	return end
}

// Random returns a strategy that takes either end with equal chance. Like rng,
// it is not safe for concurrent use.
func Random(rng *rand.Rand) Strategy {
	return func(Position) End { return End(rng.IntN(2)) }
}

// Play plays a whole game, and returns its moves and final totals.
func Play(row Row, first, second Strategy) (Line, Totals) {
	line := make(Line, 0, row.Len())
	p := Start(row)
	for seats := [...]Strategy{first, second}; !p.Over(); {
		end := seats[p.Turn()](p)
		line = append(line, end)
		p.advance(end)
	}
	return line, p.Totals()
}
