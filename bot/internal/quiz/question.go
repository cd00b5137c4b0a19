// Package quiz holds the rules of quizzes: making questions, reading a
// teacher's own, running a live quiz, scoring it, and private practice.
package quiz

import (
	"slices"

	"github.com/coinbot/coinbot/bot/internal/lesson"
	"github.com/coinbot/coinbot/engine"
)

// MaxQuestions is the most questions in a quiz, a set or a homework.
const MaxQuestions = 50

// A Kind says what a question asks.
type Kind string

// The kinds, named as teachers write them in a set.
const (
	Winner      Kind = "winner" // who wins with perfect play
	FirstMove   Kind = "move"   // the best first move
	BestTotal   Kind = "total"  // player 1's best total
	GreedyTotal Kind = "greedy" // player 1's total when both are greedy
	ParityTotal Kind = "parity" // what parity guarantees on an even row
	Cell        Kind = "cell"   // one cell of the table
	GreedyFails Kind = "fails"  // on which of some rows greedy loses a won game
)

// Kinds lists every kind.
var Kinds = []Kind{Winner, FirstMove, BestTotal, GreedyTotal, ParityTotal, Cell, GreedyFails}

// Numeric reports whether the answer is a sum of coins.
func (k Kind) Numeric() bool { return k != Winner && k != FirstMove && k != GreedyFails }

// A Topic groups the kinds that teach one strategy.
type Topic string

// The topics.
const (
	Greedy Topic = "greedy"
	Parity Topic = "parity"
	DP     Topic = "dp"
	Mixed  Topic = "mixed"
)

// Topics lists every topic.
var Topics = []Topic{Greedy, Parity, DP, Mixed}

// Topic returns the topic that the kind belongs to.
func (k Kind) Topic() Topic {
	switch k {
	case FirstMove, GreedyTotal, GreedyFails:
		return Greedy
	case Winner, ParityTotal:
		return Parity
	default:
		return DP
	}
}

// Covers reports whether questions of the kind are asked under the topic.
func (t Topic) Covers(k Kind) bool { return t == Mixed || t == k.Topic() }

// A Question is stored as JSON with its key, and so must never be sent as it is.
type Question struct {
	Kind Kind `json:"kind"`
	// Row is what is asked about; for GreedyFails, the right choice's row.
	Row engine.Row `json:"row"`
	// From and To are a Cell's first and last coin, counted from 1.
	From    int      `json:"from,omitempty"`
	To      int      `json:"to,omitempty"`
	Prompt  string   `json:"prompt,omitempty"` // the teacher's own words
	Choices []Choice `json:"choices"`
}

// A Choice is an answer on offer.
type Choice struct {
	// Value is a sum of coins, an engine.Verdict or an engine.End; for
	// GreedyFails, the choice's own index. It is distinct within a question.
	Value   int64          `json:"value"`
	Row     engine.Row     `json:"row,omitzero"` // for GreedyFails
	Right   bool           `json:"right,omitempty"`
	Mistake lesson.Mistake `json:"mistake,omitempty"` // that leads here, if one is known
}

// Subject returns the coins that decide the answer: the row, or a cell's part of it.
func (q Question) Subject() engine.Row {
	if q.Kind == Cell {
		return q.Row.Slice(q.From-1, q.To)
	}
	return q.Row
}

// Rows returns every row whose solution would give the answer away.
func (q Question) Rows() []engine.Row {
	switch q.Kind {
	case Cell:
		return []engine.Row{q.Row, q.Subject()}
	case GreedyFails:
		rows := make([]engine.Row, len(q.Choices))
		for i, c := range q.Choices {
			rows[i] = c.Row
		}
		return rows
	default:
		return []engine.Row{q.Row}
	}
}

// Judge returns the choice that a value amounts to. A typed number need not
// be one of those on offer, and may still be a known mistake.
func (q Question) Judge(value int64) Choice {
	matches := func(c Choice) bool { return c.Value == value }
	choices := q.Choices
	if !slices.ContainsFunc(choices, matches) {
		choices = q.distractors()
	}
	if i := slices.IndexFunc(choices, matches); i >= 0 {
		return choices[i]
	}
	return Choice{Value: value}
}
