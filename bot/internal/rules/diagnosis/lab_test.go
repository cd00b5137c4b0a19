package diagnosis

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/coinbot/coinbot/engine"
	"github.com/coinbot/coinbot/engine/relative"
)

func everyLab() (labs []Lab) {
	for _, rules := range relative.All() {
		labs = append(labs, Lab{AtCoder, rules})
		if rules != relative.Remainder {
			labs = append(labs, Lab{CSES, rules})
		}
	}
	return labs
}

func run(t Tests, prints func(engine.Row) Output) (outputs []Output) {
	for _, row := range t.Rows() {
		outputs = append(outputs, prints(row))
	}
	return outputs
}

func TestEachGroupTestsWhatItSays(t *testing.T) {
	for _, lab := range everyLab() {
		for seed := range uint64(8) {
			tests := lab.Deal(rand.New(rand.NewPCG(seed, 1)))
			name := fmt.Sprint(lab, " with seed ", seed)
			if try, shortest := tests.Mark(run(tests, tests.Right)); try.String() != "11111" || shortest >= 0 {
				t.Errorf("%s: a right program gets %v", name, try)
			}
			for _, shortcut := range shortcutsUnder(lab.Rules) {
				outputs := run(tests, func(row engine.Row) Output { return shortcut.prints(tests.Answer, row) })
				if try, _ := tests.Mark(outputs); try.Count() > 0 {
					t.Errorf("%s: what you get %s passes %v", name, shortcut.does, try)
				}
			}
			checkRows(t, name, tests)
		}
	}
}

func checkRows(t *testing.T, name string, tests Tests) {
	t.Helper()
	var notPositive []int64
	needs64Bits := false
	for i, row := range tests.Rows() {
		coins, group := row.Coins(), tests.groups[i]
		largest := max(slices.Max(coins), -slices.Min(coins))
		if largest > MaxLabCoin || len(coins) > MaxLabCoins || group != Long && len(coins) > 12 {
			t.Errorf("%s: %v is past the limits of group %d", name, row, group)
		}
		// No sum of scores can pass this, even where each coin scores many times.
		if bound := largest * int64(len(coins)*len(coins)); group != Past32Bits && bound > math.MaxInt32 {
			t.Errorf("%s: %v may need 64 bits", name, row)
		}
		answer, _ := strconv.ParseInt(string(tests.Right(row)), 10, 64)
		isPastSigned := max(answer, -answer) > math.MaxInt32
		needs64Bits = needs64Bits || answer > math.MaxUint32 || tests.Answer == Margin && isPastSigned
		if group == NotPositive {
			notPositive = append(notPositive, coins...)
		}
	}
	if !needs64Bits || !slices.Contains(notPositive, 0) || slices.Min(notPositive) >= 0 {
		t.Errorf("%s: no answer is past 32 bits, or no coin is zero or negative: %v", name, tests.Rows())
	}
}

func TestATryNamesWhatItsOutputsShow(t *testing.T) {
	tests := Lab{CSES, relative.Ends}.Deal(rand.New(rand.NewPCG(1, 2)))
	for want, prints := range map[string]func(engine.Row) Output{
		"00000 prints what you get " + largerEnd: func(row engine.Row) Output { return number(greedy(row)) },
		"11101 prints nothing larger than 32 bits can hold": func(row engine.Row) Output {
			return number(int64(int32(engine.BestTotals(row).First)))
		},
		"11110 gives no answer on long rows": func(row engine.Row) Output {
			if row.Len() > 40 {
				return NoAnswer
			}
			return tests.Right(row)
		},
		"00000": func(engine.Row) Output { return "7" },
	} {
		if try, _ := tests.Mark(run(tests, prints)); try.String() != want || ParseTry(want) != try {
			t.Errorf("got %q, want %q", try, want)
		}
	}
}

// BenchmarkMarkATry includes dealing the tests again, since they are not stored.
func BenchmarkMarkATry(b *testing.B) {
	for _, lab := range everyLab() {
		b.Run(fmt.Sprint(lab.Rules, "/", lab.Judge), func(b *testing.B) {
			rng := rand.New(rand.NewPCG(1, 2))
			for b.Loop() {
				tests := lab.Deal(rng)
				tests.Mark(run(tests, func(row engine.Row) Output { return number(greedy(row)) }))
			}
		})
	}
}
