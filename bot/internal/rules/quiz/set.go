package quiz

import (
	"math/rand/v2"

	"github.com/coinbot/coinbot/bot/internal/advice"
	"github.com/coinbot/coinbot/bot/internal/id"
	"github.com/coinbot/coinbot/engine"
)

// The limits on a set. A quiz or a homework asks up to [MaxQuestions] of its questions.
const (
	MaxSetQuestions = 2000
	MaxSetCoins     = 20 // in a row
)

// A Set is a teacher's own questions. It is stored as JSON.
type Set struct {
	Name   string  `json:"name"`
	Author id.User `json:"author"`
	// Class is the one whose staff share the set, if any.
	Class     id.Class   `db:"class" json:"-"`
	Questions []Question `           json:"questions"`
}

// A SetHeading is what a list shows of a set.
type SetHeading struct {
	Name      string  `db:"title"`
	Author    id.User `db:"author"`
	Questions int     `db:"questions"`
}

// Pose deals the choices of a question whose row and kind a teacher chose. The
// error says why it cannot be asked.
func (q Question) Pose(rng *rand.Rand) (Question, error) {
	switch n := q.Row.Len(); {
	case n < 2:
		return Question{}, advice.Error("A question needs at least 2 coins.")
	case q.Kind == ParityTotal && n%2 == 1:
		return Question{}, advice.Errorf("Parity guarantees player 1 nothing on %d coins. Use an even row.", n)
	case q.Kind == Cell && (q.From < 1 || q.From > q.To || q.To > n):
		return Question{}, advice.Errorf("This row has no cell %d,%d. Use I,J with 1 ≤ I ≤ J ≤ %d.", q.From, q.To, n)
	case q.Kind == Fill && (n < minFillCoins || n > maxFillCoins):
		return Question{}, advice.Errorf("The kind fill needs %d or %d coins, not %d.", minFillCoins, maxFillCoins, n)
	case q.Kind == GreedyFails && !greedyFails(q.Row):
		return Question{}, advice.Error("The kind fails needs a row that player 1 can win but loses by greedy play, " +
			"such as 5 10 25 10.")
	}
	q = q.withChoices(rng, rng.IntN(numericChoices))
	if len(q.Choices) < 2 && !q.Kind.IsTyped() {
		return Question{}, advice.Error("Every method gives the same answer on this row, " +
			"so there is nothing to choose from. Use another row.")
	}
	return q, nil
}

// WhyTrivial says why a question on a row teaches nothing, or returns "".
func (q Question) WhyTrivial() string {
	row := q.Subject()
	solution := engine.Solve(row)
	_, greedy := engine.Play(row, engine.Greedy, engine.Greedy)
	odd, even := row.ParitySums()
	switch {
	case q.Kind == FirstMove && len(solution.BestMoves) == 2:
		return "both ends are best, so every answer is right"
	case q.Kind != Fill && greedy == solution.Totals && max(odd, even) == greedy.First:
		return "greedy, parity and perfect play all give the same total"
	}
	return ""
}
