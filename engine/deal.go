package engine

import "math/rand/v2"

// maxDeals bounds the search of [Deal].
const maxDeals = 2000

// Deal draws rows of size coins, each from 1 to highest, until want accepts
// one. After 2,000 refusals it returns the last row drawn and false.
// It panics unless size is from 0 to [MaxQuadratic] and highest is from 1 to
// [MaxCoin], which also rules out overflow.
func Deal(rng *rand.Rand, size int, highest int64, want func(Row) bool) (Row, bool) {
	if size < 0 || size > MaxQuadratic || highest < 1 || highest > MaxCoin {
		panic("engine: Deal's size or highest coin is out of range")
	}
	var row Row
	for range maxDeals {
		row = Row{make([]int64, size)}
		for i := range row.coins {
			row.coins[i] = 1 + rng.Int64N(highest)
		}
		if want(row) {
			return row, true
		}
	}
	return row, false
}
