package engine_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/coinbot/coinbot/engine"
)

// race runs work and baseline in turn, and returns the quickest time of each,
// which is the one that other programs disturbed least. It reports both times.
func race(b *testing.B, work, baseline func()) (workTime, baselineTime float64) {
	b.Helper()
	quickest := func(soFar float64, f func()) float64 {
		start := time.Now()
		f()
		return min(soFar, float64(time.Since(start)))
	}
	workTime, baselineTime = math.Inf(1), math.Inf(1)
	for b.Loop() {
		workTime = quickest(workTime, work)
		baselineTime = quickest(baselineTime, baseline)
	}
	b.ReportMetric(workTime, "ns/op")
	b.ReportMetric(baselineTime, "baseline-ns/op")
	return workTime, baselineTime
}

// sink keeps the compiler from discarding a result.
var sink int64

func BenchmarkTotalsAgainstQuadratic(b *testing.B) {
	// One row, repeated, would be learnt by the processor's branch predictor.
	rng := rand.New(rand.NewPCG(1, 2))
	rows := make([]engine.Row, 16)
	for i := range rows {
		rows[i] = newRow(b, randomCoins(rng, 5000)...)
	}
	fusion, quadratic := race(b, func() {
		for _, row := range rows {
			sink = engine.BestTotals(row).First
		}
	}, func() {
		for _, row := range rows {
			sink = quadraticMargin(row.Coins())
		}
	})
	b.ReportMetric(fusion/float64(len(rows)), "ns/op")
	b.ReportMetric(quadratic/float64(len(rows)), "baseline-ns/op")
	b.ReportMetric(quadratic/fusion, "times-faster")
}

func BenchmarkTotalsAgainstSum(b *testing.B) {
	coins := randomCoins(rand.New(rand.NewPCG(1, 2)), 1e6)
	row := newRow(b, coins...)
	b.ReportAllocs()
	fusion, summing := race(b,
		func() { sink = engine.BestTotals(row).First },
		func() { sink = sum(coins) })
	b.ReportMetric(fusion/summing, "times-a-sum")
}

// BenchmarkGrowth compares a million coins with a tenth as many.
func BenchmarkGrowth(b *testing.B) {
	solvers := []struct {
		name  string
		solve func(engine.Row)
	}{
		{"BestTotals", func(row engine.Row) { sink = engine.BestTotals(row).First }},
		{"Solve", func(row engine.Row) { sink = engine.Solve(row).Totals.First }},
	}
	for _, solver := range solvers {
		for _, shape := range shapes {
			b.Run(solver.name+"/"+shape.name, func(b *testing.B) {
				long, short := newRow(b, shape.coins(1e6)...), newRow(b, shape.coins(1e5)...)
				solveLong, solveShort := func() { solver.solve(long) }, func() { solver.solve(short) }
				longTime, shortTime := race(b, solveLong, solveShort)
				b.ReportMetric(longTime/shortTime, "times-the-time")
				if shortBytes := allocated(solveShort); shortBytes > 0 {
					b.ReportMetric(float64(allocated(solveLong))/float64(shortBytes), "times-the-memory")
				}
			})
		}
	}
}

func BenchmarkQuadraticWork(b *testing.B) {
	row := newRow(b, randomCoins(rand.New(rand.NewPCG(1, 2)), engine.MaxQuadratic)...)
	line, _ := engine.Play(row, engine.Greedy, engine.Greedy)
	for _, work := range []struct {
		name string
		do   func()
	}{
		{"BestAgainstGreedy", func() { _, _ = engine.BestAgainstGreedy(row, engine.First) }},
		{"BestWithHelp", func() { _, _ = engine.BestWithHelp(row, engine.First) }},
		{"Review", func() { _, _ = engine.Review(row, line) }},
	} {
		b.Run(work.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work.do()
			}
		})
	}
}

func BenchmarkReadRow(b *testing.B) {
	long := newRow(b, randomCoins(rand.New(rand.NewPCG(1, 2)), 100_000)...).String()
	for _, input := range []struct{ name, text string }{
		{"short", "18 20 15 30 10 14"},
		{"short in brackets", "[18, 20, 15, 30, 10, 14]"},
		{"example", "Example 1:\nInput: nums = [18,20,15,30,10,14]\nOutput: true"},
		{"long", long},
		{"long column", "coins\n" + strings.ReplaceAll(long, " ", "\n")},
		{"long table", "name,coin\nAna," + strings.ReplaceAll(long, " ", "\nAna,")},
	} {
		b.Run(input.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := engine.ReadRow(input.text, 100_000); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkReadRowGrowth compares 2 MiB of awkward text with a tenth as much.
func BenchmarkReadRowGrowth(b *testing.B) {
	for _, unit := range []string{"1", "1,", "1.0 ", "a\n", "a:", "[1]", "**1** ", "a,1\n", "Output: "} {
		b.Run(fmt.Sprintf("%q", unit), func(b *testing.B) {
			read := func(size int) func() {
				text := strings.Repeat(unit, size/len(unit))
				return func() { _, _ = engine.ReadRow(text, 100_000) }
			}
			long, short := race(b, read(2<<20), read(2<<20/10))
			b.ReportMetric(long/short, "times-the-time")
		})
	}
}
