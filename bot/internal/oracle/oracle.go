// Package oracle is for tests. It works the game out by plain search, sharing
// no code with the engine, so that it can say whether the bot is right.
package oracle

import (
	"iter"
	"math/rand/v2"
)

// Best returns the most that the player to move can be sure of collecting.
func Best(coins []int64) int64 {
	if len(coins) == 0 {
		return 0
	}
	left, right := Ends(coins)
	return max(left, right)
}

// Ends returns what the player to move can be sure of after taking each end.
func Ends(coins []int64) (left, right int64) {
	return Sum(coins) - Best(coins[1:]), Sum(coins) - Best(coins[:len(coins)-1])
}

// Sum adds the coins up.
func Sum(coins []int64) (sum int64) {
	for _, c := range coins {
		sum += c
	}
	return sum
}

// Greedy returns the total of the player to move when both take the larger
// end, and the left one on a tie.
func Greedy(coins []int64) int64 {
	if len(coins) == 0 {
		return 0
	}
	return Sum(coins) - Greedy(AfterGreedy(coins))
}

// AfterGreedy returns the coins that a greedy move leaves.
func AfterGreedy(coins []int64) []int64 {
	if last := len(coins) - 1; coins[last] > coins[0] {
		return coins[:last]
	}
	return coins[1:]
}

// AgainstGreedy returns the most that the player to move can collect against a
// greedy opponent.
func AgainstGreedy(coins []int64) int64 {
	if len(coins) < 2 {
		return Sum(coins)
	}
	last := len(coins) - 1
	return max(coins[0]+AgainstGreedy(AfterGreedy(coins[1:])), coins[last]+AgainstGreedy(AfterGreedy(coins[:last])))
}

// Parity returns the sums of the odd and of the even positions, counted from 1.
func Parity(coins []int64) (odd, even int64) {
	for i := 0; i < len(coins); i += 2 {
		odd += coins[i]
	}
	return odd, Sum(coins) - odd
}

// Rows yields the same n rows of 1 to 9 coins every time. Many have ties, and
// many have zero or negative coins.
func Rows(n int) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		rng := rand.New(rand.NewPCG(1, 2))
		for range n {
			coins := make([]int64, 1+rng.IntN(9))
			span := []int64{3, 10, 100}[rng.IntN(3)]
			lowest := -span / 2 * rng.Int64N(2)
			for i := range coins {
				coins[i] = lowest + rng.Int64N(span)
			}
			if !yield(coins) {
				return
			}
		}
	}
}
