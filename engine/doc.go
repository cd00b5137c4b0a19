// Package engine solves and plays the game of coins in a line: two players
// alternately take a coin from either end of a row, and the higher total wins.
//
// [Solve] finds perfect play in linear time, and a [Stream] finds its totals
// without holding the row. [NewTable] builds the quadratic table that courses
// teach. A [Position] is a game in progress, a [Strategy] chooses its moves,
// and [Review] judges them. [ReadRow] reads a row as people paste it.
//
// All arithmetic is exact. Indexes count from 0; messages meant for people
// count from 1. The package has no clock and no randomness of its own, and its
// values are immutable unless they say otherwise.
package engine
