package engine

// A Player is one of the two seats.
type Player uint8

// The seats, in the order in which they move.
const (
	First Player = iota
	Second
)

// Other returns the opposite seat.
func (p Player) Other() Player { return p ^ 1 }

// String returns "P1" or "P2".
func (p Player) String() string { return [...]string{"P1", "P2"}[p] }

// A Verdict says who has the higher total.
type Verdict int8

// The verdicts, ordered by how good they are for the first player.
const (
	SecondWins Verdict = iota - 1
	Draw
	FirstWins
)

// String returns "PLAYER 1 WINS", "PLAYER 2 WINS" or "DRAW".
func (v Verdict) String() string {
	return [...]string{"PLAYER 2 WINS", "DRAW", "PLAYER 1 WINS"}[v-SecondWins]
}

// Totals are the sums that the two players collect.
type Totals struct{ First, Second int64 }

// Of returns p's total.
func (t Totals) Of(p Player) int64 {
	if p == First {
		return t.First
	}
	return t.Second
}

// Margin returns the first player's total minus the second's.
func (t Totals) Margin() int64 { return t.First - t.Second }

// Lead returns p's total minus the other player's.
func (t Totals) Lead(p Player) int64 { return t.Of(p) - t.Of(p.Other()) }

// Verdict returns who wins with these totals.
func (t Totals) Verdict() Verdict {
	switch {
	case t.First > t.Second:
		return FirstWins
	case t.First < t.Second:
		return SecondWins
	}
	return Draw
}

func (t Totals) plus(p Player, amount int64) Totals {
	if p == First {
		t.First += amount
	} else {
		t.Second += amount
	}
	return t
}

// split divides sum between two players so that the first leads by margin.
// It halves before adding, because sum+margin may not fit.
func split(sum, margin int64) Totals {
	first := sum>>1 + margin>>1 + sum&1
	return Totals{first, sum - first}
}
