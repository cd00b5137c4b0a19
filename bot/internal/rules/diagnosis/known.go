package diagnosis

import (
	"fmt"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

// A program is a wrong one that people write.
type program struct {
	does   string // see [Result.Like]; variants of one behaviour share it
	prints func(Answer, engine.Row) Output
	table  *table // if it is a slip in a recurrence
}

const largerEnd = "if both players take the larger end"

// suspectsUnder returns the programs that a batch is dealt to catch, and that outputs are compared with.
func suspectsUnder(rules relative.Rules) []program {
	if rules == relative.Ends {
		return slices.Concat(known, misprints(rules))
	}
	usualGame := idea("if a turn is to take one coin from either end", total(lesson.Perfect))
	return slices.Concat(shortcutsUnder(rules), misprints(rules), []program{usualGame})
}

// shortcutsUnder returns greedy play and parity.
func shortcutsUnder(rules relative.Rules) []program {
	greedyOn := func(turned func(engine.Row) engine.Row) program {
		return program{
			does: "if every turn scores as much as it can at once",
			prints: func(a Answer, row engine.Row) Output {
				totals, _ := rules.PlayGreedily(turned(row)) // dealt rows are within every limit
				return a.For(totals)
			},
		}
	}
	shortcuts := []program{greedyOn(func(row engine.Row) engine.Row { return row }), parity}
	if isSymmetric := !slices.Contains(fromTheLeft, rules); isSymmetric {
		shortcuts = append(shortcuts, greedyOn(engine.Row.Reverse)) // the right end on a tie
	}
	return shortcuts
}

var fromTheLeft = []relative.Rules{relative.Front2, relative.Front3, relative.Doubling}

var parity = idea("if player 1 has the odd-placed or the even-placed coins, whichever add up to more",
	total(lesson.Parity))

// known holds the wrong ideas and slips of the usual game.
var known = []program{
	idea(largerEnd, greedy),
	idea(largerEnd, func(row engine.Row) int64 { return greedy(row.Reverse()) }), // the right end on a tie
	idea("if player 1 plays well, but player 2 always takes the larger end", total(lesson.GreedyOpponent)),
	idea("if player 2 plays to help player 1", total(lesson.HelpfulOpponent)),
	parity,
	idea("if the players take the largest coin left, wherever it is", largestAnywhere),
	idea("if player 1 has the first coin, the third, and so on", func(row engine.Row) int64 {
		odd, _ := row.ParitySums()
		return odd
	}),
	idea("if the two ends are paired off, and player 1 has the larger of each pair", pairedEnds),
	idea("if whoever faces an even number of coins settles for the odd-placed or the even-placed ones", thenParity),
	idea("if player 1 takes the larger end, and player 2 plays perfectly", func(row engine.Row) int64 {
		_, totals := engine.Play(row, engine.Greedy, engine.Perfect)
		return totals.First
	}),
	lookingAhead(2), lookingAhead(3), lookingAhead(4),
	idea("if you work out player 2's result in place of player 1's", total(lesson.OtherTotal)),
	slip("whose cells for one coin are 0", table{of: lesson.Margins, noBase: true}),
	slip("whose cells for one coin are 0", table{of: lesson.Totals, noBase: true}),
	slip("whose cells are read before they are filled", table{of: lesson.Margins, topDown: true}),
	slip("whose cells are read before they are filled", table{of: lesson.Totals, topDown: true}),
	slip("that keeps the worse of the two moves", table{of: lesson.Margins, keepsWorse: true}),
	slip("that keeps the worse of the two moves", table{of: lesson.Totals, keepsWorse: true}),
}

// idea returns the program that takes first for player 1's total, and gives player 2 the rest.
func idea(does string, first func(engine.Row) int64) program {
	return program{does: does, prints: func(a Answer, row engine.Row) Output {
		mine := first(row)
		return a.For(engine.Totals{First: mine, Second: row.Sum() - mine})
	}}
}

// misprints returns programs that play perfectly, but print the wrong thing when they are asked for one answer.
func misprints(rules relative.Rules) []program {
	misprint := func(does string, asked Answer, instead func(engine.Totals) Output) program {
		return program{does: does, prints: func(a Answer, row engine.Row) Output {
			if a == asked {
				return instead(bestTotals(rules, row))
			}
			return a.For(bestTotals(rules, row))
		}}
	}
	return []program{
		misprint("if a draw counts as a loss", AtLeastDraws, Wins.For),
		misprint("if a loss by 1 counts as a draw", AtLeastDraws, func(t engine.Totals) Output {
			return truth(t.Margin() >= -1)
		}),
		misprint("if you print the margin in place of player 1's total", Total, Margin.For),
		misprint("if you print player 1's total in place of the margin", Margin, Total.For),
		misprint("if the margin loses its sign", Margin, func(t engine.Totals) Output {
			return number(max(t.Margin(), -t.Margin()))
		}),
		misprint("if the total is cut to 32 bits", Total, func(t engine.Totals) Output {
			return number(int64(int32(t.First)))
		}),
		misprint("if the margin is cut to 32 bits", Margin, func(t engine.Totals) Output {
			return number(int64(int32(t.Margin())))
		}),
	}
}

func total(m lesson.Mistake) func(engine.Row) int64 {
	return func(row engine.Row) int64 {
		values, _ := m.Values(row) // these mistakes have one value on any row as short as a batch's
		return values[0]
	}
}

var greedy = total(lesson.Greedy)

func largestAnywhere(row engine.Row) (first int64) {
	coins := row.Coins()
	slices.Sort(coins)
	for i := len(coins) - 1; i >= 0; i -= 2 {
		first += coins[i]
	}
	return first
}

func pairedEnds(row engine.Row) (first int64) {
	for i, j := 0, row.Len()-1; i <= j; i, j = i+1, j-1 {
		first += max(row.At(i), row.At(j))
	}
	return first
}

func thenParity(row engine.Row) int64 {
	larger, n := total(lesson.Parity), row.Len()
	switch {
	case n == 1:
		return row.Sum()
	case n%2 == 0:
		return larger(row)
	default:
		return row.Sum() - min(larger(row.Slice(1, n)), larger(row.Slice(0, n-1)))
	}
}

func lookingAhead(moves int) program {
	return idea(fmt.Sprintf("if both players look only %d moves ahead", moves), func(row engine.Row) (first int64) {
		i, j := 0, row.Len()-1
		for turn := range row.Len() {
			coin := row.At(i)
			if coin-lead(row, i+1, j, moves-1) >= row.At(j)-lead(row, i, j-1, moves-1) {
				i++
			} else {
				coin = row.At(j)
				j--
			}
			if turn%2 == 0 {
				first += coin
			}
		}
		return first
	})
}

// lead returns how far ahead the mover can get in so many moves on the coins from index i to j.
func lead(row engine.Row, i, j, moves int) int64 {
	if i > j || moves == 0 {
		return 0
	}
	return max(row.At(i)-lead(row, i+1, j, moves-1), row.At(j)-lead(row, i, j-1, moves-1))
}

// A table is one of the two usual recurrences, with a slip.
type table struct {
	of         lesson.Quantity
	noBase     bool // the cells for one coin stay 0
	topDown    bool // i runs upwards, so the rows below are still empty
	keepsWorse bool // min in place of the outer max
}

func slip(does string, t table) program {
	return program{does: "from a table " + does, table: &t, prints: func(a Answer, row engine.Row) Output {
		value := t.fill(row)(1, row.Len())
		switch {
		case t.of == lesson.Totals:
			return a.For(engine.Totals{First: value, Second: row.Sum() - value})
		case a == Total:
			return number((row.Sum() + value) / 2)
		default:
			return a.For(engine.Totals{First: value})
		}
	}}
}

// fill returns a way to read the filled table, whose coins are counted from 1.
func (t table) fill(row engine.Row) func(i, j int) int64 {
	n := row.Len()
	cells := make([]int64, n*n)
	at := func(i, j int) int64 {
		if i > j {
			return 0
		}
		return cells[(i-1)*n+j-1]
	}
	for i := 0; i < n && !t.noBase; i++ {
		cells[i*n+i] = row.At(i)
	}
	for step := range n {
		i := n - step
		if t.topDown {
			i = step + 1
		}
		for j := i + 1; j <= n; j++ {
			left, right := row.At(i-1), row.At(j-1)
			if t.of == lesson.Margins {
				left -= at(i+1, j)
				right -= at(i, j-1)
			} else {
				left += min(at(i+2, j), at(i+1, j-1))
				right += min(at(i+1, j-1), at(i, j-2))
			}
			cells[(i-1)*n+j-1] = max(left, right)
			if t.keepsWorse {
				cells[(i-1)*n+j-1] = min(left, right)
			}
		}
	}
	return at
}

// firstWrongCell returns the shortest cell that differs from the right table's, on a row that the program fails.
func (t table) firstWrongCell(row engine.Row) lesson.Cell {
	at := t.fill(row)
	for coins := 1; coins < row.Len(); coins++ {
		for i, j := 1, coins; j <= row.Len(); i, j = i+1, j+1 {
			if at(i, j) != t.of.Of(engine.BestTotals(row.Slice(i-1, j))) {
				return lesson.Cell{I: i, J: j}
			}
		}
	}
	return lesson.Cell{I: 1, J: row.Len()}
}
