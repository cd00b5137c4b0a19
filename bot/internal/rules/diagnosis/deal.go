package diagnosis

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

// A Batch is the rows of one test. Only this package makes one, so nobody chooses its coins.
type Batch struct {
	Terms
	rules    relative.Rules
	suspects []program
	rows     []engine.Row
}

func newBatch(terms Terms, rules relative.Rules) Batch {
	return Batch{Terms: terms, rules: rules, suspects: suspectsUnder(rules)}
}

// Right returns what a right program prints.
func (b Batch) Right(row engine.Row) Output { return b.Answer.For(bestTotals(b.rules, row)) }

func bestTotals(rules relative.Rules, row engine.Row) engine.Totals {
	solution, _ := rules.Solve(row) // dealt rows are within every limit
	return solution.Totals
}

// Rows returns the rows in the order in which they are run.
func (b Batch) Rows() []engine.Row { return slices.Clone(b.rows) }

// A place describes one row of a batch.
type place struct {
	length          int
	lowest, highest int64
	// lopsided keeps every other coin near highest, and the rest small, so that the margin is large too.
	lopsided bool
	// past32Bits has coins of the same two sizes, wherever they make the answer too large for 32 bits.
	past32Bits bool
	hasZero    bool
	verdicts   []engine.Verdict // that the row may have; any, if there are none
}

// places returns the plan of a batch. Rows of odd length decide most, since player 1 never loses an even one.
func (t Terms) places(harder bool) []place {
	rows := func(lowest, highest int64, verdicts []engine.Verdict, lengths ...int) (all []place) {
		for _, n := range lengths {
			if harder && n > 2 {
				n += 10
			}
			all = append(all, place{length: n, lowest: lowest, highest: highest, verdicts: verdicts})
		}
		return all
	}
	low, high := max(t.Lowest, 0), int64(20)
	if harder {
		high = 99
	}
	verdict := func(margin int64) []engine.Verdict { return []engine.Verdict{engine.Totals{First: margin}.Verdict()} }
	wins, draws, losses := verdict(1), verdict(0), verdict(-1)
	switch {
	case t.Answer == AtLeastDraws && harder:
		return slices.Concat(rows(0, high, wins, 1, 9, 10), rows(0, 3, draws, 5),
			rows(0, high, losses, 3, 7, 9), rows(0, t.Highest, losses, 5))
	case t.Answer == AtLeastDraws:
		return slices.Concat(rows(0, high, losses, 5, 7, 7, 9), rows(0, high, wins, 5, 6, 9), rows(0, 9, draws, 7))
	case t.Answer == Wins:
		return rows(low, high, nil, 4, 4, 6, 6, 8, 8, 10, 10)
	case t.EvenLength:
		return slices.Concat(rows(low, high, nil, 2, 4, 6, 6, 8, 8, 10), rows(low, min(high*high, t.Highest), nil, 6))
	default:
		return slices.Concat(rows(1, high, nil, 1, 2, 4, 6, 9), rows(low, high, losses, 3, 7),
			rows(max(t.Lowest, -high), high, nil, 5, 8, 10), rows(t.Lowest, max(t.Lowest, -2)+1, nil, 7),
			[]place{{length: 10, lowest: 1, highest: t.Highest, lopsided: true}})
	}
}

// Deal returns a judge's batch, which depends only on rng. A harder one has longer rows.
func Deal(j Judge, harder bool, rng *rand.Rand) Batch {
	const candidates = 150
	b := newBatch(j.Terms(), relative.Ends)
	b = b.filled(b.places(harder), candidates, rng)
	rng.Shuffle(len(b.rows), func(i, k int) { b.rows[i], b.rows[k] = b.rows[k], b.rows[i] })
	return b
}

// filled returns the batch with a row for each place, each the best of some candidates.
func (b Batch) filled(places []place, candidates int, rng *rand.Rand) Batch {
	// A program counts for less each time that it is caught, so later rows go after those that are left.
	weights := slices.Repeat([]float64{1}, len(b.suspects))
	b.rows = nil
	for _, p := range places {
		row, caught := b.choose(p, candidates, weights, rng)
		b.rows = append(b.rows, row)
		for _, i := range caught {
			weights[i] /= 2
		}
	}
	return b
}

// choose returns the new row for a place that catches the greatest weight of suspects, and their indexes.
func (b Batch) choose(p place, candidates int, weights []float64, rng *rand.Rand) (best engine.Row, caught []int) {
	if candidates == 1 { // so there is no need to solve a long row
		return p.draw(rng), nil
	}
	most := -1.0
	for tried := 0; tried < candidates; {
		row := p.draw(rng)
		if p.past32Bits {
			row = b.enlarged(p, rng)
		}
		totals := bestTotals(b.rules, row)
		isAllowed := !b.OddSum || row.Sum()%2 != 0
		isWanted := p.verdicts == nil || slices.Contains(p.verdicts, totals.Verdict())
		isDealt := func(r engine.Row) bool { return slices.Equal(r.Coins(), row.Coins()) }
		if !isAllowed || !isWanted || slices.ContainsFunc(b.rows, isDealt) {
			continue
		}
		tried++
		var wrong []int
		var weight float64
		right := b.Answer.For(totals)
		for i, k := range b.suspects {
			if k.prints(b.Answer, row) != right {
				wrong = append(wrong, i)
				weight += weights[i]
			}
		}
		if weight > most {
			best, caught, most = row, wrong, weight
		}
	}
	return best, caught
}

func (p place) draw(rng *rand.Rand) engine.Row {
	coins := make([]int64, p.length)
	for i := range coins {
		switch {
		case !p.lopsided:
			coins[i] = p.lowest + rng.Int64N(p.highest-p.lowest+1)
		case i%2 == 0:
			coins[i] = p.highest - rng.Int64N(99)
		default:
			coins[i] = p.lowest + rng.Int64N(9)
		}
	}
	if p.hasZero {
		coins[rng.IntN(len(coins))] = 0
	}
	return rowOf(coins)
}

// enlarged changes coins between small and huge, one at a time, until the answer needs more than 32 bits.
func (b Batch) enlarged(p place, rng *rand.Rand) engine.Row {
	const patience = 100 // changes, before it starts again
	fits := int64(math.MaxUint32)
	if b.Answer == Margin { // which needs a sign
		fits = math.MaxInt32
	}
	hugeCoins := func(coins []int64) int64 {
		totals := bestTotals(b.rules, rowOf(coins))
		answer := totals.First
		if b.Answer == Margin {
			answer = max(totals.Margin(), -totals.Margin())
		}
		return (answer + p.highest/2) / p.highest
	}
	for {
		coins := place{length: p.length, lowest: p.lowest, highest: smallCoin}.draw(rng).Coins()
		var most int64
		for range patience {
			changed, i := slices.Clone(coins), rng.IntN(len(coins))
			changed[i] = p.highest - rng.Int64N(smallCoin)
			if coins[i] > smallCoin {
				changed[i] = 1 + rng.Int64N(smallCoin)
			}
			if size := hugeCoins(changed); size >= most {
				coins, most = changed, size
			}
			if most*p.highest > fits {
				return rowOf(coins)
			}
		}
	}
}

func rowOf(coins []int64) engine.Row {
	row, _ := engine.NewRow(coins...) // every judge's limits are within the engine's
	return row
}
