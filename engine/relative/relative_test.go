package relative

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/coinbot/coinbot/engine"
)

func rowOf(tb testing.TB, coins ...int64) engine.Row {
	tb.Helper()
	row, err := engine.NewRow(coins...)
	if err != nil {
		tb.Fatal(err)
	}
	return row
}

func randomRow(tb testing.TB, rng *rand.Rand, n int) engine.Row {
	tb.Helper()
	coins := make([]int64, n)
	for i := range coins {
		coins[i] = rng.Int64N(61) - 25
	}
	return rowOf(tb, coins...)
}

func TestJudgesSamples(t *testing.T) {
	for _, c := range []struct {
		rules  Rules
		coins  []int64
		margin int64
	}{
		{Ends, []int64{4, 5, 1, 3}, 8 - 5},
		{Front2, []int64{1, 2, 4}, -1},
		{Front2, []int64{1, 2, 2}, 1},
		{Front3, []int64{1, 2, 3, 7}, -1},
		{Front3, []int64{1, 2, 3, 6}, 0},
		{Doubling, []int64{2, 7, 9, 4, 4}, 10 - 16},
		{Doubling, []int64{1, 2, 3, 4, 5, 100}, 104 - 11},
		{Runs, []int64{4, -10, -20, 7}, 7},
		{Runs, []int64{1, 2, 3, 4}, 10},
		{Remainder, []int64{5, 3, 1, 4, 2}, 6},
		{Remainder, []int64{7, 90, 5, 1, 100, 10, 10, 2}, 122},
		{Greedy, []int64{3, 2, 10, 4}, 7},
		{Greedy, []int64{2, 2, 1, 5, 3, 8, 7, 3}, 5},
		{Greedy, []int64{1, 1, 9, 2, 2}, 9},
		{Ring, []int64{0, 0, 1, 0, 1, 0, 0, 1, 0, 2, 0, 0, 2, 0, 2}, 4 - 5},
		{Ring, []int64{1, 9, 2}, 8},
	} {
		if s, err := c.rules.Solve(rowOf(t, c.coins...)); err != nil || s.Totals.Margin() != c.margin {
			t.Errorf("%s on %v: %+v, %v; want margin %d", c.rules, c.coins, s.Totals, err, c.margin)
		}
	}
}

// search returns the mover's margin by trying every turn that the rules allow.
func search(b *board, p position, seen map[position]int64) int64 {
	best, known := seen[p]
	if known || p.over() {
		return best
	}
	best = math.MinInt64
	for t := range b.turns(p) {
		move, next := b.play(p, t)
		best = max(best, move.Score-search(b, next, seen))
	}
	seen[p] = best
	return best
}

// holdToSearch checks that the line is whole, that each move is allowed and best, and that it gives the totals.
func holdToSearch(t *testing.T, rules Rules, row engine.Row) {
	t.Helper()
	s, err := rules.Solve(row)
	if err != nil {
		t.Fatalf("%s on %v: %v", rules, row, err)
	}
	b, seen := newBoard(games[rules].moves, row), map[position]int64{}
	p := b.start()
	want := search(&b, p, seen)
	var totals [2]int64
line:
	for i, move := range s.Line {
		totals[move.Player] += move.Score
		for turn := range b.turns(p) {
			allowed, next := b.play(p, turn)
			if allowed == move && move.Score-search(&b, next, seen) == search(&b, p, seen) {
				p = next
				continue line
			}
		}
		t.Fatalf("%s on %v: move %d, %+v, is not a best move", rules, row, i+1, move)
	}
	if !p.over() || s.Totals.Margin() != want || totals != [2]int64{s.Totals.First, s.Totals.Second} {
		t.Fatalf("%s on %v: %+v, want margin %d", rules, row, s, want)
	}
}

func TestEverySmallRow(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	var extend func(coins []int64)
	extend = func(coins []int64) {
		for _, rules := range All() {
			holdToSearch(t, rules, rowOf(t, coins...))
		}
		for _, c := range []int64{-2, 0, 1, 3} {
			if len(coins) < 6 {
				extend(append(coins, c))
			}
		}
	}
	extend(nil)
}

func TestLongerRows(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 120 {
		row := randomRow(t, rng, 7+i%20)
		for _, rules := range All() {
			holdToSearch(t, rules, row)
		}
	}
}

func TestRefusals(t *testing.T) {
	if len(All()) != len(games) {
		t.Errorf("All has %d rules of %d", len(All()), len(games))
	}
	if _, err := Rules("nim").Solve(engine.Row{}); err == nil {
		t.Error("unknown rules were solved")
	}
	for _, rules := range All() {
		if _, err := rules.Solve(rowOf(t, make([]int64, rules.Limit()+1)...)); !errors.Is(err, ErrTooLong) {
			t.Errorf("%s past its limit: %v", rules, err)
		}
	}
	for _, coin := range []int64{engine.MaxCoin, -engine.MaxCoin} {
		// The first player scores 191 + 189 + … + 1 = 9,216 coins, and 9,223 fit.
		if s, err := Remainder.Solve(rowOf(t, slices.Repeat([]int64{coin}, 192)...)); err != nil ||
			s.Totals.First != 9216*coin {
			t.Errorf("totals that just fit: %+v, %v", s.Totals, err)
		}
		if _, err := Remainder.Solve(rowOf(t, slices.Repeat([]int64{coin}, 193)...)); !errors.Is(err, ErrOverflow) {
			t.Errorf("totals that do not fit: %v", err)
		}
	}
}

func BenchmarkAtLimit(b *testing.B) {
	for _, rules := range All() {
		b.Run(string(rules), func(b *testing.B) {
			row := randomRow(b, rand.New(rand.NewPCG(1, 2)), rules.Limit())
			b.ReportAllocs()
			for b.Loop() {
				if _, err := rules.Solve(row); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestPlayGreedily(t *testing.T) {
	row, _ := engine.NewRow(1, 9, -4, 2)
	for rules, want := range map[Rules]engine.Totals{
		Ends:      {First: 11, Second: -3},
		Ring:      {First: 11, Second: -3},
		Front2:    {First: 10, Second: -2},
		Runs:      {First: 6, Second: 2},
		Remainder: {First: 16, Second: 5},
	} {
		if got, err := rules.PlayGreedily(row); got != want || err != nil {
			t.Errorf("under %s, got %v and %v, want %v", rules, got, err, want)
		}
	}
}
