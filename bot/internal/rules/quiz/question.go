// Package quiz holds the rules of quizzes: making questions, reading a
// teacher's own, running a live quiz, scoring it, and private practice.
package quiz

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/coinbot/coinbot/bot/internal/rules/diagnosis"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/engine"
)

// MaxQuestions is the most questions in a quiz or a homework.
const MaxQuestions = 50

// A Kind says what a question asks.
type Kind string

// The kinds about a row, named as teachers write them in a set.
const (
	Winner      Kind = "winner" // who wins with perfect play
	FirstMove   Kind = "move"   // the best first move
	BestTotal   Kind = "total"  // player 1's best total
	GreedyTotal Kind = "greedy" // player 1's total when both are greedy
	ParityTotal Kind = "parity" // what parity guarantees on an even row
	Cell        Kind = "cell"   // one cell of the table
	GreedyFails Kind = "fails"  // on which of some rows greedy loses a won game
)

// The kinds that are only dealt, and ask for working from a table.
const (
	NextCell  Kind = "next cell"  // the next cell of a table that is part filled
	WrongCell Kind = "wrong cell" // which cell of a table is wrong
	TableMove Kind = "table move" // which move a table says to make, and what it gets
)

// The kinds whose answer is text, and may earn part of the points.
const (
	Fill    Kind = "fill"    // a row's whole table
	Counter Kind = "counter" // a row on which a method falls short
	Program Kind = "program" // what a program prints; only a programming assignment asks it
)

// Vote is the kind that asks a channel for its move. It has no key.
const Vote Kind = "vote"

// The kinds of question that a teacher writes in full.
const (
	OwnChoice Kind = "choice" // any of its right choices earns the point
	OwnNumber Kind = "number" // typed even in a live quiz
)

// Kinds lists those that a set can ask of a row.
var Kinds = []Kind{Winner, FirstMove, BestTotal, GreedyTotal, ParityTotal, Cell, GreedyFails, Fill}

// Numeric reports whether the answer is a number, which homework has typed.
func (k Kind) Numeric() bool {
	return slices.Contains([]Kind{BestTotal, GreedyTotal, ParityTotal, Cell, NextCell, OwnNumber}, k)
}

// IsWorking reports whether the answer is several numbers, which are typed even in a live quiz.
func (k Kind) IsWorking() bool { return k == Fill || k == Counter }

// IsTyped reports whether questions of the kind never have choices on offer.
func (k Kind) IsTyped() bool { return k.IsWorking() || k == OwnNumber }

// A Topic groups the kinds that teach one thing.
type Topic string

// The topics.
const (
	Greedy   Topic = "greedy"
	Parity   Topic = "parity"
	DP       Topic = "dp"
	Concepts Topic = "concepts"
	Working  Topic = "working"
	Mixed    Topic = "mixed" // all that have choices, and are asked of a row
)

// Topics lists every topic.
var Topics = []Topic{Greedy, Parity, DP, Concepts, Working, Mixed}

// Kinds returns those that are dealt under the topic.
func (t Topic) Kinds() []Kind {
	switch t {
	case Greedy:
		return []Kind{FirstMove, GreedyTotal, GreedyFails}
	case Parity:
		return []Kind{Winner, ParityTotal}
	case DP:
		return []Kind{BestTotal, Cell, NextCell, WrongCell, TableMove}
	case Working:
		return []Kind{Fill, Counter}
	case Concepts:
		return []Kind{Recurrence, BaseCase, FillOrder, Subproblems, Cost, WhyNotGreedy, Guarantee}
	default:
		return slices.Concat(Greedy.Kinds(), Parity.Kinds(), DP.Kinds())
	}
}

// covers reports whether questions of the kind are dealt under the topic.
func (t Topic) covers(k Kind) bool { return slices.Contains(t.Kinds(), k) }

// Topic returns the topic that the kind belongs to. A teacher's own has none.
func (k Kind) Topic() Topic {
	if i := slices.IndexFunc(Topics, func(t Topic) bool { return t.covers(k) }); i >= 0 {
		return Topics[i]
	}
	return ""
}

// A Question is stored as JSON with its key, and so must never be sent as it is.
type Question struct {
	Kind Kind `json:"kind"`
	// Row is what is asked about, if any is; for GreedyFails, the right choice's row.
	Row engine.Row `json:"row,omitzero"`
	// From and To are the first and last coin of the cell in question, counted from 1.
	From     int   `json:"from,omitempty"`
	To       int   `json:"to,omitempty"`
	Misprint int64 `json:"misprint,omitempty"` // what a WrongCell shows there
	// Demand is what a Counter asks for, and Lab what a Program does.
	Demand *Demand        `json:"demand,omitempty"`
	Lab    *diagnosis.Lab `json:"lab,omitempty"`
	// Prompt is the whole of a question that has no row, and else a teacher's words above it.
	Prompt      string        `json:"prompt,omitempty"`
	Explanation string        `json:"explanation,omitempty"` // shown with the key
	Time        time.Duration `json:"time,omitempty"`        // that its author allows in a live quiz
	// Points is what its author says that it is worth, or nil. Read it with [Question.Worth]. Copies of
	// the question share it, so never write through it.
	Points *float64 `json:"points,omitempty"`
	// Ruling is stored with the assignment, and filled in from there.
	Ruling Ruling `db:"-" json:"-"`
	// Choices are those on offer; for OwnNumber, the right answers; for working, one right answer.
	Choices []Choice `json:"choices"`
}

// A Ruling is a decision by staff that takes the place of a question's key.
type Ruling uint8

// The rulings.
const (
	Voided  Ruling = iota + 1 // the question counts for nobody
	Granted                   // everyone who took part gets its points
)

// MaxPoints is the most that one question can be worth.
const MaxPoints = 100

// RoundPoints rounds to the two decimal places that gradebooks keep.
func RoundPoints(points float64) float64 { return math.Round(points*100) / 100 }

// Worth returns the points for a right answer.
func (q Question) Worth() float64 {
	if q.Points == nil {
		return 1
	}
	return *q.Points
}

// Earns returns the points for a share of the question.
func (q Question) Earns(share float64) float64 { return RoundPoints(share * q.Worth()) }

// IsOwn reports whether a teacher gave the question's key.
func (q Question) IsOwn() bool { return q.Kind == OwnChoice || q.Kind == OwnNumber }

// KeyWithdrawn reports whether staff have set a teacher's key aside. It may be wrong, and so is not shown as the answer.
func (q Question) KeyWithdrawn() bool { return q.IsOwn() && q.Ruling != 0 }

// IsSlot reports whether q is a line of a set that names only a kind. [Dealer.Fill] makes it a question.
func (q Question) IsSlot() bool { return len(q.Choices) == 0 && q.Kind.Topic() != "" }

// A Choice is an answer.
type Choice struct {
	// Value is a number, an engine.Verdict or an engine.End; with Text or Row,
	// the choice's own index. It is distinct within a question, except that an OwnNumber has none.
	Value   int64          `json:"value"`
	Text    string         `json:"text,omitempty"`
	Row     engine.Row     `json:"row,omitzero"` // that it is about, if not the question's own
	Right   bool           `json:"right,omitempty"`
	Mistake lesson.Mistake `json:"mistake,omitempty"` // that leads here, if one is known
	// Number is a key of an OwnNumber, or an answer to one.
	Number Number `json:"number,omitempty"`
	// Tolerance is how far from a key's Number an answer may be, if its author said.
	Tolerance Number `json:"tolerance,omitempty"`
	Percent   bool   `json:"percent,omitempty"` // the key was written as a percentage
	// Typed is an answer that is text.
	Typed Entry `json:"typed,omitempty"`
	// Part is the share of the points that an answer earns although it is not right. [Question.Judge] works it out.
	Part float64 `db:"-" json:"-"`
}

// Share returns how much of its question's points the answer earns, from 0 to 1.
func (c Choice) Share() float64 {
	if c.Right {
		return 1
	}
	return c.Part
}

// An Entry is an answer as a paper stores it: a choice's Typed or Number, or else its Value in digits.
type Entry string

// Entry returns the answer that [Question.Judge] takes for c.
func (c Choice) Entry() Entry {
	return cmp.Or(c.Typed, Entry(c.Number), Entry(strconv.FormatInt(c.Value, 10)))
}

// A Pick is an answer in a live quiz: the index of a choice in digits, or the [Entry] if its kind is typed.
type Pick string

// PickOf returns the pick of the choice at an index.
func PickOf(index int) Pick { return Pick(strconv.Itoa(index)) }

// Index undoes [PickOf].
func (p Pick) Index() int {
	index, _ := strconv.Atoi(string(p))
	return index
}

// Picked returns the choice that a pick amounts to.
func (q Question) Picked(p Pick) Choice {
	if q.Kind.IsTyped() {
		return q.Judge(Entry(p))
	}
	return q.Choices[p.Index()]
}

// OnRow reports whether the question is about coins that the bot can solve.
func (q Question) OnRow() bool { return q.Row.Len() > 0 }

// Subject returns the coins that decide the answer: the row, or a cell's part of it.
func (q Question) Subject() engine.Row {
	if q.From > 0 {
		return q.Row.Slice(q.From-1, q.To)
	}
	return q.Row
}

// Rows returns every row whose solution would give the answer away.
func (q Question) Rows() (rows []engine.Row) {
	if q.IsSlot() {
		return nil
	}
	if q.OnRow() && q.Kind != GreedyFails {
		rows = append(rows, q.Row)
	}
	if q.Kind == Cell || q.Kind == NextCell {
		rows = append(rows, q.Subject())
	}
	for _, c := range q.Choices {
		if c.Row.Len() > 0 {
			rows = append(rows, c.Row)
		}
	}
	return rows
}

// Judge returns the choice that an answer amounts to. A typed number need not
// be one of those on offer, and may still be a known mistake.
func (q Question) Judge(answer Entry) Choice {
	switch q.Kind {
	case OwnNumber:
		accepts := func(key Choice) bool { return key.accepts(Number(answer)) }
		return Choice{Number: Number(answer), Right: slices.ContainsFunc(q.Choices, accepts)}
	case Fill:
		if len(answer.Numbers()) != q.Blanks() {
			return Choice{Typed: answer}
		}
		slips, _ := lesson.NewFilled(q.Row, answer.Numbers()).Errors()
		return answer.earning(q.Blanks()-len(slips), q.Blanks())
	case Counter:
		loss := q.Demand.Method.Loss(answer.Row())
		return Choice{Typed: answer, Right: q.Demand.Loss <= loss && loss <= q.Demand.MostLoss()}
	case Program:
		return answer.earning(diagnosis.ParseTry(string(answer)).Count(), int(diagnosis.Groups))
	default:
	}
	value, _ := strconv.ParseInt(string(answer), 10, 64)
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

// allowance returns the time that the question's work takes in a live quiz.
func (q Question) allowance() time.Duration {
	const toRead, perCell, most = 30 * time.Second, 15 * time.Second, 10 * time.Minute
	if q.Time > 0 {
		return q.Time
	}
	switch n := q.Subject().Len(); q.Kind {
	case BestTotal, Cell, FirstMove, Winner:
		// The recurrence needs every other diagonal, and one or two coins need no working.
		cells := max((n-1)/2, 1) * max((n-1)/2, 1)
		return min(toRead+time.Duration(cells-1)*perCell, most)
	case Fill:
		return toRead + time.Duration(q.Blanks())*perCell
	case Counter:
		return 8 * toRead
	case WrongCell:
		return 4 * toRead
	case GreedyFails, NextCell, TableMove:
		return 2 * toRead
	case GreedyTotal, ParityTotal:
		return min(toRead*time.Duration(1+n/8), most)
	case OwnChoice, OwnNumber:
		length := utf8.RuneCountInString(q.Prompt)
		for _, c := range q.Choices {
			length += utf8.RuneCountInString(c.Text)
		}
		return toRead + time.Duration(length/100)*perCell
	default:
		return toRead + perCell
	}
}
