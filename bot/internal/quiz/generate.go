package quiz

import (
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/engine"
)

// A Level says how much arithmetic a question takes.
type Level string

// The levels.
const (
	Easy   Level = "easy"
	Medium Level = "medium"
	Hard   Level = "hard"
)

// Levels lists every level, easiest first.
var Levels = []Level{Easy, Medium, Hard}

// A Dealer makes questions.
type Dealer struct {
	Rand  *rand.Rand
	Level Level
	// Varied draws on larger coins, so that thousands of students with no
	// clock running can each have rows of their own.
	Varied bool
}

// Plan returns count kinds of the topic, in random order and evenly spread.
func Plan(rng *rand.Rand, topic Topic, count int) []Kind {
	kinds := slices.DeleteFunc(slices.Clone(Kinds), func(k Kind) bool { return !topic.Covers(k) })
	var plan []Kind
	for len(plan) < count {
		shuffle(rng, kinds)
		plan = append(plan, kinds...)
	}
	return plan[:count]
}

// Questions returns a question for each kind of plan, on different rows.
func (d Dealer) Questions(plan []Kind) []Question {
	const maxRedraws = 20
	questions := make([]Question, len(plan))
	used := map[string]bool{}
	for i, kind := range plan {
		for range maxRedraws {
			if questions[i] = d.Question(kind); !used[Fingerprint(questions[i].Row)] {
				break
			}
		}
		used[Fingerprint(questions[i].Row)] = true
	}
	return questions
}

// Question makes one question. It draws where the key is to be first, and
// then looks for a row to fit, so that guessing blindly gains nothing.
func (d Dealer) Question(kind Kind) Question {
	const maxSearches = 20 // each is of 2,000 rows, and the first nearly always succeeds
	rank, trap := d.Rand.IntN(kind.choices()), d.Rand.IntN(2) == 0
	size, highest := d.shape(kind, rank)
	if kind.Topic() == DP {
		// Still half of the time, but where parity misses on four coins, too few
		// mistakes give more than the key for that to be the smallest choice.
		trap = rank > 0 && d.Rand.IntN(3) > 0
	}
	blank := Question{Kind: kind}
	if kind == Cell {
		blank.From = 1 + d.Rand.IntN(3)
		blank.To, size = blank.From+size-1, size+2
	}

	var q Question
	fits := func(row engine.Row) bool {
		q = blank
		q.Row = row
		if !q.worthAsking(trap) {
			return false
		}
		q = q.withChoices(d.Rand, rank)
		return len(q.Choices) == kind.choices() && q.Choices[rank].Right
	}
	for range maxSearches {
		if _, found := engine.Deal(d.Rand, size, highest, fits); found {
			return q
		}
	}
	return q.withChoices(d.Rand, rank) // a duller question, but rightly keyed
}

func (k Kind) choices() int {
	switch k {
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
	if d.Varied {
		highest = [...]int64{30, 50, 60}[level]
	}
	switch kind {
	case GreedyTotal, ParityTotal: // only adding up
		return [...]int{4, 6, 8}[level], highest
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
func (q Question) worthAsking(trap bool) bool {
	row := q.Subject()
	best := engine.BestTotals(row)
	_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	odd, even := row.ParitySums()
	switch q.Kind {
	case FirstMove:
		moves := engine.Solve(row).BestMoves
		return len(moves) == 1 && row.At(0) != row.At(row.Len()-1) &&
			trap == (moves[0] != engine.Greedy(engine.Start(row)))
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
	// Neither short cut should get the answer. On four coins one of them always
	// does, so there it is each as often as the other.
	greedyMisses, parityMisses := greedy != best, max(odd, even) != best.First
	if row.Len() == 4 {
		return trap && parityMisses || !trap && greedyMisses
	}
	return greedyMisses && parityMisses
}
