package quiz

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// A Level says how much work a question takes, and which shortcuts it rules out.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels lists every level, easiest first.
var Levels = []Level{Easy, Medium, Hard}

// maxTableCoins is the longest row whose table fits a phone.
const maxTableCoins = 8

// A Dealer makes questions.
type Dealer struct {
	Rand  *rand.Rand
	Level Level
	// Varied draws on larger coins, so that thousands of students with no
	// clock running can each have rows of their own.
	Varied bool
	// Unmarked offers greedy's total and other real mistakes as the choices. An estimate can then often pick out
	// the key, so it is not for work that counts.
	Unmarked bool
}

// Plan returns count kinds of the topic, in random order and evenly spread.
func Plan(rng *rand.Rand, topic Topic, count int) []Kind {
	kinds := topic.Kinds()
	var plan []Kind
	for len(plan) < count {
		shuffle(rng, kinds)
		plan = append(plan, kinds...)
	}
	return plan[:count]
}

// HomeworkPlan is [Plan] for homework with no topic. No answer to it is a pick among choices, and at [Hard]
// no shortcut gives any. Every fifth question is a table, whose short cells are easy.
func HomeworkPlan(rng *rand.Rand, count int) []Kind {
	kinds := []Kind{BestTotal, Counter, NextCell, Cell, Fill}
	plan := slices.Repeat(kinds, count/len(kinds)+1)[:count]
	shuffle(rng, plan)
	return plan
}

// Slots returns a slot for each kind of plan.
func Slots(plan []Kind) (slots []Question) {
	for _, kind := range plan {
		slots = append(slots, Question{Kind: kind})
	}
	return slots
}

// Questions returns a question for each kind of plan, on different rows.
func (d Dealer) Questions(plan []Kind) []Question { return d.FillAll(Slots(plan)) }

// FillAll returns a copy of questions in which the slots are filled, on different rows.
func (d Dealer) FillAll(questions []Question) []Question {
	const maxRedraws = 20
	filled := slices.Clone(questions)
	used := map[string]bool{}
	for i, slot := range questions {
		if !slot.IsSlot() {
			continue
		}
		for range maxRedraws {
			filled[i] = d.Fill(slot)
			if !used[filled[i].identity()] {
				break
			}
		}
		used[filled[i].identity()] = true
	}
	return filled
}

func (q Question) identity() string { return fmt.Sprint(q.Row, q.Prompt, q.Demand) }

// Fill deals a question for a slot. It keeps the points, the time and the words that the slot's author gave.
func (d Dealer) Fill(slot Question) Question {
	q := d.Question(slot.Kind)
	q.Points, q.Time = slot.Points, slot.Time
	q.Prompt = strings.TrimSpace(slot.Prompt + "\n" + q.Prompt)
	q.Explanation = strings.TrimSpace(q.Explanation + "\n" + slot.Explanation)
	return q
}

// Question makes one question. It draws where the key is to be first, and
// then looks for a row to fit, so that the key is in each place equally often.
func (d Dealer) Question(kind Kind) Question {
	if kind.Topic() == Concepts {
		return d.concept(kind)
	} else if kind == Counter {
		return d.counter()
	}
	rank, trap := d.Rand.IntN(kind.choices()), d.Rand.IntN(2) == 0
	size, highest := d.shape(kind, rank)
	if kind.Topic() == DP {
		// Still half of the time, but where parity misses on four coins, too few
		// mistakes give more than the key for that to be the smallest choice.
		trap = rank > 0 && d.Rand.IntN(3) > 0
	}
	blank := Question{Kind: kind}
	if kind == Cell || kind == NextCell {
		spare := min(2, maxTableCoins-size)
		blank.From = 1 + d.Rand.IntN(spare+1)
		blank.To, size = blank.From+size-1, size+spare
	}

	var q Question
	var clearance int64
	var totalsRank int
	if d.hasCloseChoices(kind) {
		clearance, totalsRank = d.Rand.Int64N(maxClearance), d.Rand.IntN(numericChoices)
	}
	fits := func(row engine.Row) bool {
		q = blank
		q.Row = row
		suits := func(q Question) bool { return q.isClearOfEstimates(clearance) && q.worthAsking(d.Level, trap) }
		switch {
		case !suits(q):
			return false
		case d.hasCloseChoices(kind):
			q = d.withMistakesNearer(q, suits).withCloseChoices(d.Rand, rank, totalsRank)
		default:
			q = q.withChoices(d.Rand, rank)
		}
		isKeyInPlace := len(q.Choices) == kind.choices() && q.Choices[rank].Right
		return isKeyInPlace && (!d.Unmarked || q.offersGreedy())
	}
	const maxSearches = 20 // each is of 2,000 rows
	for range maxSearches {
		if _, found := engine.Deal(d.Rand, size, highest, fits); found {
			return q
		}
	}
	return d.Question(kind) // the key cannot be in that place
}

func (k Kind) choices() int {
	switch k {
	case Fill:
		return 1
	case FirstMove:
		return 2
	case Winner:
		return 3
	case GreedyFails:
		return rowChoices
	default:
		return numericChoices
	}
}

// shape returns the number of coins to work on, and the highest of them.
func (d Dealer) shape(kind Kind, rank int) (size int, highest int64) {
	level := slices.Index(Levels, d.Level)
	highest = [...]int64{9, 20, 25}[level]
	if d.hasCloseChoices(kind) {
		highest = highestForClose
	} else if d.Varied {
		highest = [...]int64{30, 50, 60}[level]
	}
	switch kind {
	case BestTotal, Cell, NextCell, TableMove: // the fewest that can rule out the level's shortcuts with ease
		return [...]int{4, 5, 7}[level], highest
	case Fill:
		return [...]int{minFillCoins, minFillCoins, maxFillCoins}[level], highest
	case WrongCell:
		return [...]int{5, 7, maxTableCoins}[level], highest
	case GreedyTotal: // only adding up
		return [...]int{4, 6, 8}[level], highest
	case ParityTotal: // on four coins, too few mistakes give more than the key
		return [...]int{6, 8, 10}[level], highest
	case Winner:
		// Player 2 can win only an odd row, so most rows must be odd, or
		// their length would give the answer away.
		const secondWins = 1
		if rank == secondWins || d.Rand.IntN(4) > 0 {
			return [...]int{3, 5, 5}[level], highest
		}
	default:
	}
	return [...]int{4, 4, 6}[level], highest
}

// worthAsking reports whether the row has the lesson of the question's kind.
// With trap, the lesson must be that the obvious answer is wrong.
func (q Question) worthAsking(level Level, trap bool) bool {
	row := q.Subject()
	switch {
	case q.Kind == WrongCell:
		return true
	case q.Kind == Fill && level != Hard:
		return lesson.BeatsSums(row)
	case q.Kind == Fill, q.Kind.Topic() == DP && level != Easy:
		return lesson.BeatsSums(row) && (level == Medium || lesson.BeatsShortcuts(row, engine.First))
	}
	best := engine.BestTotals(row)
	_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	odd, even := row.ParitySums()
	switch q.Kind {
	case FirstMove:
		moves := engine.Solve(row).BestMoves
		isClear := len(moves) == 1 && row.At(0) != row.At(row.Len()-1)
		return isClear && trap == (moves[0] != engine.Greedy(engine.Start(row)))
	case GreedyFails:
		return greedyFails(row)
	case Winner:
		return row.Len() > 3 || row.At(0) != row.At(2)
	case ParityTotal:
		return odd != even && (max(odd, even) != best.First || max(odd, even) != greedy.First)
	case GreedyTotal:
		return greedy != best || max(odd, even) != best.First
	default:
	}
	// On four coins greedy or parity always gets the answer, so let it be each as often as the other.
	return trap && max(odd, even) != best.First || !trap && greedy != best
}
