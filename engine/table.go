package engine

import "errors"

// MaxQuadratic is the longest row on which this package does quadratic work.
const MaxQuadratic = 5000

// ErrTooLong reports a row that is past [MaxQuadratic].
var ErrTooLong = errors.New("this takes quadratic time, and is limited to 5,000 coins")

// A Table holds the dynamic programme that courses teach:
//
//	best(i,j) = max(c[i] + min(best(i+2,j), best(i+1,j-1)),
//	                c[j] + min(best(i+1,j-1), best(i,j-2)))
type Table struct {
	best [][]int64 // best[i][j-i]
}

// NewTable fills the table for row, in quadratic time and memory: 100 MB at
// [MaxQuadratic] coins. It fails with [ErrTooLong].
func NewTable(row Row) (Table, error) {
	n := row.Len()
	if n > MaxQuadratic {
		return Table{}, ErrTooLong
	}
	t := Table{make([][]int64, n)}
	for i := n - 1; i >= 0; i-- {
		t.best[i] = make([]int64, n-i)
		for j := i; j < n; j++ {
			t.best[i][j-i] = max(
				row.coins[i]+min(t.Best(i+2, j), t.Best(i+1, j-1)),
				row.coins[j]+min(t.Best(i+1, j-1), t.Best(i, j-2)))
		}
	}
	return t, nil
}

// Len returns the number of coins in the table's row.
func (t Table) Len() int { return len(t.best) }

// Best returns the most that the player to move can be sure of collecting from
// the coins at indexes i to j inclusive. It is 0 when i > j.
// It panics if the stretch is not within the row.
func (t Table) Best(i, j int) int64 {
	if i > j {
		return 0
	}
	return t.best[i][j-i]
}
