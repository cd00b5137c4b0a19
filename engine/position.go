package engine

import "iter"

// A Position is a row with some moves made on it. Making a move returns a new
// position in constant time, and leaves the old one as it was.
type Position struct {
	row    Row
	lo, hi int // the coins left are row[lo:hi]
	totals Totals
	// evenLead is how much the even indexes outweigh the odd ones among the
	// coins left when their number was first even. It fixes Parity's class.
	evenLead int64
}

// A Move is one coin taken.
type Move struct {
	Player Player
	End    End
	Index  int   // of the coin in the whole row
	Coin   int64 // its value
}

// Start returns the position before the first move.
func Start(row Row) Position {
	atEvenIndexes, atOddIndexes := row.ParitySums()
	return Position{row: row, hi: row.Len(), evenLead: atEvenIndexes - atOddIndexes}
}

// Row returns the whole row that the game began with.
func (p Position) Row() Row { return p.row }

// Remaining returns the coins not yet taken.
func (p Position) Remaining() Row { return p.row.Slice(p.lo, p.hi) }

// Taken returns the number of moves made.
func (p Position) Taken() int { return p.row.Len() - (p.hi - p.lo) }

// Turn returns the player to move.
func (p Position) Turn() Player { return Player(p.Taken() & 1) }

// Over reports whether every coin has been taken.
func (p Position) Over() bool { return p.lo == p.hi }

// Totals returns what each player has collected so far.
func (p Position) Totals() Totals { return p.totals }

const noCoinLeft = "engine: no coin left to take"

// Peek describes the move at end e without making it.
// It panics if the game is over.
func (p Position) Peek(e End) Move {
	if p.Over() {
		panic(noCoinLeft)
	}
	i := p.lo
	if e == Right {
		i = p.hi - 1
	}
	return Move{Player: p.Turn(), End: e, Index: i, Coin: p.row.coins[i]}
}

// Take returns the position after the player to move takes the coin at end e.
// It panics if the game is over.
func (p Position) Take(e End) Position {
	p.advance(e)
	return p
}

// advance makes a move in place, which spares a long game a copy for each move.
func (p *Position) advance(e End) {
	if p.lo == p.hi {
		panic(noCoinLeft)
	}
	taken, i := len(p.row.coins)-(p.hi-p.lo), p.lo
	if e == Left {
		p.lo++
	} else {
		p.hi--
		i = p.hi
	}
	coin := p.row.coins[i]
	if taken == 0 && len(p.row.coins)&1 == 1 {
		p.evenLead -= coin // both ends of an odd row are at even indexes
	}
	p.totals = p.totals.plus(Player(taken&1), coin)
}

// After returns the position after the moves of line.
// It panics if there are more moves than coins.
func (p Position) After(line Line) Position {
	for _, e := range line {
		p.advance(e)
	}
	return p
}

// Moves yields each move of line with the position in which it is made.
// It panics if there are more moves than coins.
func (p Position) Moves(line Line) iter.Seq2[Position, Move] {
	return func(yield func(Position, Move) bool) {
		at := p
		for _, e := range line {
			if !yield(at, at.Peek(e)) {
				return
			}
			at.advance(e)
		}
	}
}

// Outcome returns the final totals if both players are perfect from here on.
// It takes linear time.
func (p Position) Outcome() Totals {
	rest, mover := BestTotals(p.Remaining()), p.Turn()
	return p.totals.plus(mover, rest.First).plus(mover.Other(), rest.Second)
}
