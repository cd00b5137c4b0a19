package bot_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/coinbot/coinbot/bot"
	"github.com/coinbot/coinbot/bot/internal/oracle"
)

// These tests read the sentences that the bot prints about a row, and hold each
// to what a plain search finds.

const trials = 1000

func typedRow(coins []int64) string { return fmt.Sprint(coins) }

func headline(first, second int64) string {
	switch {
	case first > second:
		return fmt.Sprintf("PLAYER 1 WINS, %d to %d", first, second)
	case first < second:
		return fmt.Sprintf("PLAYER 2 WINS, %d to %d", second, first)
	}
	return fmt.Sprintf("DRAW, %d to %d", first, second)
}

// numbers returns the numbers that stand for each # in the first match of pattern.
func (r reply) numbers(pattern string) []int64 {
	r.t.Helper()
	m := regexp.MustCompile(strings.ReplaceAll(pattern, "#", `(-?\d+)`)).FindStringSubmatch(r.text())
	if m == nil {
		r.t.Fatalf("want %q in:\n%s", pattern, r.text())
	}
	var numbers []int64
	for _, digits := range m[1:] {
		n, err := strconv.ParseInt(digits, 10, 64)
		must(r.t, err)
		numbers = append(numbers, n)
	}
	return numbers
}

// saysOnlyIf fails the test unless the reply has the phrase exactly when it is true.
func (r reply) saysOnlyIf(isTrue bool, phrase string) reply {
	r.t.Helper()
	if r.has(phrase) != isTrue {
		r.t.Fatalf("%q is %t of:\n%s", phrase, isTrue, r.text())
	}
	return r
}

// A step is a move, with what a plain search says of it.
type step struct {
	coin, other, cost int64
	end, otherEnd     string
	rest              []int64
}

func take(coins []int64, left bool) step {
	l, r := oracle.Ends(coins)
	last := len(coins) - 1
	if left {
		return step{coins[0], coins[last], max(l, r) - l, "left", "right", coins[1:]}
	}
	return step{coins[last], coins[0], max(l, r) - r, "right", "left", coins[:last]}
}

func TestSolveTellsTheTruth(t *testing.T) {
	c := newConversation(t, bot.Options{})
	for coins := range oracle.Rows(trials) {
		best := oracle.Best(coins)
		second, last := oracle.Sum(coins)-best, coins[len(coins)-1]
		r := c.send("ana", "solve "+typedRow(coins)).
			says(headline(best, second), fmt.Sprintf("Margin: %d.", best-second))
		switch left, right := oracle.Ends(coins); {
		case len(coins) == 1:
			r.says("take the only coin")
		case left == right:
			r.says(fmt.Sprintf("Both left (%d) and right (%d) get %d.", coins[0], last, best))
		case left > right:
			r.says(fmt.Sprintf("move: left (%d). Taking right (%d) gets only %d.", coins[0], last, right))
		default:
			r.says(fmt.Sprintf("move: right (%d). Taking left (%d) gets only %d.", last, coins[0], left))
		}

		_, line, _ := strings.Cut(r.text(), "Best play (")
		line, told, _ := strings.Cut(line, "): ")
		told, _, _ = strings.Cut(told, "\n")
		var want []string
		for i, letter := range line {
			s := take(coins, letter == 'L')
			coins = s.rest
			if s.cost != 0 {
				t.Fatalf("move %d is not best in:\n%s", i+1, r.text())
			}
			want = append(want, fmt.Sprintf("P%d %d", i%2+1, s.coin))
		}
		if len(coins) > 0 || strings.Replace(told, " takes", "", 1) != strings.Join(want, ", ")+"." {
			t.Fatalf("want the whole line %v in:\n%s", want, r.text())
		}
	}
}

func TestExplainTellsTheTruth(t *testing.T) {
	c := newConversation(t, bot.Options{})
	for coins := range oracle.Rows(trials) {
		sum, best, greedy := oracle.Sum(coins), oracle.Best(coins), oracle.Greedy(coins)
		r := c.send("ana", "explain "+typedRow(coins)).says(headline(best, sum-best))
		totals := `P1 = +# +# +#\nP2 = +# +# +#`
		order := []int{0, 3, 1, 4, 2, 5}
		if !r.has("Turn ") {
			totals, order = `(?s)Greedy: P1 #, P2 #.*Parity: P1 #, P2 #.*Perfect: P1 #, P2 #`, []int{0, 1, 2, 3, 4, 5}
		}
		var got []int64
		for _, i := range order {
			got = append(got, r.numbers(totals)[i])
		}
		if want := []int64{greedy, sum - greedy, got[2], sum - got[2], best, sum - best}; !slices.Equal(got, want) {
			t.Fatalf("want the totals %v in:\n%s", want, r.text())
		}
		if len(coins) == 1 {
			r.says("nothing to choose")
			continue
		}
		details := c.send("ana", r.button("Details"))
		checkGreedyLesson(r, details, coins)

		odd, even := oracle.Parity(coins)
		details.says(fmt.Sprintf("odd positions add up to %d and the even ones to %d", odd, even))
		seat, sure, theirBest := 1, max(odd, even), best
		if len(coins)%2 == 1 {
			seat, sure, theirBest = 2, even, sum-best
		}
		r.says(fmt.Sprintf("guarantees P%d %d,", seat, sure))
		r.saysOnlyIf(sure == theirBest, "also their best")
		r.saysOnlyIf(sure < theirBest, fmt.Sprintf("is %d short", theirBest-sure))
		r.saysOnlyIf(seat == 2 && even > odd, "proves that P2 wins")
		r.saysOnlyIf(seat == 2 && even == odd, "cannot lose")
		if got[1+seat] < sure || theirBest < sure {
			t.Fatalf("the guarantee fails in:\n%s", r.text())
		}
	}
}

func checkGreedyLesson(r, details reply, coins []int64) {
	r.t.Helper()
	var first, worst string
	var most int64
	for move := 1; len(coins) > 1; move++ {
		left := coins[0] >= coins[len(coins)-1]
		s := take(coins, left)
		coins = s.rest
		if s.cost > most {
			most = s.cost
			worst = fmt.Sprintf("move %d: P%d takes %d, uncovering %d, and that costs %d.",
				move, 2-move%2, s.coin, take(coins, left).coin, s.cost)
			if first == "" {
				first = worst
			}
		}
	}
	r.saysOnlyIf(first == "", "gets away with it")
	r.saysOnlyIf(first != "", "first goes wrong at "+first)
	details.saysOnlyIf(worst != first, "Its worst is "+worst)
}

func TestTableTellsTheTruth(t *testing.T) {
	c, rng := newConversation(t, bot.Options{}), rand.New(rand.NewPCG(3, 4))
	for coins := range oracle.Rows(trials) {
		lines := strings.Fields(c.send("ana", "table show:csv "+typedRow(coins)).file("table.csv"))
		for i := range coins {
			for j, cell := range strings.Split(lines[i+1], ",")[1:] {
				if j < i && cell != "" || j >= i && cell != fmt.Sprint(oracle.Best(coins[i:j+1])) {
					t.Fatalf("cell %d,%d of %v is %q", i+1, j+1, coins, cell)
				}
			}
		}

		i := rng.IntN(len(coins))
		j := i + 1 + rng.IntN(len(coins)-i)
		r := c.send("ana", fmt.Sprintf("table %s cell:%d,%d", typedRow(coins), i+1, j))
		r.says(fmt.Sprintf("best(%d,%d) = %d\n", i+1, j, oracle.Best(coins[i:j])))
		if left, right := oracle.Ends(coins[i:j]); j-i > 1 {
			r.says(fmt.Sprintf("= max(%d, %d) = %d.", left, right, max(left, right)))
		}
	}
}

func TestCheckTellsTheTruth(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	c, named := newConversation(t, bot.Options{}), map[string]bool{}
	for coins := range oracle.Rows(trials / 5) {
		sum, best, exploit := oracle.Sum(coins), oracle.Best(coins), oracle.AgainstGreedy(coins)
		odd, even := oracle.Parity(coins)
		for _, answer := range []int64{
			best, oracle.Greedy(coins), odd, even, exploit, sum - best, 2*best - sum, 9999,
		} {
			r := c.send("ana", fmt.Sprintf("check %s answer:%d", typedRow(coins), answer))
			c.send("ana", r.button("What judges")).
				says(fmt.Sprintf("player 1's total: %d\n", best), fmt.Sprintf("the margin: %d\n", 2*best-sum),
					fmt.Sprintf("at least draws: %t\n", 2*best >= sum),
					fmt.Sprintf("against a greedy opponent: %d", 2*exploit-sum))
			r.saysOnlyIf(answer == best, "Right:")
			r.saysOnlyIf(answer != best && answer == 2*best-sum, "is the margin, which AtCoder")
			isWrong := answer != best && answer != 2*best-sum
			r.saysOnlyIf(isWrong, "Wrong:")
			isGreedy, isParity := answer == oracle.Greedy(coins), len(coins) > 1 && (answer == odd || answer == even)
			// On an odd row, parity is player 2's plan, and may be a best one.
			paritySlips := len(coins)%2 == 0 || even != sum-best
			for phrase, fits := range map[string]bool{
				"if both take the larger end. That first goes wrong at move": isGreedy,
				"is a parity sum":     isParity,
				"is player 2's total": answer == sum-best,
				"gainst best play":    isParity && paritySlips,
			} {
				r.saysOnlyIf(isWrong && fits, phrase)
				if r.has(phrase) {
					named[phrase] = true
				}
			}
		}
	}
	if len(named) != 4 {
		t.Errorf("of the four facts, only these were ever said: %v", named)
	}
}

func TestReviewTellsTheTruth(t *testing.T) {
	c, rng := newConversation(t, bot.Options{}), rand.New(rand.NewPCG(5, 6))
	for row := range oracle.Rows(trials) {
		var letters string
		var steps []step
		var totals [2]int64
		margins := []int64{2*oracle.Best(row) - oracle.Sum(row)}
		for i, coins := 0, row; len(coins) > 0; i++ {
			s := take(coins, rng.IntN(2) == 0)
			coins, letters, steps = s.rest, letters+s.end[:1], append(steps, s)
			totals[i%2] += s.coin
			margins = append(margins, margins[i]+s.cost*[]int64{-2, 2}[i%2])
		}
		r := c.send("ana", fmt.Sprintf("check %s moves:%s", typedRow(row), letters)).
			says(headline(totals[0], totals[1]) + " as played")
		every, changed, most := c.send("ana", r.button("Every move")), 0, int64(0)
		for i, s := range steps {
			got := every.numbers(fmt.Sprintf(`\n%d P\d +# [LR] +# +#\n`, i+1))
			if !slices.Equal(got, []int64{s.coin, s.cost, margins[i+1]}) {
				t.Fatalf("move %d is %+v in:\n%s", i+1, s, r.text())
			}
			if headline(margins[i], 0)[:8] != headline(margins[i+1], 0)[:8] {
				changed = i + 1
			}
			most = max(most, s.cost)
		}
		r.saysOnlyIf(most == 0, "Every move was a best move")
		r.saysOnlyIf(changed > 0, fmt.Sprintf("Move %d changed the result", changed))
		if most == 0 {
			continue
		}
		s := steps[r.numbers(`Move # c`)[0]-1]
		r.says(fmt.Sprintf("took %s (%d), which cost %d; %s (%d) was better.",
			s.end, s.coin, s.cost, s.otherEnd, s.other))
		punishment := take(s.rest, true)
		if !r.has("take " + punishment.end) {
			punishment = take(s.rest, false)
		}
		r.says(fmt.Sprintf("take %s (%d).", punishment.end, punishment.coin))
		if punishment.cost != 0 || changed == 0 && s.cost != most {
			t.Fatalf("the wrong move or reply is picked out in:\n%s", r.text())
		}
	}
}

func TestAnyoneCanSeeEveryMoveOfAPublicCheck(t *testing.T) {
	c := newConversation(t, bot.Options{})
	check := func(coins int) reply {
		return c.send(
			"ana",
			fmt.Sprintf("check %s moves:%s private:no", randomRow(coins, 99), strings.Repeat("L", coins)),
		)
	}
	c.send("ben", check(20).button("Every move")).says("20 P2")
	c.send("ben", check(40).button("Every move")).file("review.csv")
	check(300).file("review.csv")
}
