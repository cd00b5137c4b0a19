package engine

// A Solution describes perfect play on a row.
type Solution struct {
	// Totals are what the players collect when both are perfect.
	Totals Totals
	// Opening holds, for each [End], the totals when the first player takes
	// that end and both are perfect afterwards.
	Opening [2]Totals
	// BestMoves lists every best first move, left before right.
	BestMoves []End
	// Line is a complete game in which every move is a best one.
	Line Line
}

// Verdict returns who wins with perfect play.
func (s Solution) Verdict() Verdict { return s.Totals.Verdict() }

// Solve finds perfect play in linear time. An empty row is a draw with no moves.
func Solve(row Row) Solution {
	var s Solution
	if row.Len() == 0 {
		return s
	}
	start := Start(row)
	s.Opening = [2]Totals{Left: start.Take(Left).Outcome(), Right: start.Take(Right).Outcome()}
	s.Line = bestLine(row.coins)
	s.Totals = s.Opening[s.Line[0]]
	for _, e := range [...]End{Left, Right} {
		if s.Opening[e] == s.Totals {
			s.BestMoves = append(s.BestMoves, e)
		}
	}
	return s
}

// BestTotals returns the totals of perfect play. It is the quickest part of
// [Solve], and allocates nothing on ordinary rows.
func BestTotals(row Row) Totals {
	var room [64]int64 // ordinary rows fuse to fewer
	return split(row.Sum(), valley(room[:0]).pushAll(row.coins).margin())
}

// A Stream finds the totals of perfect play on a row that arrives in pieces.
// It keeps only the coins that cannot be fused yet: a few dozen on ordinary
// rows of any length, but all of a row that is sorted, or falls and then rises.
//
// The zero Stream is empty and ready. It is not safe for concurrent use.
type Stream struct {
	tally  tally
	valley valley
}

// Add appends coins to the row; it is quickest with a few thousand at a time.
// It fails as [NewRow] does, and then adds none of them.
func (s *Stream) Add(coins ...int64) error {
	if err := s.tally.add(coins); err != nil {
		return err
	}
	s.valley = s.valley.pushAll(coins)
	return nil
}

// Len returns the number of coins added.
func (s *Stream) Len() int { return s.tally.count }

// Totals returns the totals of perfect play on the coins added so far.
func (s *Stream) Totals() Totals { return split(s.tally.sum, s.valley.margin()) }
