package quiz

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// carryOn fills a table by the recurrence, with an error added to one cell.
func carryOn(row engine.Row, slip lesson.Cell, by int64) Entry {
	table := map[lesson.Cell]int64{}
	at := func(i, j int) int64 { return table[lesson.Cell{I: i, J: j}] }
	for _, c := range lesson.FillOrder(row.Len()) {
		table[c] = max(
			row.At(c.I-1)+min(at(c.I+2, c.J), at(c.I+1, c.J-1)),
			row.At(c.J-1)+min(at(c.I+1, c.J-1), at(c.I, c.J-2)),
		)
		if c == slip {
			table[c] += by
		}
	}
	var values []int64
	for _, c := range lesson.AboveDiagonal(row.Len()) {
		values = append(values, table[c])
	}
	return EntryOf(values)
}

func TestOneSlipCostsOneCell(t *testing.T) {
	rng, spread := rand.New(rand.NewPCG(1, 2)), 0
	for i := range 60 {
		q := Dealer{Rand: rng, Level: Levels[i%3], Varied: i%2 == 0}.Question(Fill)
		right := carryOn(q.Row, lesson.Cell{}, 0)
		if !q.Judge(right).Right || right != q.Choices[0].Entry() {
			t.Fatalf("%v: %s is not taken for right", q.Row, right)
		}
		for _, slip := range lesson.AboveDiagonal(q.Row.Len()) {
			answer := carryOn(q.Row, slip, -1000)
			if got, want := q.Judge(answer).Share(), float64(q.Blanks()-1)/float64(q.Blanks()); got != want {
				t.Errorf("%v with a slip at %v earns %g, want %g", q.Row, slip, got, want)
			}
			_, carried := lesson.NewFilled(q.Row, answer.Numbers()).Errors()
			spread += len(carried)
		}
	}
	if spread == 0 {
		t.Error("no slip spread to another cell")
	}
}

func TestACellMayFollowFromTheSumToo(t *testing.T) {
	row, _ := engine.NewRow(1, 2, 3, 4, 5)
	// best(1,2) is given as 0, and so best(1,3) as 6 - min(3, 0), where it is 4.
	slips, carried := lesson.NewFilled(row, []int64{0, 6, 6, 9, 3, 6, 8, 4, 8, 5}).Errors()
	if got := fmt.Sprint(slips, carried); got != "[best(1,2)] [best(1,3)]" {
		t.Errorf("got %s", got)
	}
}

func TestMethodsAreAsTheyAreStated(t *testing.T) {
	var f func(c []int64, mayTakeRight bool) int64
	f = func(c []int64, mayTakeRight bool) int64 {
		n := len(c)
		switch {
		case n == 0:
			return 0
		case mayTakeRight && c[n-1] > c[0]:
			return c[n-1] + min(f(c[1:n-1], true), f(c[:n-2], true))
		}
		return c[0] + min(f(c[min(2, n):], mayTakeRight), f(c[1:max(n-1, 1)], mayTakeRight))
	}
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 500 {
		row, _ := engine.Deal(rng, 1+i%8, 9, func(engine.Row) bool { return true })
		want := map[lesson.Method]int64{
			lesson.ByLargerEnd: f(row.Coins(), true),
			lesson.ByLeftEnd:   f(row.Coins(), false),
		}
		if odd, even := row.ParitySums(); row.Len()%2 == 0 {
			want[lesson.ByParity] = max(odd, even)
		}
		for method, total := range want {
			played := method.Play(row)
			if played.Totals.First != total || engine.Start(row).After(played.Line).Totals() != played.Totals {
				t.Errorf("%s on %v gives %+v, want %d", method, row, played, total)
			}
		}
	}
}

// completed returns a row that meets the demand's length and start, with the rest of its coins from pick.
func completed(d *Demand, pick func(i int) int64) Entry {
	coins := d.Start.Coins()
	for i := len(coins); i < d.Length; i++ {
		coins = append(coins, pick(i))
	}
	return EntryOf(coins)
}

func TestEachCounterexampleHasAnAnswerOfItsOwn(t *testing.T) {
	const students = 300
	for _, level := range Levels {
		dealer, demanded := Dealer{Rand: rand.New(rand.NewPCG(1, 2)), Level: level}, map[string]bool{}
		for range students {
			q := dealer.Question(Counter)
			answer := q.Choices[0].Entry()
			coins := answer.Numbers()
			meetsDemand := completed(q.Demand, func(i int) int64 { return coins[i] }) == answer
			if !meetsDemand || !q.Judge(answer).Right || q.Demand.Loss < 1 || slices.Max(coins) > MaxCounterCoin {
				t.Fatalf("%s does not answer %+v", answer, q.Demand)
			}
			demanded[fmt.Sprint(q.Demand)] = true
		}
		if len(demanded) < students*9/10 {
			t.Errorf("at %s, %d students get only %d demands", level, students, len(demanded))
		}
	}
}

func TestNoEndingServesMuchOfAClass(t *testing.T) {
	dealer, classes := Dealer{Rand: rand.New(rand.NewPCG(1, 2)), Level: Hard}, map[string][]Question{}
	for range 1000 {
		q := dealer.Question(Counter)
		alike := fmt.Sprint(q.Demand.Method, " on ", q.Demand.Length)
		classes[alike] = append(classes[alike], q)
	}
	for alike, asked := range classes {
		most := 0
		for _, shared := range asked[:40] { // what the first to finish pass on, and endings of extreme coins
			extreme := completed(shared.Demand, func(int) int64 { return []int64{1, 30}[dealer.Rand.IntN(2)] })
			for _, coins := range [][]int64{shared.Choices[0].Entry().Numbers(), extreme.Numbers()} {
				served := 0
				for _, q := range asked {
					if q.Judge(completed(q.Demand, func(i int) int64 { return coins[i] })).Right {
						served++
					}
				}
				most = max(most, served)
			}
		}
		t.Logf("%s: one ending serves %d of %d", alike, most, len(asked))
		if 3*most > len(asked) {
			t.Errorf("%s: that is over a third", alike)
		}
	}
}

// totalsByShortcut returns what each shortcut takes for player 1's total, alone and against a perfect opponent.
func totalsByShortcut() map[string]func(engine.Row) int64 {
	strategies := map[string]engine.Strategy{"parity": engine.Parity}
	for _, s := range lesson.Shortcuts {
		strategies[s.Name] = s.Choose
	}
	opponents := maps.Clone(strategies)
	opponents["perfect play"] = engine.Perfect
	totals := map[string]func(engine.Row) int64{
		"the larger parity sum": func(row engine.Row) int64 { return max(row.ParitySums()) },
		"55% of the sum":        func(row engine.Row) int64 { return row.Sum() * 55 / 100 },
	}
	for mine, first := range strategies {
		for theirs, second := range opponents {
			totals[mine+" against "+theirs] = func(row engine.Row) int64 {
				_, played := engine.Play(row, first, second)
				return played.First
			}
		}
	}
	return totals
}

// byShortcut answers with a shortcut's totals, and guesses a counterexample of the smallest and largest coins.
func byShortcut(q Question, total func(engine.Row) int64, rng *rand.Rand) Entry {
	switch q.Kind {
	case Counter:
		return completed(q.Demand, func(int) int64 { return []int64{1, MaxCounterCoin}[rng.IntN(2)] })
	case Fill:
		var values []int64
		for _, c := range lesson.AboveDiagonal(q.Row.Len()) {
			values = append(values, total(q.Row.Slice(c.I-1, c.J)))
		}
		return EntryOf(values)
	default:
		return Choice{Value: total(q.Subject())}.Entry()
	}
}

func TestShortcutsEarnLittleOfDefaultHomework(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var asked []Question
	for len(asked) < max(*sample, 500) {
		asked = append(asked, Dealer{Rand: rng, Level: Hard, Varied: true}.Questions(HomeworkPlan(rng, 5))...)
	}
	totals := totalsByShortcut()
	for _, name := range slices.Sorted(maps.Keys(totals)) {
		var earned float64
		byKind := map[Kind]float64{}
		for _, q := range asked {
			share := q.Judge(byShortcut(q, totals[name], rng)).Share() / float64(len(asked))
			earned, byKind[q.Kind] = earned+share, byKind[q.Kind]+share
		}
		t.Logf("%s earns %.1f%%: %.3v", name, 100*earned, byKind)
		if earned > 0.25 {
			t.Errorf("%s earns over 25%%", name)
		}
	}
}

func TestUnmarkedChoicesAreRealMistakes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, level := range Levels {
		for _, kind := range slices.Repeat([]Kind{BestTotal, Cell, NextCell, ParityTotal, TableMove}, 10) {
			q := Dealer{Rand: rng, Level: level, Unmarked: true}.Question(kind)
			_, greedy := engine.Play(q.Subject(), engine.Greedy, engine.Greedy)
			isGreedys := func(c Choice) bool {
				return c.Text == "" && c.Value == greedy.First ||
					strings.HasSuffix(c.Text, fmt.Sprint(" ", greedy.First))
			}
			isArbitrary := func(c Choice) bool { return !c.Right && c.Mistake == "" }
			if !slices.ContainsFunc(q.Choices, isGreedys) || slices.ContainsFunc(q.Choices, isArbitrary) {
				t.Errorf(
					"%s %s on %v, where greedy gets %d, offers %+v",
					level,
					kind,
					q.Subject(),
					greedy.First,
					q.Choices,
				)
			}
		}
	}
}

func TestASetsQuestionCanOfferGreedysTotal(t *testing.T) {
	rng, changed := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		row, _ := engine.Deal(rng, 7, 50, func(engine.Row) bool { return true })
		posed, err := Question{Kind: BestTotal, Row: row}.Pose(rng)
		if err != nil {
			continue
		}
		q := posed.WithGreedyOffered()
		checkKey(t, q)
		_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
		isGreedys := func(c Choice) bool { return c.Value == greedy.First || c.Mistake == lesson.Greedy }
		if len(q.Choices) > numericChoices || !slices.ContainsFunc(q.Choices, isGreedys) {
			t.Errorf("got %+v", q.Choices)
		}
		if !posed.offersGreedy() {
			changed++
		}
	}
	if changed == 0 {
		t.Error("every question offered it already")
	}
}
