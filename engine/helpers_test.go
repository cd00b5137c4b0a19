package engine_test

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"iter"
	"log"
	"math/rand/v2"
	"os"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	"github.com/coinbot/coinbot/engine"
)

// TestMain fixes the properties' seed. Pass -rapid.seed to try another.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "500", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			log.Fatal(err)
		}
	}
	os.Exit(m.Run())
}

func newRow(tb rapid.TB, coins ...int64) engine.Row {
	tb.Helper()
	row, err := engine.NewRow(coins...)
	if err != nil {
		tb.Fatal(err)
	}
	return row
}

// rows generates rows of up to most coins. Small coins make ties common.
func rows(most int) *rapid.Generator[engine.Row] {
	return rapid.Custom(func(t *rapid.T) engine.Row {
		size := rapid.SampledFrom([]int64{1, 3, 30, engine.MaxCoin}).Draw(t, "size")
		n := rapid.IntRange(0, most).Draw(t, "n")
		return newRow(t, rapid.SliceOfN(rapid.Int64Range(-size, size), n, n).Draw(t, "coins")...)
	})
}

// lines generates whole games on n coins.
func lines(n int) *rapid.Generator[engine.Line] {
	return rapid.Custom(func(t *rapid.T) engine.Line {
		return rapid.SliceOfN(rapid.SampledFrom(ends), n, n).Draw(t, "ends")
	})
}

var (
	ends  = []engine.End{engine.Left, engine.Right}
	seats = []engine.Player{engine.First, engine.Second}
)

// everyRow yields each row of 1 to most coins that can be made from values.
func everyRow(most int, values ...int64) iter.Seq[[]int64] {
	return func(yield func([]int64) bool) {
		var extend func(coins []int64) bool
		extend = func(coins []int64) bool {
			for _, v := range values {
				if longer := slices.Concat(coins, []int64{v}); !yield(longer) || len(longer) < most && !extend(longer) {
					return false
				}
			}
			return true
		}
		extend(nil)
	}
}

// minimax returns the mover's margin by trying every game.
func minimax(coins []int64) int64 {
	if len(coins) == 0 {
		return 0
	}
	last := len(coins) - 1
	return max(coins[0]-minimax(coins[1:]), coins[last]-minimax(coins[:last]))
}

// quadraticMargin is the textbook dynamic programme, kept in one row of cells.
func quadraticMargin(coins []int64) int64 {
	if len(coins) == 0 {
		return 0
	}
	margins := slices.Clone(coins)
	for count := len(coins) - 1; count > 0; count-- {
		lefts, rights := coins[:count], coins[len(coins)-count:][:count]
		ifRight, ifLeft := margins[:count], margins[1:][:count]
		for i := range ifRight {
			ifRight[i] = max(lefts[i]-ifLeft[i], rights[i]-ifRight[i])
		}
	}
	return margins[0]
}

func sum(coins []int64) (total int64) {
	for _, c := range coins {
		total += c
	}
	return total
}

func randomCoins(rng *rand.Rand, n int) []int64 {
	coins := make([]int64, n)
	for i := range coins {
		coins[i] = 1 + rng.Int64N(1e9)
	}
	return coins
}

// A shape gives coin i of n.
type shape struct {
	name string
	coin func(i, n int64) int64
}

var shapes = []shape{
	{"rising", func(i, _ int64) int64 { return i }},
	{"falling", func(i, n int64) int64 { return n - i }},
	{"equal", func(_, _ int64) int64 { return 7 }},
	{"zigzag", func(i, _ int64) int64 { return i % 2 * 9 }},
	{"valley", func(i, n int64) int64 { return max(i, n-i) }},
	{"hill", func(i, n int64) int64 { return min(i, n-i) }},
	{"sawtooth", func(i, _ int64) int64 { return i % 101 }},
	{"irregular", func(i, _ int64) int64 { return i * i % 1009 * i % 997 }},
}

func (s shape) coins(n int) []int64 {
	coins := make([]int64, n)
	for i := range coins {
		coins[i] = s.coin(int64(i), int64(n))
	}
	return coins
}

// eulerCoins yields the row of Project Euler's problem 477.
func eulerCoins(n int) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		var coin int64
		for i := 0; i < n && yield(coin); i++ {
			coin = (coin*coin + 45) % 1_000_000_007
		}
	}
}

func writeContest(w io.Writer, count int, coins iter.Seq[int64]) error {
	out := bufio.NewWriter(w)
	fmt.Fprintln(out, count)
	for coin := range coins {
		if _, err := out.Write(append(strconv.AppendInt(out.AvailableBuffer(), coin, 10), ' ')); err != nil {
			return err
		}
	}
	return out.Flush()
}

// allocated returns how many bytes f allocates.
func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}
