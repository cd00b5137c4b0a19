package quiz

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// The rows whose tables a [Fill] asks for.
const (
	minFillCoins = 5
	maxFillCoins = 6
)

// MaxCounterCoin is the largest coin in the answer to a [Counter]. The smallest is 1.
const MaxCounterCoin = 30

// A Demand is what a counterexample must be like. It differs between students, so that they cannot share one.
type Demand struct {
	Method lesson.Method `json:"method"`
	Length int           `json:"length"`
	Start  engine.Row    `json:"start"` // its first coins
	Loss   int64         `json:"loss"`  // the least by which the method must fall short
}

// MostLoss returns the most by which the method may fall short. Without it, one ending of very large and
// very small coins would serve most of a class.
func (d Demand) MostLoss() int64 { return d.Loss + 1 }

// EntryOf returns the answer that consists of some numbers.
func EntryOf(numbers []int64) Entry { return Entry(strings.Trim(fmt.Sprint(numbers), "[]")) }

// Numbers undoes [EntryOf].
func (e Entry) Numbers() (numbers []int64) {
	for word := range strings.FieldsSeq(string(e)) {
		n, _ := strconv.ParseInt(word, 10, 64)
		numbers = append(numbers, n)
	}
	return numbers
}

// Row returns the answer to a [Counter].
func (e Entry) Row() engine.Row {
	row, _ := engine.NewRow(e.Numbers()...) // its coins are small
	return row
}

// earning returns the answer as one that has so many of its parts right.
func (e Entry) earning(right, parts int) Choice {
	if right == parts {
		return Choice{Typed: e, Right: true}
	}
	return Choice{Typed: e, Part: float64(right) / float64(parts)}
}

// Blanks returns how many cells a [Fill] asks for.
func (q Question) Blanks() int { return q.Row.Len() * (q.Row.Len() - 1) / 2 }

func filledTable(row engine.Row) Choice {
	var values []int64
	for _, c := range lesson.AboveDiagonal(row.Len()) {
		values = append(values, engine.BestTotals(row.Slice(c.I-1, c.J)).First)
	}
	return Choice{Typed: EntryOf(values), Right: true}
}

// demands holds the methods and lengths that each level asks about.
var demands = map[Level][]Demand{
	Easy: {{Method: lesson.ByGreed, Length: 4}, {Method: lesson.ByParity, Length: 4}},
	Medium: {
		{Method: lesson.ByGreed, Length: 5}, {Method: lesson.ByGreed, Length: 6},
		{Method: lesson.ByParity, Length: 6}, {Method: lesson.ByLeftEnd, Length: 5},
	},
	Hard: {
		{Method: lesson.ByGreed, Length: 6}, {Method: lesson.ByGreed, Length: 7}, {Method: lesson.ByParity, Length: 6},
		{Method: lesson.ByLargerEnd, Length: 6}, {Method: lesson.ByLargerEnd, Length: 7},
	},
}

// counter deals a [Counter]. Its loss is the greatest on a few rows that are drawn at random, so it has an answer.
func (d Dealer) counter() Question {
	const fixedCoins, leastLoss = 2, 3
	demand := demands[d.Level][d.Rand.IntN(len(demands[d.Level]))]
	var answer engine.Row
	for demand.Loss < leastLoss {
		coins := make([]int64, demand.Length)
		for draw := range 1 + d.Rand.IntN(100) {
			for i := min(draw, 1) * fixedCoins; i < len(coins); i++ {
				coins[i] = 1 + d.Rand.Int64N(MaxCounterCoin)
			}
			row, _ := engine.NewRow(slices.Clone(coins)...) // the coins are small
			if loss := demand.Method.Loss(row); loss > demand.Loss {
				answer, demand.Loss = row, loss
			}
		}
	}
	demand.Start = answer.Slice(0, fixedCoins)
	return Question{Kind: Counter, Demand: &demand, Choices: []Choice{{Typed: EntryOf(answer.Coins()), Right: true}}}
}
