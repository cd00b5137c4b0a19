// Package engine solves and plays the game of coins in a line: two players
// alternately take a coin from either end of a row, and the higher total wins.
// Rows may be of any length, and coins may be zero or negative.
//
// # Solving
//
// [Solve] finds the verdict, both totals and a whole game of perfect play in
// linear time. [BestTotals] finds the totals alone, and a [Stream] finds them
// without holding the row. [NewTable] builds the quadratic table that courses
// teach.
//
// # Playing
//
// A [Position] is a game in progress. A [Strategy] chooses its moves: [Greedy],
// [Parity], [Perfect] or [Random]. [Play] matches two of them, [Review] judges
// each move of a game, and [Deal] draws a row that suits a purpose.
//
// # Reading rows
//
// [NewRow] takes numbers, [ReadRow] takes text as people paste it, and
// [SolveContest] takes a judge's input as a stream.
//
// # Guarantees
//
// All arithmetic is exact: a row on which a sum could overflow is refused when
// it is made. Indexes count from 0, and messages for people count from 1. The
// package has no clock and no randomness of its own. Rows, positions and tables
// are immutable, and so safe to share between goroutines.
package engine
