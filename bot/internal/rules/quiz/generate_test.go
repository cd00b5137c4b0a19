package quiz

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/coinbot/coinbot/bot/internal/oracle"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// generated returns 15,000 questions: 500 of each kind about a row at each level, of which
// one in five is as homework has them.
var generated = sync.OnceValue(func() (questions []Question) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, level := range Levels {
		for i := range 500 {
			questions = append(questions, Dealer{Rand: rng, Level: level, Varied: i%5 == 0}.Questions(Mixed.Kinds())...)
		}
	}
	return questions
})

// isRight judges a choice by plain search.
func isRight(q Question, c Choice) bool {
	coins := q.Row.Coins()
	switch q.Kind {
	case Winner:
		return c.Value == int64(cmp.Compare(2*oracle.Best(coins), oracle.Sum(coins)))
	case FirstMove:
		left, right := oracle.Ends(coins)
		return []int64{engine.Left: left, engine.Right: right}[c.Value] == max(left, right)
	case GreedyTotal:
		return c.Value == oracle.Greedy(coins)
	case ParityTotal:
		odd, even := oracle.Parity(coins)
		return len(coins)%2 == 0 && c.Value == max(odd, even)
	case WrongCell:
		var i, j int
		_, _ = fmt.Sscanf(c.Text, "best(%d,%d)", &i, &j)
		return i == q.From && j == q.To && q.Misprint != oracle.Best(coins[i-1:j])
	case TableMove:
		left, right := oracle.Ends(coins)
		return left > right && c.Text == fmt.Sprint("left, for ", left) ||
			right > left && c.Text == fmt.Sprint("right, for ", right)
	case Cell, NextCell:
		return c.Value == oracle.Best(coins[q.From-1:q.To])
	case GreedyFails:
		return 2*oracle.Greedy(c.Row.Coins()) < c.Row.Sum()
	default:
		return c.Value == oracle.Best(coins)
	}
}

func checkKey(t *testing.T, q Question) {
	t.Helper()
	if q.Kind == Fill {
		if right := carryOn(q.Row, lesson.Cell{}, 0); q.Choices[0].Entry() != right || q.Judge("9").Share() > 0 {
			t.Fatalf("the key of %+v is not %s", q, right)
		}
		return
	}
	seen := map[string]bool{}
	for _, c := range q.Choices {
		shown := fmt.Sprint(c.Value)
		if q.Kind == GreedyFails {
			shown = c.Row.String()
		} else if c.Text != "" {
			shown = c.Text
		}
		if seen[shown] || c.Right != isRight(q, c) || q.Judge(c.Entry()).Right != c.Right {
			t.Fatalf("choice %+v of %+v", c, q)
		}
		seen[shown] = true
		if q.Kind.Numeric() && c.Mistake != "" {
			if values, _ := c.Mistake.Values(q.Subject()); !slices.Contains(values, c.Value) {
				t.Fatalf("no mistake gives %+v in %+v", c, q)
			}
		}
	}
	if !slices.ContainsFunc(q.Choices, func(c Choice) bool { return c.Right }) || q.Judge("999999999").Right {
		t.Fatalf("the key of %+v", q)
	}
}

func TestEveryKeyIsRight(t *testing.T) {
	if testing.Short() {
		t.Skip("a long sweep")
	}
	for _, q := range generated() {
		checkKey(t, q)
		if len(q.Choices) != q.Kind.choices() || q.Subject().Len() > 10 {
			t.Fatalf("the shape of %+v", q)
		}
	}
}

// TestBlindPoliciesDoNoBetterThanChance prints its figures with -v.
func TestBlindPoliciesDoNoBetterThanChance(t *testing.T) {
	always := func(Question) bool { return true }
	of := func(k Kind) func(Question) bool { return func(q Question) bool { return q.Kind == k } }
	numeric := func(q Question) bool { return q.Kind.Numeric() }
	largerEnd := func(q Question) int { return int(engine.Greedy(engine.Start(q.Row))) }
	nth := func(n int) func(Question) int { return func(Question) int { return n } }
	for _, policy := range []struct {
		name    string
		applies func(Question) bool
		pick    func(Question) int
	}{
		{"the first option", always, nth(0)},
		{"the middle option", always, func(q Question) int { return len(q.Choices) / 2 }},
		{"the last option", always, func(q Question) int { return len(q.Choices) - 1 }},
		// Numbers are offered in rising order.
		{"the smallest number", numeric, nth(0)},
		{"the second number", numeric, nth(1)},
		{"the third number", numeric, nth(2)},
		{"the largest number", numeric, nth(3)},
		{"left", of(FirstMove), nth(0)},
		{"the larger end", of(FirstMove), largerEnd},
		{"the smaller end", of(FirstMove), func(q Question) int { return 1 - largerEnd(q) }},
		{"player 1", of(Winner), nth(0)},
		{"a draw", of(Winner), nth(2)},
	} {
		var asked, right, chance float64
		for _, q := range generated() {
			if policy.applies(q) {
				asked, chance = asked+1, chance+1/float64(len(q.Choices))
				if q.Choices[policy.pick(q)].Right {
					right++
				}
			}
		}
		t.Logf("%-20s %4.1f%%, against %4.1f%% by chance, on %5.0f questions",
			policy.name, 100*right/asked, 100*chance/asked, asked)
		if (right-chance)/asked > 0.04 {
			t.Errorf("always choosing %s pays", policy.name)
		}
	}
}

func TestAPlanSpreadsItsTopicsKindsEvenly(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for topic, kinds := range map[Topic]int{Greedy: 3, Parity: 2, DP: 5, Concepts: 7, Mixed: 10} {
		counts := map[Kind]int{}
		for _, kind := range Plan(rng, topic, 210) {
			counts[kind]++
		}
		for kind, count := range counts {
			if !topic.covers(kind) || count != 210/kinds {
				t.Errorf("%s has %v", topic, counts)
			}
		}
	}
}

func TestPracticeReturnsToAMistakeUntilItIsMended(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	miss := Miss{BestTotal, lesson.Greedy}
	tempting := func(misses ...Miss) (count int) {
		p := Practice{Topic: Mixed, Level: Medium, Misses: misses}
		for range 300 {
			p.Ask(rng, time.Time{})
			if miss.tempts(p.Question) {
				count++
			}
		}
		return count
	}
	if usual, after := tempting(), tempting(miss); after < 120 || after < 3*usual {
		t.Errorf("%d of 300 questions tempt the mistake after it was made, and %d otherwise", after, usual)
	}

	p := Practice{Topic: DP, Level: Easy, Streak: 2, Best: 2}
	for !miss.tempts(p.Question) {
		p.Ask(rng, time.Time{})
	}
	p.Answer(Choice{Mistake: lesson.Greedy})
	if !slices.Equal(p.Misses, []Miss{miss}) || p.Streak != 0 {
		t.Errorf("after a wrong answer: %+v", p)
	}
	p.Answer(Choice{Right: true})
	if len(p.Misses) > 0 || p.Streak != 1 || p.Best != 2 {
		t.Errorf("after a right answer: %+v", p)
	}
}
