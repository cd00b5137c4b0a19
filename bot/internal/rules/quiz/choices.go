package quiz

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

const (
	numericChoices = 4
	rowChoices     = 3
)

// reasoning returns how a numeric kind is answered rightly, and the ways of
// answering it wrongly, the most telling first.
func (k Kind) reasoning() (right lesson.Mistake, wrong []lesson.Mistake) {
	switch k {
	case GreedyTotal:
		return lesson.Greedy, []lesson.Mistake{
			lesson.Perfect, lesson.GreedyOther, lesson.Parity, lesson.SmallerParity, lesson.GreedyOpponent,
			lesson.LargestCoins,
			lesson.OtherTotal, lesson.GreedyMargin, lesson.Margin, lesson.WholeRow,
		}
	case ParityTotal:
		return lesson.Parity, []lesson.Mistake{
			lesson.Perfect, lesson.SmallerParity, lesson.Greedy, lesson.GreedyOpponent, lesson.LargestCoins,
			lesson.HelpfulOpponent,
			lesson.OtherTotal, lesson.ParityGap, lesson.WholeRow,
		}
	default:
		return lesson.Perfect, lesson.AboutBestTotal
	}
}

// key returns the answer to a numeric question.
func (q Question) key() int64 {
	right, _ := q.Kind.reasoning()
	values, _ := right.Values(q.Subject()) // each takes linear time, so none fails
	return values[0]
}

// distractors returns the distinct wrong numbers that real mistakes give.
func (q Question) distractors() []Choice {
	if !q.Kind.Numeric() || !q.OnRow() {
		return nil
	}
	_, mistakes := q.Kind.reasoning()
	seen := []int64{q.key()}
	var choices []Choice
	for _, m := range mistakes {
		values, _ := m.Values(q.Subject()) // a question's row is short
		// Among positive totals a negative one would fool nobody.
		i := slices.IndexFunc(values, func(v int64) bool { return v > 0 || seen[0] <= 0 })
		if i >= 0 && !slices.Contains(seen, values[i]) {
			seen = append(seen, values[i])
			choices = append(choices, Choice{Value: values[i], Mistake: m})
		}
	}
	return choices
}

// withChoices fills in the choices. For a numeric kind it puts the key as near
// to rank, counted from the smallest, as the row's distractors allow.
func (q Question) withChoices(rng *rand.Rand, rank int) Question {
	switch q.Kind {
	case Fill:
		q.Choices = []Choice{filledTable(q.Row)}
	case Winner:
		q.Choices = winnerChoices(q.Row)
	case FirstMove:
		q.Choices = moveChoices(q.Row)
	case GreedyFails:
		q.Choices = orderChoices(rng, q.Row)
	case WrongCell:
		q = q.withMisprint(rng, rank)
	case TableMove:
		q.Choices = q.tableMoveChoices(rng, rank)
	default:
		// Nobody who has read the rules picks the sum of all the coins.
		distractors := q.distractors()
		if n := len(distractors); n > 1 && distractors[n-1].Mistake == lesson.WholeRow {
			distractors = distractors[:n-1]
		}
		q.Choices = numberChoices(q.key(), distractors, rank)
	}
	return q
}

// offersGreedy reports false if greedy's total is a wrong answer that the choices lack.
func (q Question) offersGreedy() bool {
	greedy, isWrong := q.greedyChoice()
	return !isWrong || slices.ContainsFunc(q.Choices, func(c Choice) bool {
		return c.Mistake == lesson.Greedy || c.Text == "" && c.Value == greedy.Value
	})
}

// greedyChoice reports false unless the question asks for a total, and that is not greedy's.
func (q Question) greedyChoice() (_ Choice, isWrong bool) {
	asked := q.totalsAsked()
	if !asked.Kind.Numeric() || !q.OnRow() {
		return Choice{}, false
	}
	values, _ := lesson.Greedy.Values(q.Subject()) // it takes linear time, and so does not fail
	return Choice{Value: values[0], Mistake: lesson.Greedy}, values[0] != asked.key()
}

// WithGreedyOffered returns a question of a set as it is asked where no marks are at stake. Greedy's total
// takes the place of the wrong choice that is furthest from it.
func (q Question) WithGreedyOffered() Question {
	if q.offersGreedy() {
		return q
	}
	greedy, _ := q.greedyChoice()
	distance := func(c Choice) int64 { return max(c.Value-greedy.Value, greedy.Value-c.Value) }
	wrong := slices.DeleteFunc(slices.Clone(q.Choices), func(c Choice) bool { return c.Right })
	slices.SortStableFunc(wrong, func(a, b Choice) int { return cmp.Compare(distance(a), distance(b)) })
	nearest := wrong[:min(len(wrong), numericChoices-2)]
	q.Choices = slices.Concat(nearest, []Choice{greedy, {Value: q.key(), Right: true}})
	slices.SortFunc(q.Choices, func(a, b Choice) int { return cmp.Compare(a.Value, b.Value) })
	return q
}

func numberChoices(key int64, distractors []Choice, rank int) []Choice {
	var below, above []Choice
	for _, c := range distractors {
		if c.Value < key {
			below = append(below, c)
		} else {
			above = append(above, c)
		}
	}
	const wrong = numericChoices - 1
	below = below[:min(len(below), max(rank, wrong-len(above)))]
	above = above[:min(len(above), wrong-len(below))]
	choices := slices.Concat(below, above, []Choice{{Value: key, Right: true}})
	slices.SortFunc(choices, func(a, b Choice) int { return cmp.Compare(a.Value, b.Value) })
	return choices
}

func winnerChoices(row engine.Row) []Choice {
	best := engine.BestTotals(row).Verdict()
	_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	odd, even := row.ParitySums()
	byParity := engine.Totals{First: max(odd, even), Second: min(odd, even)}
	if row.Len()%2 == 1 {
		byParity = engine.Totals{First: odd, Second: even}
	}

	var choices []Choice
	for _, v := range []engine.Verdict{engine.FirstWins, engine.SecondWins, engine.Draw} {
		c := Choice{Value: int64(v)}
		switch v {
		case best:
			c.Right = true
		case greedy.Verdict():
			c.Mistake = lesson.Greedy
		case byParity.Verdict():
			c.Mistake = lesson.Parity
		case engine.FirstWins:
			c.Mistake = lesson.FirstMoverWins
		default:
		}
		choices = append(choices, c)
	}
	return choices
}

func moveChoices(row engine.Row) []Choice {
	start, best := engine.Start(row), engine.Solve(row).BestMoves
	var choices []Choice
	for _, end := range []engine.End{engine.Left, engine.Right} {
		c := Choice{Value: int64(end), Right: slices.Contains(best, end)}
		if !c.Right && start.Peek(end).Coin > start.Peek(end.Other()).Coin {
			c.Mistake = lesson.LargerEnd
		}
		choices = append(choices, c)
	}
	return choices
}

// greedyFails reports whether player 1 can win, yet loses when both are greedy.
func greedyFails(row engine.Row) bool {
	_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	return greedy.Verdict() == engine.SecondWins && engine.BestTotals(row).Verdict() == engine.FirstWins
}

// orderChoices hides row among other orders of the same coins on which greedy
// wins, so that no row stands out by its sum or its largest coin.
func orderChoices(rng *rand.Rand, row engine.Row) []Choice {
	const maxShuffles = 200
	choices := []Choice{{Row: row, Right: true}}
	coins := row.Coins()
	for tries := 0; tries < maxShuffles && len(choices) < rowChoices; tries++ {
		shuffle(rng, coins)
		other, _ := engine.NewRow(coins...) // the coins of a row are a row in any order
		_, greedy := engine.Play(other, engine.Greedy, engine.Greedy)
		repeats := func(c Choice) bool { return FingerprintOf(c.Row) == FingerprintOf(other) }
		if greedy.Verdict() == engine.FirstWins && !slices.ContainsFunc(choices, repeats) {
			choices = append(choices, Choice{Row: other})
		}
	}
	shuffle(rng, choices)
	for i := range choices {
		choices[i].Value = int64(i)
	}
	return choices
}

func shuffle[T any](rng *rand.Rand, items []T) {
	rng.Shuffle(len(items), func(i, j int) { items[i], items[j] = items[j], items[i] })
}
