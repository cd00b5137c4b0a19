package wording

import (
	"fmt"
	"strings"

	"github.com/coinbot/coinbot/bot/chat"
	"github.com/coinbot/coinbot/bot/internal/embargo/cleared"
	"github.com/coinbot/coinbot/bot/internal/rules/lesson"
	"github.com/coinbot/coinbot/bot/internal/rules/quiz"
	"github.com/coinbot/coinbot/bot/internal/text/say"
	"github.com/coinbot/coinbot/engine"
)

// Form returns the form in which an answer is typed, as its option field. It repeats the question, since it
// covers the message on a phone.
func Form(title string, q quiz.Question, field string) *chat.Form {
	var question say.Message
	SayQuestion(&question, q)
	if questionTable(q) != nil { // a form has no small print
		question.Say("%s", Legend)
	}
	form := &chat.Form{Title: title, Text: question.Text()}
	if q.Kind.IsWorking() {
		form.Fields = []chat.Field{{Name: field, Hint: "Numbers, with spaces or commas between", Lines: true}}
	}
	return form
}

// ToType shows the command that gives a typed answer to q.
func ToType(q quiz.Question) chat.Span {
	if q.Kind.IsWorking() {
		return say.Typed("answer NUMBERS")
	}
	return say.Typed("answer NUMBER")
}

// methods holds, for each, its name and what it is.
var methods = map[lesson.Method]struct {
	name, definition string
	recurrence       []string
}{
	lesson.ByGreed: {
		name: "greedy play", definition: "In greedy play, both players take the larger end, or the left one on a tie.",
	},
	lesson.ByParity: {
		name:       "parity",
		definition: "By parity, player 1 collects the odd or the even positions, whichever add up to more.",
	},
	lesson.ByLargerEnd: {
		name: "the recurrence", definition: faultyRecurrence,
		recurrence: []string{
			"If c[i] ≥ c[j], f(i,j) is", " c[i] + min(f(i+2,j), f(i+1,j-1))",
			"and otherwise it is", " c[j] + min(f(i+1,j-1), f(i,j-2))",
		},
	},
	lesson.ByLeftEnd: {
		name: "the recurrence", definition: faultyRecurrence,
		recurrence: []string{"f(i,j) is", " c[i] + min(f(i+2,j), f(i+1,j-1))"},
	},
}

const faultyRecurrence = "A faulty recurrence takes f(1,n) for player 1's total, with f = 0 for no coins:"

func sayDemand(m *say.Message, d *quiz.Demand) {
	method := methods[d.Method]
	m.Say("%s", method.definition)
	if method.recurrence != nil {
		m.Say("%v", say.Block(method.recurrence))
	}
	m.Say("Find a row where %s gives player 1 %v than perfect play. Use %d coins, of 1 to %d:",
		method.name, say.Bold("%d or %d less", d.Loss, d.MostLoss()), d.Length, quiz.MaxCounterCoin)
	m.Add(" %v", say.Code(pattern(d)))
}

func pattern(d *quiz.Demand) string {
	return d.Start.String() + strings.Repeat(" ?", d.Length-d.Start.Len())
}

// tableWith returns the grid of a row's table, with some text in each cell above the diagonal.
func tableWith(row engine.Row, text func(lesson.Cell) string) []string {
	cells := tableCells(row, lesson.Totals)
	for _, c := range lesson.AboveDiagonal(row.Len()) {
		cells[c.I][c.J] = text(c)
	}
	lines, _ := say.Grid(cells, 1)
	return lines
}

// sayFilled shows somebody's table with its errors marked, and works out the first of them.
func sayFilled(m *say.Message, key cleared.Question, given quiz.Choice) {
	q := key.Question()
	table := lesson.NewFilled(q.Row, given.Typed.Numbers())
	slips, carried := table.Errors()
	if given.Right {
		m.Say("%v All %d cells count.", say.Bold("Correct!"), q.Blanks())
		return
	}
	marks := map[lesson.Cell]string{}
	for _, c := range slips {
		marks[c] = "*"
	}
	for _, c := range carried {
		marks[c] = "~"
	}
	m.Say("%v * is wrong", say.Bold("%d of %d cells count.", q.Blanks()-len(slips), q.Blanks()))
	if len(carried) > 0 {
		m.Add(", and ~ follows from your own cells, so it counts")
	}
	m.Add(".")
	m.Say("%v", say.Block(tableWith(q.Row, func(c lesson.Cell) string { return marks[c] + say.Itoa(table.At(c)) })))
	m.Say("The first slip is at %s.", slips[0])
	SayCell(m, key.Row(), slips[0].I, slips[0].J)
}

// SayPlayedOut plays a row by a counterexample's method and perfectly, and says whether the gap is enough.
func SayPlayedOut(m *say.Message, d *quiz.Demand, allowed cleared.Row) {
	row := allowed.Row()
	played, best := d.Method.Play(row), engine.Solve(row)
	told := func(line engine.Line) string {
		var coins []string
		for _, move := range engine.Start(row).Moves(line) {
			if move.Player == engine.First {
				coins = append(coins, say.Itoa(move.Coin))
			}
		}
		sum := fmt.Sprint(strings.Join(coins, " + "), " = ", engine.Start(row).After(line).Totals().First)
		return strings.ReplaceAll(sum, " ", "\u00a0") + " (" + line.String() + ")"
	}
	m.Say("With %s, P1 takes %s.", methods[d.Method].name, told(played.Line))
	m.Say("With perfect play, %s.", told(best.Line))
	if loss := d.Method.Loss(row); loss > 0 {
		m.Say("That is %d less.", loss)
	} else {
		m.Say("So %s gets no less there.", methods[d.Method].name)
	}
}

// Outcome names how an answer did. It avoids "right", which is also an end of the row.
func Outcome(c quiz.Choice) string {
	switch {
	case c.Right:
		return "✓ correct"
	case c.Part > 0:
		return fmt.Sprintf("◐ %.0f%% correct", 100*c.Part)
	}
	return "✗ wrong"
}
