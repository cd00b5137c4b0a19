package engine_test

import (
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/coinbot/coinbot/engine"
)

func Example() {
	row, err := engine.NewRow(18, 20, 15, 30, 10, 14)
	if err != nil {
		log.Fatal(err)
	}
	s := engine.Solve(row)
	fmt.Println(s.Verdict(), s.Totals, s.Line)
	fmt.Printf("best first moves: %v\n", s.BestMoves)
	fmt.Println("taking left gets:", s.Opening[engine.Left].First)
	// Output:
	// PLAYER 1 WINS {64 43} RLLLLL
	// best first moves: [right]
	// taking left gets: 62
}

func ExampleStream() {
	var s engine.Stream
	for coin := range int64(1_000_000) {
		if err := s.Add(coin % 1001); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(s.Totals().Verdict(), "by", s.Totals().Margin())
	// Output: PLAYER 1 WINS by 500
}

func ExampleSolveContest() {
	totals, err := engine.SolveContest(strings.NewReader("4\n4 5 1 3\n"), 5000)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(totals.First)
	// Output: 8
}

func ExampleNewTable() {
	row, _ := engine.NewRow(5, 10, 25, 10)
	table, _ := engine.NewTable(row)
	for i := range table.Len() {
		for j := range table.Len() {
			fmt.Printf("|%2d", table.Best(i, j))
		}
		fmt.Println("|")
	}
	// Output:
	// | 5|10|30|30|
	// | 0|10|25|20|
	// | 0| 0|25|25|
	// | 0| 0| 0|10|
}

func ExamplePosition_Moves() {
	row, _ := engine.NewRow(5, 10, 25, 10)
	for p, move := range engine.Start(row).Moves(engine.Solve(row).Line) {
		fmt.Printf("[%v]: %v takes %d\n", p.Remaining(), move.Player, move.Coin)
	}
	// Output:
	// [5 10 25 10]: P1 takes 5
	// [10 25 10]: P2 takes 10
	// [25 10]: P1 takes 25
	// [10]: P2 takes 10
}

func ExamplePlay() {
	row, _ := engine.NewRow(1, 3, 6, 3, 1, 3)
	_, parity := engine.Play(row, engine.Parity, engine.Perfect)
	_, perfect := engine.Play(row, engine.Perfect, engine.Perfect)
	fmt.Println("parity:", parity, "perfect:", perfect)
	// Output: parity: {9 8} perfect: {10 7}
}

func ExampleReview() {
	row, _ := engine.NewRow(5, 10, 25, 10)
	line, _ := engine.Play(row, engine.Greedy, engine.Greedy)
	review, _ := engine.Review(row, line)
	for _, j := range review {
		if j.Cost() > 0 {
			fmt.Printf("%v lost %d by taking %v: %v\n", j.Player, j.Cost(), j.End, j.After.Verdict())
		}
	}
	// Output: P1 lost 10 by taking right: PLAYER 2 WINS
}

// This deals a row that the first player can win, but loses by being greedy.
func ExampleDeal() {
	row, found := engine.Deal(rand.New(rand.NewPCG(1, 2)), 6, 30, func(row engine.Row) bool {
		_, greedy := engine.Play(row, engine.Greedy, engine.Perfect)
		return engine.BestTotals(row).Verdict() == engine.FirstWins && greedy.Verdict() == engine.SecondWins
	})
	fmt.Println(row, found)
	// Output: 15 14 4 6 20 14 true
}

func ExampleReadRow() {
	for _, text := range []string{"Input: nums = [1,5,2]\nOutput: false", "3\n18 20 15", "18 2O 15"} {
		if reading, err := engine.ReadRow(text, 100); err != nil {
			fmt.Println(err)
		} else {
			fmt.Println(reading.Row, reading.Notes)
		}
	}
	// Output:
	// 1 5 2 []
	// 18 20 15 [The first line, 3, was read as the count of coins.]
	// I couldn't read "2O" (coin 2) as a number. Correct it or leave it out.
}
