package quiz

import (
	"math/rand/v2"
	"slices"

	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// In marked work above the easy level, the numbers on offer lie so close together that no estimate can single the key
// out.

const (
	// maxClearance bounds how far the key is kept from the cheap estimates. Left to
	// chance, those would be out by just 1 or 2 so often that allowing for that would pay.
	maxClearance = 16
	// highestForClose is large enough that an estimate is usually out by far more than the choices' range.
	highestForClose = 99
)

// cheapMistakes give numbers that anyone can work out in a moment.
var cheapMistakes = []lesson.Mistake{
	lesson.Greedy, lesson.GreedyOther, lesson.Parity, lesson.SmallerParity, lesson.OtherTotal, lesson.LargestCoins,
}

// hasCloseChoices reports whether the kind's numbers are to lie close to the key. In homework most are typed instead.
func (d Dealer) hasCloseChoices(kind Kind) bool {
	offersNumbers := kind.Numeric() && !d.Varied
	return d.Level != Easy && !d.Unmarked && (kind == TableMove || offersNumbers)
}

// withCloseChoices puts the key at rank. A [TableMove] shuffles its totals, of which the key has totalsRank.
func (q Question) withCloseChoices(rng *rand.Rand, rank, totalsRank int) Question {
	if q.Kind == TableMove {
		q.Choices = q.pairWithEnds(rng, q.closeChoices(totalsRank), rank)
	} else {
		q.Choices = q.closeChoices(rank)
	}
	return q
}

// closeChoices returns consecutive numbers with the key at rank. Each that a real mistake gives is marked with that.
func (q Question) closeChoices(rank int) []Choice {
	first := q.key() - int64(rank)
	if first < 1 {
		return nil
	}
	choices := make([]Choice, numericChoices)
	for i := range choices {
		choices[i] = Choice{Value: first + int64(i), Right: i == rank}
	}
	for _, wrong := range q.totalsAsked().distractors() {
		if i := wrong.Value - first; 0 <= i && i < numericChoices {
			choices[i] = wrong
		}
	}
	return choices
}

// isClearOfEstimates reports whether the key is at least some way from the number of each cheap mistake.
func (q Question) isClearOfEstimates(least int64) bool {
	if least == 0 {
		return true
	}
	key := q.key()
	asked, _ := q.Kind.reasoning()
	for _, m := range cheapMistakes {
		values, _ := m.Values(q.Subject()) // each takes linear time, so none fails
		if m != asked && max(values[0]-key, key-values[0]) < least {
			return false
		}
	}
	return true
}

// withMistakesNearer changes coins one at a time, to bring the numbers of real mistakes close to
// the key. It does not know the key's rank, so the row says nothing of that. Homework is spared the time.
func (d Dealer) withMistakesNearer(q Question, suits func(Question) bool) Question {
	const changes = 150
	least := q.distanceToMistakes()
	for step := 0; step < changes && !d.Varied; step++ {
		coins, changed := q.Row.Coins(), q
		coins[d.Rand.IntN(len(coins))] = 1 + d.Rand.Int64N(highestForClose)
		changed.Row, _ = engine.NewRow(coins...) // the coins are small
		if distance := changed.distanceToMistakes(); distance < least && suits(changed) {
			q, least = changed, distance
		}
	}
	return q
}

// distanceToMistakes adds up how far the nearest mistake that is not cheap lies below the key, and above it.
func (q Question) distanceToMistakes() int64 {
	const far = 50
	key, below, above := q.key(), int64(far), int64(far)
	for _, m := range q.totalsAsked().distractors() {
		switch {
		case slices.Contains(cheapMistakes, m.Mistake):
		case m.Value < key:
			below = min(below, key-m.Value)
		default:
			above = min(above, m.Value-key)
		}
	}
	return below + above
}

// totalsAsked returns the numeric question that q's numbers answer.
func (q Question) totalsAsked() Question {
	if q.Kind == TableMove {
		q.Kind = BestTotal
	}
	return q
}
